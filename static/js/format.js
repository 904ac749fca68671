const formats = new Map();

export function number(value, digits = 0) {
  if (!formats.has(digits)) {
    const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
    formats.set(digits, new Intl.NumberFormat("en", { ...options, signDisplay: "negative" }));
  }
  return formats.get(digits).format(value).replace("-", "−");
}

export const compact = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
}).format;

export function counted(count, noun, plural = `${noun}s`) {
  return `${number(count)} ${count === 1 ? noun : plural}`;
}

export const percent = (share) => `${number(100 * share, Number.isInteger(100 * share) ? 0 : 1)}%`;

export function date(seconds, options = {}) {
  return new Date(seconds * 1000).toLocaleString("en-GB", { dateStyle: "medium", ...options });
}

export const STATE_NAMES = {
  queued: "Queued",
  running: "Evolving",
  paused: "Paused",
  finished: "Finished",
  failed: "Failed",
  gone: "Gone",
};

export const isActive = (status) => ["queued", "running"].includes(status?.state);

export function duration(seconds) {
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}

/** A setting's value, as people type it. */
export const asText = (value) => (Array.isArray(value) ? value.join(", ") : String(value));

/** Fitness has no set scale, so it gets about three significant digits. */
export function fitness(value) {
  const size = Math.abs(value);
  return number(value, Number.isInteger(value) || size >= 100 ? 0 : size >= 10 ? 1 : 2);
}
