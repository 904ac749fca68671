import { byId, element, setText } from "./dom.js";
import { counted, number } from "./format.js";
import { createPlot } from "./plot.js";
import { disc, polyline } from "./surface.js";
import { seriesColour, token } from "./theme.js";

const EARLY = 10; // generations
const MOST_COLUMNS = 240; // of the species chart

/** A run's score, fitness and species over time. They share a cursor with the board. */
export class Charts {
  #rows = [];
  #marked = 0;
  #hovered = 0;
  #charts = [];

  constructor(game, onPick) {
    this.game = game;
    this.onPick = onPick;
    byId("generation").addEventListener("input", ({ target }) => this.mark(target.valueAsNumber));
    byId("generation").addEventListener("change", ({ target }) => onPick(target.valueAsNumber));
  }

  update(rows) {
    this.#rows = rows;
    if (rows.length && !this.#charts.length) this.#build();
    byId("charts-empty").hidden = rows.length > 0;
    byId("timeline").hidden = !rows.length;
    byId("generation").max = rows.length;
    const generations = rows.map((row) => row.generation);
    for (const { box, plot, lines, wanted } of this.#charts) {
      box.hidden = !rows.length || !wanted(rows);
      plot.setData([generations, ...lines.map(({ of }) => rows.map(of))]);
    }
    this.#caption();
  }

  /** Shows which generation is on the board. */
  mark(generation) {
    this.#marked = generation;
    byId("generation").value = generation;
    for (const { plot } of this.#charts) plot.redraw(false);
    this.#caption();
  }

  #build() {
    this.#add(
      "Score on unseen games",
      (row) => `generation ${number(row.generation)}: ${number(row.score, 1)}`,
      {
        height: 88,
        top: () => this.#rows[0]?.best_possible,
        lines: [
          { label: "score", colour: "player", of: (row) => row.score },
          { colour: "player", width: 0, of: (row) => row.ci95[1] },
          { colour: "player", width: 0, of: (row) => row.ci95[0] },
        ],
        bands: [{ series: [2, 3], fill: () => `${token("player")}30` }],
      },
    );
    const [field, title] = this.game.afterWinning;
    this.#add(title, (row) => (row[field] ? number(row[field]) : "no win yet"), {
      height: 64,
      fromZero: false,
      lines: [{ label: "moves", colour: "player", of: (row) => row[field] }],
      // It would crowd a run whose story is still its score.
      wanted: (rows) => rows.slice(0, EARLY).some((row) => row.win_rate > 0.5),
    });
    this.#add(
      "Fitness in training",
      (row) => `best ${number(row.best)}, median ${number(row.median)}`,
      {
        height: 64,
        lines: [
          { label: "best", colour: "text", width: 1.5, of: (row) => row.best },
          { label: "median", colour: "muted", width: 1, of: (row) => row.median },
        ],
      },
    );
    this.#add("Species", (row) => counted(row.species?.length ?? 1, "species", "species"), {
      height: 36,
      showsX: true,
      showsY: false,
      lines: [{ colour: "muted", width: 0, of: () => 1 }],
      under: (pen, x, height) => paintSpecies(pen, x, height, this.#rows),
    });
  }

  #add(title, summary, { under, wanted = () => true, ...options }) {
    const value = element("span");
    const box = element(
      "div",
      {},
      element("p", { className: "chart-title" }, element("b", {}, title), value),
    );
    byId("charts").append(box);
    const paint = (pen, x, y, height) => {
      under?.(pen, x, height);
      const row = this.#rows[this.#marked - 1];
      if (!row) return;
      const left = x(row.generation);
      polyline(
        pen,
        [
          [left, 0],
          [left, height],
        ],
        1,
        token("text"),
      );
      for (const line of options.lines.filter(({ label, of }) => label && of(row) !== null)) {
        disc(pen, left, y(line.of(row)), 3, token(line.colour));
      }
    };
    const onCursor = ({ cursor }) => {
      this.#hovered = cursor.left >= 0 && cursor.idx !== null ? cursor.idx + 1 : 0;
      this.#caption();
    };
    const shared = { cursor: { sync: { key: "run" } }, hooks: { setCursor: [onCursor] } };
    const plot = createPlot(box, { ...options, ...shared, paint });
    plot.over.addEventListener("click", ({ offsetX }) => this.onPick(plot.posToIdx(offsetX) + 1));
    plot.ctx.canvas.role = "img";
    this.#charts.push({ box, plot, title, value, summary, wanted, lines: options.lines });
  }

  #caption() {
    const row = this.#rows[(this.#hovered || this.#marked) - 1] ?? this.#rows.at(-1);
    if (!row) return;
    for (const { plot, title, value, summary } of this.#charts) {
      setText(value, summary(row));
      plot.ctx.canvas.ariaLabel = `${title}, over ${counted(this.#rows.length, "generation")}. Latest: ${summary(this.#rows.at(-1))}.`;
    }
  }
}

/** One ribbon for each species, as thick as its share of the population. */
function paintSpecies(pen, x, height, rows) {
  const stride = Math.ceil(rows.length / MOST_COLUMNS);
  const columns = rows.filter((_, index) => index % stride === 0 || index === rows.length - 1);
  const spans = new Map(); // species id -> its first and last column
  columns.forEach(({ species = [] }, column) => {
    for (const [id] of species) spans.set(id, [spans.get(id)?.[0] ?? column, column]);
  });
  const sizes = columns.map((row) => new Map(row.species));
  const total = (rows[0]?.species ?? []).reduce((sum, [, size]) => sum + size, 0);
  const floors = columns.map(() => 0);
  for (const [id, [born, died]] of [...spans].sort(([a], [b]) => a - b)) {
    const [first, last] = [Math.max(born - 1, 0), Math.min(died + 1, columns.length - 1)];
    const point = (column) => pen.lineTo(x(columns[column].generation), floors[column]);
    pen.beginPath();
    for (let column = first; column <= last; column++) point(column);
    for (let column = last; column >= first; column--) {
      floors[column] += (height * (sizes[column].get(id) ?? 0)) / total;
      point(column);
    }
    pen.fillStyle = seriesColour(id);
    pen.fill();
  }
}
