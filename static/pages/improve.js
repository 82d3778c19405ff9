// "Copy the new list".
import "../long_work.js";
import { announce, form } from "../live.js";

const SAID_FOR_MS = 1500;

form.addEventListener("click", async ({ target }) => {
  if (target.id !== "copy-list") return;
  const said = (await copied(document.getElementById("new-list-text"))) ? "Copied" : "Not copied";
  announce(said);
  target.textContent = said;
  setTimeout(() => (target.textContent = "Copy the new list"), SAID_FOR_MS);
});

async function copied(list) {
  try {
    await navigator.clipboard.writeText(list.textContent);
    return true;
  } catch {
    // Without HTTPS only a selection can be copied. If that fails too, the list is left selected for the user.
    list.closest("details").open = true;
    getSelection().selectAllChildren(list);
    return document.execCommand("copy");
  }
}
