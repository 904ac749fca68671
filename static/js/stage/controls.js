import { byId, element } from "../dom.js";
import { belongsToControl } from "./clock.js";

const SWIPE = 16; // pixels

/** A visitor's keys, buttons and gestures, for as long as a view is on stage. */
export class Controls {
  #listening = new AbortController();

  /**
   * Each of `inputs` has a `name`, and `keys` or a button's `symbol` or both.
   * `press(name)` hears them all. Returns the buttons, by name.
   */
  offer(inputs, press) {
    const buttons = inputs
      .filter(({ symbol }) => symbol)
      .map(({ name, symbol }) => [
        name,
        element("button", { ariaLabel: name, onclick: () => press(name) }, symbol),
      ]);
    byId("pad").replaceChildren(...buttons.map(([, button]) => button));
    byId("pad").hidden = false;
    this.on(window, "keydown", (event) => {
      const input = inputs.find(({ keys }) => keys?.includes(event.key));
      if (!input || belongsToControl(event)) return;
      event.preventDefault();
      press(input.name);
    });
    return new Map(buttons);
  }

  /** `press` hears "Left", "Right", "Up" or "Down". */
  onSwipe(press) {
    let start;
    this.on(byId("board"), "pointerdown", (event) => {
      start = event;
    });
    this.on(byId("board"), "pointermove", (event) => {
      if (!start || !event.buttons) return;
      const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (Math.hypot(dx, dy) < SWIPE) return;
      start = event;
      if (Math.abs(dx) > Math.abs(dy)) press(dx > 0 ? "Right" : "Left");
      else press(dy > 0 ? "Down" : "Up");
    });
  }

  on(target, type, listener) {
    target.addEventListener(type, listener, { signal: this.#listening.signal });
  }

  withdraw() {
    this.#listening.abort();
    byId("pad").hidden = true;
  }
}
