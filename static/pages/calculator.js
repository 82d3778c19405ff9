// The calculator: a simulated answer and its details, the sample games, and a list that is not yet used.
import { form, onUpdate } from "../live.js";
import "../long_work.js";
import { read, write } from "../storage.js";

// Such a list is no part of the page's link, so the tab keeps it for a reload.
const keepPaste = () => write("sessionStorage", "paste", form.elements.paste.value);
form.elements.paste.value ||= read("sessionStorage", "paste", "");
document.getElementById("pasting").open ||= Boolean(form.elements.paste.value);
form.addEventListener("input", keepPaste);
onUpdate(keepPaste);

// The server is asked for more games only after the last of those that it sent.
form.addEventListener("click", (event) => {
  const next = event.target.id === "another-game" && form.querySelector(".game:not([hidden]) + .game");
  if (!next) return;
  event.preventDefault();
  next.previousElementSibling.hidden = true;
  next.hidden = false;
});
