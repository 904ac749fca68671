import { link } from "../address.js";
import { boot, byId, element, reporting, setText } from "../dom.js";
import { asText, counted, number, STATE_NAMES } from "../format.js";
import { call } from "../http.js";

const TEST_GAMES = 200;
const SHARE_OF_A_RUN = 0.2; // the budget that the form suggests
const SECONDS = 10;

const game = () => boot.games[byId("game").value];
const preset = () => new Map(game().usual).get(byId("preset").value);
const setting = () => game().settings.find(({ name }) => name === byId("setting").value);
const values = () => [...byId("values").children].map(({ value }) => value.trim()).filter(Boolean);
const shown = (value) => asText(value) || "none";

function offerPresets() {
  byId("preset").replaceChildren(
    ...game().usual.map(([name, { title }]) => new Option(title, name)),
  );
  const groups = Map.groupBy(game().settings, ({ group }) => group);
  byId("setting").replaceChildren(
    ...[...groups].map(([label, fields]) =>
      element("optgroup", { label }, ...fields.map(({ name, title }) => new Option(title, name))),
    ),
  );
  adoptPreset();
}

function adoptPreset() {
  setText(byId("preset-help"), preset().summary);
  suggestBudget();
  suggestValues();
}

function suggestBudget() {
  const { generations: usual, settings } = preset();
  const generations = Math.max(Math.round(usual * SHARE_OF_A_RUN), 5);
  const games = generations * settings.population * settings.games;
  byId("budget").value = { generations, games, seconds: SECONDS }[byId("unit").value];
}

function suggestValues() {
  const field = setting();
  const usual = preset().settings[field.name];
  const choices =
    field.type === "boolean" ? [true, false] : (field.enum ?? field.items?.enum ?? []);
  const others = choices.filter((choice) => asText(choice) !== asText(usual));
  setText(byId("usual"), shown(usual));
  setText(byId("setting-help"), `${field.description} Use ${field.allowed}.`);
  byId("choices").replaceChildren(...others.map((choice) => new Option(choice)));
  byId("values").replaceChildren();
  addValue(others[0] ?? (typeof usual === "number" ? nearby(field, usual) : ""));
}

/** Half the usual value, if that is allowed and differs; otherwise something larger. */
function nearby({ type, minimum = 0, maximum = Infinity }, usual) {
  const half = type === "integer" ? Math.floor(usual / 2) : usual / 2;
  if (half >= minimum && half !== usual) return half;
  return Math.min(2 * usual || (maximum <= 1 ? 0.5 : 2), maximum);
}

function addValue(value) {
  const ariaLabel = `Value ${byId("values").children.length + 1}`;
  const input = element("input", { value, ariaLabel, autocomplete: "off" });
  input.setAttribute("list", "choices");
  byId("values").append(input);
  showSize();
  return input;
}

function showSize() {
  const [arms, seeds] = [values().length + 1, Number(byId("seeds").value)];
  const size = `${counted(arms, "arm")} × ${counted(seeds, "seed")}`;
  setText(byId("size"), seeds ? `${size} = ${counted(arms * seeds, "run")}` : "");
}

/** The server checks the values; text that is no number goes as it is, to be named in the error. */
function plan() {
  const { name, title } = setting();
  const typed = (id) => Number(byId(id).value.replaceAll(",", "")) || byId(id).value;
  const arm = (value) => ({ name: `${name} ${shown(value)}`, settings: { [name]: value } });
  if (!values().length) throw new Error(`Give another value to try for ${name}.`);
  return {
    title: `${game().title}, ${preset().title}: does “${title.toLowerCase()}” matter?`,
    game: byId("game").value,
    preset: byId("preset").value,
    seeds: typed("seeds"),
    budget: { [byId("unit").value]: typed("budget") },
    test: { games: TEST_GAMES },
    arms: [preset().settings[name], ...values()].map(arm),
  };
}

const begin = reporting(async (button, makePlan) => {
  button.disabled = true;
  try {
    const { id } = await call("POST", "api/studies", makePlan());
    location.assign(link(`studies/${id}`, {}));
  } finally {
    button.disabled = false;
  }
});

async function list() {
  const studies = await call("GET", "api/studies");
  const entry = ({ id, title, state, done, runs }) => {
    const status = element("span", { className: "state" }, STATE_NAMES[state]);
    status.dataset.state = state;
    const detail = element("small", {}, status, ` · ${number(done)} of ${counted(runs, "run")}`);
    return element("li", {}, element("a", { href: link(`studies/${id}`, {}) }, title), detail);
  };
  byId("studies").replaceChildren(...studies.map(entry));
  byId("kept").hidden = !studies.length;
}

byId("game").addEventListener("change", offerPresets);
byId("preset").addEventListener("change", adoptPreset);
byId("setting").addEventListener("change", suggestValues);
byId("unit").addEventListener("change", suggestBudget);
byId("more").addEventListener("click", () => addValue("").focus());
byId("design").addEventListener("input", showSize);
byId("design").addEventListener("submit", (event) => {
  event.preventDefault();
  begin(byId("begin"), plan);
});
for (const button of document.querySelectorAll("[data-plan]")) {
  button.addEventListener("click", () => begin(button, () => boot.plans[button.dataset.plan]));
}
offerPresets();
byId("begin").disabled = false;
addEventListener("pageshow", reporting(list));
