/** The site's root, whatever sub-path it is served under. */
export const ROOT = new URL("../../", import.meta.url);

// The page's address changes as a visitor moves about, and a relative base would drift with it.
document.querySelector("base").href = ROOT;

/** Resolves to the reply's JSON; rejects with the server's own explanation, `status` and `at`. */
export async function call(method, path, body) {
  const payload = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  let response;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(new URL(path, ROOT), { method, headers, body: payload });
  } catch {
    throw new Error("The server cannot be reached.");
  }
  const reply = await response.json().catch(() => ({}));
  if (response.ok) return reply;
  const message = reply.error ?? `The server answered ${response.status}.`;
  throw Object.assign(new Error(message), { status: response.status, at: reply.at });
}
