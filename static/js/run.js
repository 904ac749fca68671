import { byId, reporting, setText } from "./dom.js";
import { date, duration, isActive, number, STATE_NAMES } from "./format.js";
import { call } from "./http.js";

/** The run on this page: its state, its history and the buttons that steer it. Fires "news". */
export class Run extends EventTarget {
  status = null;
  rows = [];
  /** Whether this visitor may steer it. */
  yours = false;

  constructor(connection) {
    super();
    this.connection = connection;
    for (const action of ["pause", "resume", "stop"]) {
      byId(action).addEventListener(
        "click",
        reporting(() => this.steer(action)),
      );
    }
  }

  get id() {
    return this.status?.run_id;
  }

  open(status) {
    this.rows = [];
    this.yours = status.yours;
    this.connection.watch(
      status.run_id,
      () => this.rows.length,
      (news) => this.#take(news),
    );
    this.#take({ run: status, rows: [] });
  }

  /** The new state arrives over the socket, in order with everything else. */
  async steer(action) {
    await call("POST", `api/runs/${this.id}/${action}`);
  }

  #take({ run, rows }) {
    this.status = run;
    for (const row of rows) if (row.generation === this.rows.length + 1) this.rows.push(row);
    this.#show();
    this.dispatchEvent(new Event("news"));
  }

  #show() {
    const { state, error, expires, solved } = this.status;
    const active = isActive(this.status);
    const hadFocus = ["pause", "resume", "stop"].includes(document.activeElement.id);
    byId("run-state").dataset.state = state;
    setText(byId("run-state"), solved ? "Solved" : STATE_NAMES[state]);
    setText(byId("run-detail"), this.#detail());
    setText(byId("run-error"), error ?? "");
    byId("run-error").hidden = !error;
    byId("run-expiry").hidden = !expires || active;
    if (expires) setText(byId("run-expiry"), `This server keeps it until ${date(expires)}.`);
    byId("pause").hidden = !this.yours || !active;
    byId("stop").hidden = !this.yours || (!active && state !== "paused");
    byId("resume").hidden = !this.yours || active || solved || state === "gone";
    setText(byId("resume"), { finished: "Keep evolving", failed: "Try again" }[state] ?? "Resume");
    if (hadFocus && document.activeElement.hidden) byId(active ? "pause" : "resume").focus();
  }

  #detail() {
    const { state, generations, target, seconds, seed, place } = this.status;
    if (state === "gone") return "";
    const total = target && state !== "finished" ? ` of ${number(target)}` : "";
    const parts = [`generation ${number(generations)}${total}`, duration(seconds), `seed ${seed}`];
    return [...(place ? [`number ${place} in line`] : []), ...parts].join(" · ");
  }
}
