import { byId, element, setText } from "./dom.js";

/** The Share button. `links()` gives `[title, explanation, href]` for each thing on offer. */
export function offerSharing(links) {
  byId("share-open").disabled = false;
  byId("share-open").addEventListener("click", () => {
    byId("share-links").replaceChildren(...links().map(row));
    byId("share").showModal();
    byId("share-links").querySelector("button").focus();
  });
}

function row([title, explanation, href]) {
  const address = element("input", { value: href, readOnly: true, ariaLabel: title });
  const copy = element("button", { ariaLive: "polite" }, "Copy");
  copy.addEventListener("click", async () => {
    address.select();
    try {
      await navigator.clipboard.writeText(href);
      setText(copy, "Copied");
    } catch {
      setText(copy, "Press Ctrl-C"); // plain HTTP has no clipboard
    }
  });
  const about = element(
    "p",
    {},
    element("b", {}, title),
    " ",
    element("span", { className: "muted" }, explanation),
  );
  return element("div", { className: "share-link" }, about, address, copy);
}
