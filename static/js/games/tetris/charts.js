import { number } from "../../format.js";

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

export const charts = (first) => (first.genes ? [genes(Object.keys(first.genes))] : []);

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
    about: "The weight on each feature. Above zero a player seeks it; below, it avoids it.",
    summary: (row) => `${followed} ${number(row.genes[followed], 2)}`,
    height: 112,
    lines: [...names.filter((name) => !named.includes(name)), ...named].map(line),
  };
}
