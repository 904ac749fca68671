export const byId = (id) => document.getElementById(id);

/** What the server put in the page. */
export const boot = JSON.parse(byId("boot")?.textContent ?? "{}");

/** Children that are strings become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** An entry in a key: `text`, after a dash in the colour token that it explains. */
export function swatch(text, colour) {
  const entry = element("span", { className: colour ? "swatch" : "" }, text);
  entry.style.setProperty("--swatch", `var(--${colour})`);
  return entry;
}

/** Leaves unchanged text alone, so that screen readers do not announce it again. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

const notice = byId("notice");
notice.querySelector("button").addEventListener("click", dismiss);
let fading;

export function notify(message, seconds = 0) {
  clearTimeout(fading);
  notice.querySelector("span").textContent = message;
  notice.hidden = false;
  if (seconds) fading = setTimeout(dismiss, seconds * 1000);
}

export function dismiss() {
  notice.hidden = true;
}

/** Wraps an async handler so that its failure is shown rather than lost. */
export function reporting(handler) {
  return async (...values) => {
    try {
      await handler(...values);
    } catch (error) {
      notify(error.message);
    }
  };
}

/** A copy of a template's element, and its `data-part` descendants by name. */
export function stamp(templateId) {
  const line = byId(templateId).content.firstElementChild.cloneNode(true);
  const named = [...line.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]);
  return { line, parts: Object.fromEntries(named) };
}
