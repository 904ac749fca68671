import { boot, byId, setText, swatch } from "../dom.js";
import { number } from "../format.js";
import { call } from "../http.js";
import { Surface } from "../surface.js";

const NARROWEST = 200; // pixels that a drawing needs; a hidden page has none

/** The panel beside the board: who is playing, how well, and its genome at work. Fires "scored". */
export class Mind extends EventTarget {
  #surface = new Surface(byId("genome"), () => this.#paint());
  #drawers = new Map(); // one for each kind, kept so that it remembers its layout
  #drawer;
  #frame;
  #scored;

  constructor(connection, game) {
    super();
    this.connection = connection;
    this.game = game;
  }

  /** Fetches the module that draws this kind of genome. */
  async prepare({ kind }) {
    if (this.#drawers.has(kind)) return;
    const { Drawer } = await import(`../genomes/${kind}.js`);
    this.#drawers.set(kind, new Drawer());
  }

  show({ deal: _, ...subject }, diagram) {
    this.#drawer = this.#drawers.get(diagram.kind);
    this.#drawer.load(diagram);
    this.#frame = undefined;
    byId("genome").hidden = false;
    byId("genome").style.setProperty("--rows", this.#drawer.rows);
    this.#paint();
    const entries = this.#drawer.key().map(([text, colour]) => swatch(text, colour));
    byId("genome-key").replaceChildren(...entries);
    this.#score(subject);
  }

  /** One of an ancestor's mutations, in words. */
  explain(change) {
    return this.#drawer.explain(change);
  }

  clear() {
    this.#drawer = undefined;
    this.#scored = undefined;
    byId("genome").hidden = true;
    for (const id of ["score", "score-note", "genome-key"]) setText(byId(id), "");
  }

  light(frame) {
    if (frame === this.#frame) return;
    this.#frame = frame;
    this.#paint();
  }

  #paint() {
    const { width, height } = this.#surface;
    if (!this.#drawer || width < NARROWEST) return;
    this.#drawer.paint(this.#surface.clear(), width, height, this.#frame);
    this.#surface.describe(this.#drawer.describe(this.#frame));
  }

  async #score(subject) {
    const key = JSON.stringify(subject);
    if (key === this.#scored) return;
    this.#scored = key;
    const say = (score, note) => {
      if (key !== this.#scored) return;
      setText(byId("score"), score);
      setText(byId("score-note"), note);
    };
    const waiting = () =>
      say(
        "",
        this.connection.compiled
          ? "Measuring its score…"
          : "A recorded game, while the server compiles…",
      );
    const slow = setTimeout(waiting, 200);
    try {
      await this.connection.ready();
      const evaluation = await call("POST", "api/score", subject);
      const { value, low, high, best, basis } = evaluation.score;
      const { digits } = boot.measure;
      const margin = number(Math.max(value - low, high - value), digits);
      const notes = [
        `${/[1-9]/.test(margin) ? `± ${margin} ` : ""}${basis}`,
        this.game.remark(evaluation),
      ];
      say(`${number(value, digits)} of ${number(best)}`, notes.filter(Boolean).join(" · "));
      if (key === this.#scored)
        this.dispatchEvent(new CustomEvent("scored", { detail: evaluation }));
    } catch (error) {
      say("", `No score: ${error.message}`);
      if (key === this.#scored) this.#scored = undefined;
    }
    clearTimeout(slow);
  }
}
