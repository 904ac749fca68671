import { number } from "../format.js";
import { Frames } from "./frames.js";

const READABLE_RATE = 30; // moves a second, beyond which drawn senses would only flicker

/** One genome's game, with what it sensed and thought. */
export class ChampionView {
  #frame;

  static async load(stage, scene, replay) {
    return new ChampionView(stage, scene, replay);
  }

  constructor(stage, scene, replay) {
    this.stage = stage;
    this.match = new stage.game.Match(replay.record);
    this.length = this.match.length;
    const fetchBlock = async (start, step) =>
      (await stage.connection.ask("frames", { ...scene, start, step })).frames;
    this.frames = new Frames(this.length, fetchBlock, () => stage.invalidate(), replay.frames);
  }

  paint(pen, size, time) {
    const { clock, game, showsSenses } = this.stage;
    const { move, rate } = clock;
    const over = move >= this.length;
    const fetched = this.frames.at(move, rate);
    this.#frame = fetched ?? (clock.playing ? this.#frame : undefined);
    const current = showsSenses && fetched?.move === move && rate <= READABLE_RATE;
    game.draw(pen, size, this.match, time, { frame: current && fetched, still: !clock.playing });
    const progress = `${game.moveName} ${number(move)} of ${number(this.length)}`;
    return {
      tally: [this.match.standing(move), progress].filter(Boolean).join(" · "),
      message: over ? this.match.verdict() : "",
      frame: this.#frame,
    };
  }
}
