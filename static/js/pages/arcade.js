import { link, mirror, wholeNumber } from "../address.js";
import { Charts } from "../charts.js";
import { Connection } from "../connection.js";
import { Director } from "../director.js";
import { boot, byId, dismiss, notify, reporting, setText } from "../dom.js";
import { number } from "../format.js";
import { call } from "../http.js";
import { isActive, Run } from "../run.js";
import { Setup } from "../setup.js";
import { Stage } from "../stage/stage.js";
import { reducedMotion } from "../theme.js";

const connection = new Connection();
const stage = new Stage(connection, await import(`../games/${boot.game}.js`));
const setup = new Setup(boot.presets);
const run = new Run(connection);
const director = new Director(stage, run, new Charts((generation) => director.pick(generation)));
const home = location.pathname;

async function showBundled() {
  const genome = `${boot.game}-${setup.preset}`;
  const recorded = stage.untouched && setup.preset === boot.presets[0][0] && !connection.compiled;
  const recording = recorded ? await call("GET", `static/recordings/${boot.game}.json`) : undefined;
  if (!run.id) await stage.show({ genome }, recording);
}

async function evolve() {
  byId("evolve").disabled = true;
  try {
    const status = await call("POST", "api/runs", { game: boot.game, ...setup.read() });
    // The run that this replaces keeps what it has, but should not slow the new one.
    if (isActive(run.status)) run.steer("pause").catch(() => {});
    dismiss();
    setup.fold();
    stage.forgetSettings();
    stage.clock.seek(stage.clock.time, true);
    director.open(status);
    mirrorAddress();
    const behavior = reducedMotion.matches ? "auto" : "smooth";
    byId("board").scrollIntoView({ block: "nearest", behavior });
  } catch (error) {
    notify(error.message);
    setup.blame(error.message);
  }
  byId("evolve").disabled = false;
}

function mirrorAddress() {
  const pinned = !director.following || !stage.clock.playing;
  const generation = run.id && pinned ? director.generation : undefined;
  mirror(link(run.id ? `runs/${run.id}` : home, { generation, ...stage.query() }));
}

function nameSubject() {
  const { genome, generation } = stage.subject;
  const born = run.rows[generation - 1]?.champion;
  const since = born < generation ? `, reigning since ${number(born)}` : "";
  const title = genome
    ? "Bundled champion, evolved earlier"
    : `Champion of generation ${number(generation)}${since}`;
  setText(byId("subject"), title);
  byId("download").href = genome
    ? link(`static/champions/${genome}.json`, {})
    : link(`api/runs/${run.id}/champion.json`, { generation });
}

stage.addEventListener("shown", nameSubject);
stage.addEventListener("change", mirrorAddress);
byId("setup").addEventListener("submit", (event) => {
  event.preventDefault();
  evolve();
});
byId("preset").addEventListener("change", () => run.id || reporting(showBundled)());
byId("pace").addEventListener(
  "change",
  reporting(({ target }) => run.id && call("PATCH", `api/runs/${run.id}`, { pace: target.value })),
);

if (boot.run) {
  const { preset, settings, pace } = boot.run;
  setup.fill({ preset, settings, pace });
  director.open(boot.run, wholeNumber("generation"));
} else {
  reporting(showBundled)();
}
