import { io } from "../vendor/socket.io-client/socket.io.esm.min.js";
import { boot, byId, setText } from "./dom.js";
import { call, ROOT } from "./http.js";

const LOST = "Connection lost. Reconnecting…";
const FULL = "Every seat for viewers is taken. You will join as soon as one is free.";
const BACK_OFF_SECONDS = 3;

/** The socket. A question asked while it is down, or while the server compiles, just waits. */
export class Connection {
  compiled = false;
  #socket = io(ROOT.origin, {
    path: `${ROOT.pathname}socket.io`,
    query: { game: boot.game },
    transports: ["websocket"],
    reconnectionDelayMax: 2000,
  });
  #waiting = [];
  #watch = null;

  constructor() {
    const socket = this.#socket;
    socket.on("connect", () => {
      this.#say("");
      this.#subscribe();
    });
    socket.on("compiled", () => {
      this.compiled = true;
      for (const proceed of this.#waiting.splice(0)) proceed();
    });
    socket.on("disconnect", () => {
      this.compiled = false;
      this.#say(LOST);
      if (!socket.active) socket.connect();
    });
    socket.on("connect_error", () => this.#explainRefusal());
    socket.on("progress", (news, acknowledge) => {
      acknowledge();
      if (news.run.run_id === this.#watch?.run) this.#watch.onNews(news);
    });
  }

  /** Resolves once the server can answer. */
  ready() {
    return this.compiled ? Promise.resolve() : new Promise((go) => this.#waiting.push(go));
  }

  async ask(event, question) {
    for (;;) {
      await this.ready();
      const reply = await this.#socket.emitWithAck(event, question).catch(() => null);
      if (reply?.retry) await this.#backOff(reply.error);
      else if (reply?.error) throw new Error(reply.error);
      else if (reply) return reply;
    }
  }

  /** Like `ask`, for a message whose answer does not matter. */
  tell(event, message) {
    this.ask(event, message).catch(() => {});
  }

  async #backOff(reason) {
    this.#say(`Waiting: ${reason}.`);
    await new Promise((resume) => setTimeout(resume, BACK_OFF_SECONDS * 1000));
    if (this.#socket.connected) this.#say("");
  }

  /** A browser hides why a websocket was refused, so ask over HTTP. */
  async #explainRefusal() {
    const { full } = await call("GET", "healthz").catch(() => ({}));
    if (!this.#socket.connected) this.#say(full ? FULL : LOST);
  }

  /** `known()` is the last generation held, so a reconnection fetches only what was missed. */
  watch(run, known, onNews) {
    this.#watch = run ? { run, known, onNews } : null;
    if (this.#socket.connected) this.#subscribe();
  }

  #subscribe() {
    this.#socket.emit("watch", { run: this.#watch?.run, after: this.#watch?.known() });
  }

  #say(message) {
    setText(byId("link-state"), message);
    byId("link-state").hidden = !message;
  }
}
