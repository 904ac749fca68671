// On every page: open a genome file by choosing it, or by dropping it anywhere.
import { byId, notify } from "./dom.js";
import { call, ROOT } from "./http.js";

const MOST_BYTES = 8 * 2 ** 20;

async function open(file) {
  if (!file) return;
  try {
    // The server would hang up on the upload before it could say why.
    if (file.size > MOST_BYTES) throw new Error("larger than the limit of 8 MB");
    const { id } = await call("POST", "api/genomes", file);
    location.assign(new URL(`genomes/${id}`, ROOT));
  } catch (error) {
    notify(`${file.name} was not opened: ${error.message}`);
  }
}

function onDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  const leaving = event.type === "dragleave" && !event.relatedTarget;
  byId("drop").hidden = leaving || event.type === "drop";
  if (event.type === "drop") open(event.dataTransfer.files[0]);
}

for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, onDrag);
byId("open-genome").addEventListener("click", () => byId("genome-file").click());
byId("genome-file").addEventListener("change", async ({ target }) => {
  await open(target.files[0]);
  target.value = "";
});
