// A decklist's file, chosen or dropped. One that cannot be sent is let go, so that it does not block later edits.
import { edited, form } from "./live.js";

const input = () => form.elements.file;

// This listens first, so that a file which is too large never starts an update.
form.addEventListener("input", (event) => event.target === input() && !accept() && event.stopPropagation(), true);

function accept() {
  const [file] = input().files;
  const most = Number(input().dataset.mostBytes);
  if (!file || file.size < most) return true;
  input().value = "";
  refuse(`“${file.name}” was not used. A decklist may be ${most / 2 ** 20} MB at most. Your list is as it was.`);
  return false;
}

// The next update clears it away.
function refuse(textContent) {
  if (input().nextElementSibling.matches(".error")) input().nextElementSibling.remove();
  const message = { id: "too-large", className: "error", role: "alert", textContent };
  input().after(Object.assign(document.createElement("p"), message));
}

form.addEventListener("failed", () => {
  if (input()) input().value = "";
});

form.addEventListener("dragover", (event) => input() && event.preventDefault());
form.addEventListener("drop", (event) => {
  if (!input() || !event.dataTransfer.files.length) return;
  event.preventDefault();
  input().files = event.dataTransfer.files;
  if (accept()) edited("file");
});
