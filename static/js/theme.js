const dark = matchMedia("(prefers-color-scheme: dark)");
const values = new Map();
const listeners = new Set();

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** A CSS token, such as `token("positive")`. */
export function token(name) {
  if (!values.has(name)) {
    values.set(name, getComputedStyle(document.body).getPropertyValue(`--${name}`).trim());
  }
  return values.get(name);
}

export const font = (size, weight = 400) => `${weight} ${size}px ${token("font")}`;

export const seriesColour = (index) => token(`series-${1 + (index % 6)}`);

/** The colour `share` of the way from one token to another. */
export function blend(from, to, share) {
  const [a, b] = [from, to].map((name) => Number.parseInt(token(name).slice(1), 16));
  const channel = (shift) => ((a >> shift) & 255) * (1 - share) + ((b >> shift) & 255) * share;
  return `rgb(${channel(16) | 0} ${channel(8) | 0} ${channel(0) | 0})`;
}

/** Called when the colours change or the typeface arrives. Returns a way to stop listening. */
export function onRestyle(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function restyle() {
  values.clear();
  for (const listener of listeners) listener();
}

dark.addEventListener("change", restyle);
document.fonts.addEventListener("loadingdone", restyle);
