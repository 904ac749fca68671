import { number, percent } from "../../format.js";

const COLOURS = ["i", "j", "l", "s", "t", "z"].map((piece) => `piece-${piece}`);
// Of the expert's many genes, these have a colour and a name; the others are drawn faintly.
const TELLING = ["tetris", "primed", "burned", "holes", "danger", "shafts"];

// Labels must fit the same margin as the other charts', or their cursors would not line up.
const SHORT = {
  rowsCleared: "cleared",
  weightedHeight: "weighted",
  cumulativeHeight: "cumul.",
  relativeHeight: "relative",
  roughness: "rough",
};

const TETRIS_SHARE = {
  title: "Rows cleared four at a time",
  summary: (row) => percent(row.tetris_share),
  height: 64,
  top: () => 100,
  lines: [{ label: "%", colour: "player", of: (row) => 100 * row.tetris_share }],
};

export const charts = (first) => [first.genes ? genes(Object.keys(first.genes)) : TETRIS_SHARE];

function genes(names) {
  const named = names.length > COLOURS.length ? TELLING : names;
  const followed = named.includes("relativeHeight") ? "relativeHeight" : "burned";
  const line = (name) => ({
    ...(named.includes(name)
      ? { label: SHORT[name] ?? name, colour: COLOURS[named.indexOf(name)], width: 1.5 }
      : { colour: "hairline", width: 1 }),
    of: (row) => row.genes[name],
  });
  return {
    title: "Genes of the fittest genome",
    summary: (row) => `${followed} ${number(row.genes[followed], 2)}`,
    height: 112,
    lines: [...names.filter((name) => !named.includes(name)), ...named].map(line),
  };
}
