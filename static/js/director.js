import { byId } from "./dom.js";
import { isActive } from "./format.js";

// How quickly Auto gathers speed: a long game takes ten seconds, or a few minutes.
const HURRIED = 0.55;
const LEISURELY = 0.012;

/** Decides which of a run's generations is on stage. */
export class Director {
  /** Whether it moves on by itself. Picking a generation stops that. */
  following = true;
  #generation = 0; // on stage, or on its way there
  #wanted = null; // to be shown once the run has got that far

  constructor(stage, run, charts) {
    Object.assign(this, { stage, run, charts });
    stage.clock.haste = LEISURELY;
    stage.clock.addEventListener("ended", () => this.#moveOn());
    run.addEventListener("news", () => this.#onNews());
    byId("latest").addEventListener("click", () => {
      this.following = true;
      this.#show(run.rows.length);
    });
  }

  get generation() {
    return this.#generation || this.#wanted;
  }

  /** Starts on a run, at `generation` if one is given and at its latest if not. */
  open(status, generation) {
    this.following = generation === undefined;
    this.#generation = 0;
    this.#wanted = Math.max(Math.min(generation ?? status.generations, status.generations), 1);
    this.run.open(status);
  }

  pick(generation) {
    this.following = false;
    this.#show(generation);
  }

  /** Someone else is on stage, until a generation is picked. */
  standBy() {
    this.following = false;
    this.#wanted = null;
    this.#generation = 0;
    this.charts.mark(0);
  }

  #onNews() {
    const { rows, status } = this.run;
    this.charts.update(rows);
    if (status.state === "gone") {
      this.stage.vacate("This run is no longer here.");
    } else if (this.#wanted && rows.length >= this.#wanted) {
      this.#show(this.#wanted);
    } else if (this.#wanted && this.#generation && !isActive(status)) {
      this.#wanted = null;
      this.stage.nextDeal();
    } else if (!status.generations && (!isActive(status) || !this.stage.subject?.genome)) {
      this.stage.vacate(
        isActive(status) ? "Waiting for the first generation…" : "This run has no generations yet.",
      );
    }
  }

  #moveOn() {
    const { id, rows, status } = this.run;
    if (!this.following || !this.#generation) {
      this.stage.nextDeal();
    } else if (rows.length > this.#generation) {
      // Training outruns any game, so catch up by doubling: the early snakes get their turn too.
      this.#show(Math.min(rows.length, 2 * this.#generation));
    } else if (isActive(status)) {
      this.#wanted = this.#generation + 1;
      this.stage.connection.tell("shown", { run: id, generation: this.#generation });
    } else {
      this.stage.nextDeal();
    }
  }

  #show(generation) {
    const { id, rows, status } = this.run;
    this.#generation = generation;
    this.#wanted = null;
    const more = this.following && (isActive(status) || generation < rows.length);
    this.stage.clock.haste = more ? HURRIED : LEISURELY;
    this.stage.show({ run: id, generation });
    this.charts.mark(generation);
  }
}
