import { byId, element, notify } from "../dom.js";
import { belongsToControl } from "./clock.js";

const SWIPE = 16; // pixels

/** The visitor plays the champion's deal. Every move is judged by the server. */
export class PlayView {
  timeless = true;
  length = 0;
  #listening = new AbortController();
  #time = 0;
  #running = false;
  #asking = false;

  static async load(stage, scene, replay) {
    const { record } = await stage.connection.ask("hand", scene);
    return new PlayView(stage, scene, replay.record, record);
  }

  constructor(stage, scene, championRecord, opening) {
    this.stage = stage;
    this.scene = scene;
    this.opening = opening;
    this.champion = new stage.game.Match(championRecord);
    this.#restart();
  }

  enter() {
    const { signal } = this.#listening;
    const { inputs } = this.stage.game.Hand;
    const buttons = inputs.map(({ name, symbol }) =>
      element("button", { ariaLabel: name, onclick: () => this.#press(name) }, symbol),
    );
    const again = element("button", { onclick: () => this.#restart() }, "Restart");
    byId("pad").replaceChildren(...buttons, again);
    byId("pad").hidden = false;
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    addEventListener("blur", () => this.#hold(), { signal });
    this.#listenForSwipes(byId("board"), signal);
  }

  leave() {
    this.#listening.abort();
    byId("pad").hidden = true;
  }

  #restart() {
    this.hand = new this.stage.game.Hand();
    this.match = new this.stage.game.Match(this.opening);
    this.#time = 0;
    this.#hold();
  }

  #hold() {
    this.#running = false;
    this.stage.invalidate();
  }

  #onKey(event) {
    if (belongsToControl(event)) return;
    const input = this.stage.game.Hand.inputs.find(({ keys }) => keys.includes(event.key));
    if (!input && event.key !== " ") return;
    event.preventDefault();
    if (input) this.#press(input.name);
    else if (this.match.over) this.#restart();
    else if (this.#running) this.#hold();
    else this.#running = true;
  }

  #listenForSwipes(canvas, signal) {
    let start;
    const onDown = (event) => {
      start = event;
    };
    const onMove = (event) => {
      if (!start || !event.buttons) return;
      const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (Math.hypot(dx, dy) < SWIPE) return;
      start = event;
      if (Math.abs(dx) > Math.abs(dy)) this.#press(dx > 0 ? "Right" : "Left");
      else this.#press(dy > 0 ? "Down" : "Up");
    };
    canvas.addEventListener("pointerdown", onDown, { signal });
    canvas.addEventListener("pointermove", onMove, { signal });
  }

  #press(name) {
    if (this.match.over) return;
    this.hand.press(name);
    this.#running = true;
  }

  tick(seconds) {
    const behind = this.#time < this.match.length;
    if (behind) {
      this.#time = Math.min(this.#time + seconds * this.hand.rate, this.match.length);
      this.stage.invalidate();
    }
    const due = this.#time >= this.match.length && !this.match.over;
    if (due && this.#running && !this.#asking) this.#move();
  }

  async #move() {
    const { hand, stage } = this;
    this.#asking = true;
    try {
      const { record } = await stage.connection.ask("hand", { ...this.scene, moves: hand.next() });
      if (hand === this.hand) this.match = new stage.game.Match(record);
    } catch (error) {
      this.#hold();
      notify(error.message);
    }
    this.#asking = false;
  }

  paint(pen, size) {
    const { champion, match } = this;
    this.stage.game.draw(pen, size, match, this.#time, { who: "visitor" });
    const move = Math.floor(this.#time);
    const ended = match.over && move >= match.length;
    const standing = `You: ${match.standing(move)} · champion by now: ${champion.scoreAt(move)}`;
    const verdict = `${match.verdict()} The champion got ${champion.standing(champion.length)}.`;
    // Not over the board, where it could hide the first fruit.
    const waiting = !this.#running && !ended;
    return {
      tally: waiting ? this.stage.game.Hand.instructions : standing,
      message: ended ? verdict : "",
    };
  }
}
