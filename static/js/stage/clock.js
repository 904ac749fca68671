import { byId } from "../dom.js";
import { reducedMotion } from "../theme.js";

const LINGER = 1.1; // seconds on the final position
const LONGEST_FRAME = 0.1; // so that a tab in the background does not skip ahead

/** Playback time, in moves, and the controls that drive it. */
export class Clock extends EventTarget {
  time = 0;
  length = 0;
  playing = !reducedMotion.matches;
  /** On Auto, speed grows by this many moves a second for each move made. */
  haste = 0;
  #lingered = 0;
  #baseRate;

  constructor(baseRate) {
    super();
    this.#baseRate = baseRate;
    const step = (moves) => this.seek(this.move + moves, false);
    const actions = {
      rewind: () => this.seek(0, this.playing),
      "step-back": () => step(-1),
      "step-on": () => step(1),
      toggle: () => this.seek(this.move, !this.playing),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
    byId("scrub").addEventListener("input", ({ target }) => this.seek(target.valueAsNumber, false));
    const keys = { " ": "toggle", ArrowLeft: "step-back", ArrowRight: "step-on", Home: "rewind" };
    addEventListener("keydown", (event) => {
      if (!keys[event.key] || byId("transport").hidden || belongsToControl(event)) return;
      event.preventDefault();
      actions[keys[event.key]]();
    });
    this.#show();
  }

  get move() {
    return Math.floor(this.time);
  }

  /** Moves a second. */
  get rate() {
    if (!this.playing) return 0;
    const speed = byId("speed").value;
    return speed === "auto" ? this.#baseRate + this.haste * this.time : this.#baseRate * speed;
  }

  load(length, time = 0) {
    this.length = length;
    byId("scrub").max = length;
    this.seek(time, this.playing);
  }

  seek(time, playing) {
    this.time = Math.max(0, Math.min(time, this.length));
    this.playing = playing;
    this.#lingered = 0;
    this.#show();
    this.dispatchEvent(new Event("seek"));
  }

  tick(seconds) {
    if (!this.playing) return;
    const elapsed = Math.min(seconds, LONGEST_FRAME);
    if (this.time < this.length) {
      this.time = Math.min(this.time + this.rate * elapsed, this.length);
      byId("scrub").value = this.move;
    } else if (this.#lingered < LINGER) {
      this.#lingered += elapsed;
      if (this.#lingered >= LINGER) this.dispatchEvent(new Event("ended"));
    }
  }

  #show() {
    byId("scrub").value = this.move;
    byId("toggle").dataset.playing = this.playing;
    byId("toggle").ariaLabel = this.playing ? "Pause the game" : "Play the game";
  }
}

/** Whether a key press means something to the control that has the focus. */
export function belongsToControl({ key, target, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey) return true;
  if (key === " " && target.matches("[type=range], [type=radio]")) return false;
  const presses = key === " " || key === "Enter";
  return target.matches(`input, select, textarea${presses ? ", button, summary, a" : ""}`);
}
