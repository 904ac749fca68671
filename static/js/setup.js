import { byId, setText } from "./dom.js";

const asText = (value) => (Array.isArray(value) ? value.join(", ") : String(value));

/** The form that starts a run. The server checks the values, and its answer names the field. */
export class Setup {
  #fields = [...byId("settings").querySelectorAll("[name]")];

  constructor(presets) {
    this.presets = new Map(presets);
    byId("preset").addEventListener("change", () => this.fill({ preset: this.preset }));
    byId("settings-reset").addEventListener("click", () => this.fill({ preset: this.preset }));
    byId("settings-toggle").addEventListener("click", () => this.#reveal(byId("settings").hidden));
    byId("setup").addEventListener("input", ({ target }) => {
      target.ariaInvalid = null;
      this.#markChanges();
    });
    this.fill({ preset: this.preset });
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

  /** The body of a request for a run, with only the settings that differ from the preset's. */
  read() {
    return {
      preset: this.preset,
      seed: byId("seed").value.trim() || undefined,
      generations: byId("generations").value.trim() || undefined,
      pace: byId("pace").value,
      settings: Object.fromEntries(this.#changed().map(({ name, value }) => [name, value.trim()])),
    };
  }

  /** Points at the field that an error message starts with. */
  blame(message) {
    const name = message.split(":")[0];
    const own = ["seed", "generations"].includes(name) ? byId(name) : null;
    const field = own ?? this.#fields.find((candidate) => candidate.name === name);
    if (!field) return;
    if (byId("settings").contains(field)) this.#reveal(true);
    field.ariaInvalid = "true";
    field.focus();
  }

  fold() {
    this.#reveal(false);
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
