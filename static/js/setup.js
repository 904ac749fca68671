import { opened } from "./address.js";
import { byId, dismiss, notify, setText } from "./dom.js";
import { asText } from "./format.js";
import { call } from "./http.js";

const PREFIX = "set."; // of a setting in an address

/** The form that starts a run. The server checks the values, and its answer names the field. */
export class Setup {
  #fields = [...byId("settings").querySelectorAll("[name]")];

  /** `fixed` goes into every request, and `onStarted` gets the new run's status. */
  constructor(presets, fixed, onStarted) {
    this.presets = new Map(presets);
    byId("setup").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#start(fixed, onStarted);
    });
    byId("preset").addEventListener("change", () => this.fill({ preset: this.preset }));
    byId("settings-reset").addEventListener("click", () => this.fill({ preset: this.preset }));
    byId("settings-toggle").addEventListener("click", () => this.#reveal(byId("settings").hidden));
    byId("setup").addEventListener("input", ({ target }) => {
      target.ariaInvalid = null;
      this.#markChanges();
    });
    this.fill({ preset: this.preset });
    for (const id of ["evolve", "settings-toggle"]) byId(id).disabled = false;
  }

  get preset() {
    return byId("preset").value;
  }

  fill({ preset, seed, settings = {}, generations, pace }) {
    if (this.presets.has(preset)) byId("preset").value = preset;
    const usual = this.presets.get(this.preset);
    if (seed !== undefined) byId("seed").value = seed;
    if (pace) byId("pace").value = pace;
    byId("generations").value = generations ?? usual.generations;
    for (const field of this.#fields) {
      field.value = asText(settings[field.name] ?? usual.settings[field.name]);
      field.ariaInvalid = null;
    }
    setText(byId("preset-summary"), usual.summary);
    this.#markChanges();
  }

  fillFromAddress() {
    const changes = [...opened].filter(([name]) => name.startsWith(PREFIX));
    this.fill({
      preset: opened.get("preset"),
      seed: opened.get("seed") ?? undefined,
      generations: opened.get("generations"),
      settings: Object.fromEntries(
        changes.map(([name, value]) => [name.slice(PREFIX.length), value]),
      ),
    });
  }

  /** What an address needs to fill the form like this, or as for the given run. */
  query({ preset, seed, settings, generations, target } = this.#read()) {
    const usual = this.presets.get(preset);
    const length = target === undefined ? generations : target;
    const changes = Object.entries(settings)
      .filter(([name, value]) => asText(value) !== asText(usual.settings[name]))
      .map(([name, value]) => [PREFIX + name, asText(value)]);
    return {
      preset: preset === byId("preset").options[0].value ? undefined : preset,
      seed,
      generations: Number(length) === usual.generations ? undefined : length,
      ...Object.fromEntries(changes),
    };
  }

  #read() {
    return {
      preset: this.preset,
      seed: byId("seed").value.trim() || undefined,
      generations: byId("generations").value.trim() || undefined,
      pace: byId("pace").value,
      settings: Object.fromEntries(this.#changed().map(({ name, value }) => [name, value.trim()])),
    };
  }

  async #start(fixed, onStarted) {
    byId("evolve").disabled = true;
    try {
      const status = await call("POST", "api/runs", { ...fixed, ...this.#read() });
      dismiss();
      this.#reveal(false);
      onStarted(status);
    } catch (error) {
      notify(error.message);
      this.#blame(error.message);
    }
    byId("evolve").disabled = false;
  }

  /** Points at the field that an error message starts with. */
  #blame(message) {
    const name = message.split(":")[0];
    const own = ["seed", "generations"].includes(name) ? byId(name) : null;
    const field = own ?? this.#fields.find((candidate) => candidate.name === name);
    if (!field) return;
    if (byId("settings").contains(field)) this.#reveal(true);
    field.ariaInvalid = "true";
    field.focus();
  }

  #reveal(open) {
    byId("settings").hidden = !open;
    byId("settings-toggle").ariaExpanded = open;
  }

  #changed() {
    const usual = this.presets.get(this.preset).settings;
    return this.#fields.filter(({ name, value }) => value.trim() !== asText(usual[name]));
  }

  #markChanges() {
    const changed = this.#changed();
    for (const field of this.#fields) field.classList.toggle("changed", changed.includes(field));
    byId("settings-reset").hidden = !changed.length;
    setText(
      byId("settings-toggle"),
      changed.length ? `Settings (${changed.length} changed)` : "Settings",
    );
  }
}
