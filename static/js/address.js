import { ROOT } from "./http.js";

/** The address bar mirrors what is on stage, so a reload or a link reopens exactly that. */
export const opened = new URLSearchParams(location.search);

export function wholeNumber(name, least = 1) {
  const value = Number(opened.get(name) ?? Number.NaN);
  return Number.isSafeInteger(value) && value >= least ? value : undefined;
}

export function link(path, query) {
  const url = new URL(path, ROOT);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== null) url.searchParams.set(name, value);
  }
  return url.href;
}

let pending;

/** Coalesced, because browsers limit how often the address may change. */
export function mirror(href) {
  clearTimeout(pending);
  const apply = () => history.replaceState(null, "", href);
  if (new URL(href).pathname !== location.pathname) apply();
  else if (href !== location.href) pending = setTimeout(apply, 100);
}
