import { link, mirror, opened } from "../address.js";
import { boot, byId, reporting, setText, stamp } from "../dom.js";
import { date, isActive, number, STATE_NAMES } from "../format.js";
import { call } from "../http.js";
import { Overlay } from "../overlay.js";

const POLL_SECONDS = 2;
const MOST_COMPARED = 20;

const overlay = new Overlay();
const compared = new Set(opened.get("compare")?.split(",").filter(Boolean).slice(0, MOST_COMPARED));
const rows = new Map(); // run id -> { line, parts, run }, kept so that focus and typing survive
let polling;

const recipeOf = ({ game, preset, seed }) =>
  `${boot.games[game].title}, ${boot.games[game].presets[preset]}, seed ${seed}`;
const titleOf = (run) => run.name || recipeOf(run);

async function refresh() {
  // Scheduled first, so that a request that fails is tried again.
  clearTimeout(polling);
  polling = setTimeout(() => refresh().catch(() => {}), POLL_SECONDS * 1000);
  const runs = await call("GET", "api/runs");
  // A shared comparison may name runs that are someone else's, or gone.
  const others = [...compared].filter((id) => !runs.some((run) => run.id === id));
  const fetchOther = (id) =>
    call("GET", `api/runs/${encodeURIComponent(id)}`).catch((error) => {
      if (error.status !== 404) throw error;
      compared.delete(id);
    });
  runs.push(...(await Promise.all(others.map(fetchOther))).filter(Boolean));

  for (const [id, { line }] of rows) {
    if (runs.some((run) => run.id === id)) continue;
    line.remove();
    rows.delete(id);
  }
  const body = byId("runs").tBodies[0];
  runs.forEach((run, index) => {
    if (!rows.has(run.id)) body.insertBefore(addRow(run.id), body.children[index] ?? null);
    fill(Object.assign(rows.get(run.id), { run }));
  });
  byId("runs").hidden = !runs.length;
  byId("no-runs").hidden = runs.length > 0;
  await compare();
  if (!runs.some(isActive)) clearTimeout(polling);
}

function compare() {
  mirror(link("runs", { compare: [...compared].join(",") || undefined }));
  const runs = [...compared].map((id) => rows.get(id)?.run).filter(Boolean);
  return overlay.show(
    runs.map((run) => ({ id: run.id, title: titleOf(run), generations: run.generations })),
  );
}

function addRow(id) {
  const row = stamp("run-row");
  const { line, parts } = row;
  const change = reporting(async (method, path, body) => {
    await call(method, `api/runs/${id}${path}`, body);
    if (method === "DELETE") compared.delete(id);
    await refresh();
  });
  parts.open.href = link(`runs/${id}`, {});
  parts.csv.href = link(`api/runs/${id}/history.csv`, {});
  parts.compare.checked = compared.has(id);
  parts.compare.onchange = reporting(() => {
    compared[parts.compare.checked ? "add" : "delete"](id);
    // Two games' scores share no scale.
    for (const [otherId, other] of rows) {
      if (other.run.game === row.run.game) continue;
      compared.delete(otherId);
      other.parts.compare.checked = false;
    }
    return compare();
  });
  parts.steer.onclick = () => change("POST", isActive(row.run) ? "/pause" : "/resume");
  parts.delete.onclick = () =>
    confirm(`Delete “${titleOf(row.run)}” for good?`) && change("DELETE", "");
  allowRenaming(row, (name) => change("PATCH", "", { name }));
  rows.set(id, row);
  return line;
}

function allowRenaming(row, save) {
  const { name, open, rename } = row.parts;
  const edit = (editing) => {
    name.hidden = !editing;
    open.hidden = editing;
  };
  rename.onclick = () => {
    edit(true);
    name.value = row.run.name;
    name.focus();
    name.select();
  };
  name.onkeydown = (event) => {
    if (event.key === "Escape") name.value = row.run.name;
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    rename.focus();
  };
  name.onblur = () => {
    edit(false);
    if (name.value !== row.run.name) save(name.value);
  };
}

function fill({ parts, run }) {
  const expiry = run.expires && `kept until ${date(run.expires)}`;
  setText(parts.open, titleOf(run));
  setText(parts.recipe, [run.name && recipeOf(run), run.id, expiry].filter(Boolean).join(" · "));
  setText(parts.state, STATE_NAMES[run.state] + (run.place ? `, number ${run.place}` : ""));
  setText(parts.generations, number(run.generations));
  setText(parts.score, run.score === null ? "" : number(run.score, boot.games[run.game].digits));
  setText(parts.started, date(run.created, { timeStyle: "short" }));
  setText(parts.steer, isActive(run) ? "Pause" : "Resume");
  parts.state.dataset.state = run.state;
  parts.compare.ariaLabel = `Compare ${titleOf(run)}`;
  for (const control of [parts.steer, parts.rename, parts.delete]) control.hidden = !run.yours;
  if (run.solved) parts.steer.hidden = true;
}

for (const button of document.querySelectorAll("[data-upload]")) {
  button.onclick = reporting(async () => {
    if (!confirm(`${button.ariaLabel} for good?`)) return;
    await call("DELETE", `api/genomes/${button.dataset.upload}`);
    button.closest("li").remove();
  });
}

byId("operator")?.addEventListener(
  "submit",
  reporting(async (event) => {
    event.preventDefault();
    const token = byId("token")?.value;
    await (token ? call("POST", "api/operator", { token }) : call("DELETE", "api/operator"));
    location.reload();
  }),
);

reporting(refresh)();
