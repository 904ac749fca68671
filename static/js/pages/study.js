import { link } from "../address.js";
import { boot, byId, element, reporting, setText, stamp } from "../dom.js";
import { counted, number, STATE_NAMES } from "../format.js";
import { call } from "../http.js";
import { createPlot, lineStyle } from "../plot.js";
import { offerSharing } from "../share.js";
import { token } from "../theme.js";

const POLL_SECONDS = 1.5;
const ROOMY = 720; // the width from which lines carry their arm's name rather than its letter
const LONGEST_LABEL = 30;
const WHISKER = 60; // half its width

const letter = (index) => String.fromCharCode(65 + (index % 26)).repeat(1 + index / 26);
const path = `api/studies/${boot.study}`;
const rows = []; // one for each arm, kept so that focus survives
let plot;
let polling;
let study;

async function refresh() {
  // Scheduled first, so that a request that fails is tried again.
  clearTimeout(polling);
  polling = setTimeout(() => refresh().catch(() => {}), POLL_SECONDS * 1000);
  study = await call("GET", path);
  if (study.state === "finished") clearTimeout(polling);
  showState();
  showCurves();
  showFindings();
}

function showState() {
  const { state, done, runs, seeds, error, yours } = study;
  byId("state").dataset.state = state;
  setText(byId("state"), STATE_NAMES[state]);
  setText(byId("detail"), `${number(done)} of ${counted(runs, "run")} · ${seeds.length} seeds`);
  setText(byId("error"), error ?? "");
  setText(byId("steer"), { running: "Pause", failed: "Try again" }[state] ?? "Resume");
  byId("error").hidden = !error;
  byId("steer").hidden = !yours || state === "finished";
  byId("delete").hidden = !yours;
}

function showCurves() {
  const { arms, grid, measure, budget_unit: unit } = study;
  const title = `${measure.title}, by ${unit} of training`;
  setText(byId("curves-title"), title);
  plot ??= buildPlot();
  const reading = (curve, read) => curve.map((point) => (point && read(point)) ?? null);
  plot.setData([
    grid,
    ...arms.flatMap(({ curve }) => [
      reading(curve, ({ mean }) => mean),
      ...[1, 0].map((end) => reading(curve, (point) => (point.seeds > 2 ? point.ci95[end] : null))),
    ]),
  ]);
  Object.assign(plot.ctx.canvas, {
    role: "img",
    ariaLabel: `${title}. The table has the results.`,
  });
}

function buildPlot() {
  const roomy = byId("curves").clientWidth >= ROOMY;
  const short = (name) =>
    name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;
  const lines = study.arms.flatMap(({ name }, index) => {
    const edge = { ...lineStyle(index), width: 0 };
    return [{ ...lineStyle(index), label: roomy ? short(name) : letter(index) }, edge, edge];
  });
  const bands = study.arms.map((_, index) => ({
    series: [3 * index + 2, 3 * index + 3],
    fill: () => `${token(lineStyle(index).colour)}14`,
  }));
  const longest = Math.max(...lines.map(({ label = "" }) => label.length));
  return createPlot(byId("curves"), {
    height: 280,
    lines,
    bands,
    showsX: true,
    span: [0, study.grid.at(-1)],
    labelRoom: 12 + 6.5 * longest,
    cursor: { show: false },
  });
}

function showFindings() {
  const { arms, measure, state } = study;
  const settled = state === "finished";
  setText(byId("findings-title"), settled ? "What it found" : "So far; wait for every run");
  setText(
    byId("basis"),
    measure.basis
      ? `Final champions' ${measure.unit}, of ${number(measure.best)}, ${measure.basis}. Differences pair each seed with itself; under each figure is its 95% interval.`
      : "Scores appear as runs finish.",
  );
  const widest = Math.max(...arms.flatMap(({ difference }) => difference?.ci95 ?? 0).map(Math.abs));
  arms.forEach((arm, index) => {
    rows[index] ??= addRow(arm, index);
    fill(rows[index].parts, arm, WHISKER / (widest || 1));
  });
}

function addRow({ name }, index) {
  const row = stamp("arm-row");
  row.line.style.setProperty("--swatch", `var(--${lineStyle(index).colour})`);
  setText(row.parts.name, `${letter(index)}. ${name}`);
  byId("arms").append(row.line);
  return row;
}

function fill(parts, { name, score, difference, verdict, runs }, scale) {
  const plain = (value) => number(value, study.measure.digits);
  const signed = (value) => (value > 0 ? "+" : "") + plain(value);
  setText(parts.score, score ? plain(score.mean) : "");
  setText(parts.scoreRange, score?.ci95?.map(plain).join(" to ") ?? "");
  setText(parts.difference, difference ? signed(difference.mean) : "");
  setText(parts.differenceRange, difference?.ci95.map(signed).join(" to ") ?? "");
  setText(parts.verdict, verdict ?? "");
  parts.whisker.toggleAttribute("hidden", !difference);
  if (difference) {
    const [, line, dot] = parts.whisker.children;
    line.setAttribute("x1", difference.ci95[0] * scale);
    line.setAttribute("x2", difference.ci95[1] * scale);
    dot.setAttribute("cx", difference.mean * scale);
  }
  if (parts.runs.children.length === runs.length) return;
  const anchor = ({ run_id: id, seed }) =>
    element("a", { href: link(`runs/${id}`, {}), ariaLabel: `${name}, seed ${seed}` }, seed);
  parts.runs.replaceChildren(...runs.map(anchor));
}

byId("steer").onclick = reporting(async () => {
  await call("POST", `${path}/${study.state === "running" ? "pause" : "resume"}`);
  await refresh();
});
byId("delete").onclick = reporting(async () => {
  if (!confirm(`Delete “${study.title}” and its runs for good?`)) return;
  clearTimeout(polling);
  await call("DELETE", path);
  location.assign(link("studies", {}));
});
offerSharing(() => [
  ["This study", "Its curves and findings, as they grow.", link(`studies/${boot.study}`, {})],
]);
reporting(refresh)();
