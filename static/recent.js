// Recent calculations, kept in this browser as a list of { link, line }, newest first.
import { read, write } from "./storage.js";

const MOST_KEPT = 30;
const STILL_TYPING_MS = 1500;
const recent = document.getElementById("recent");
let newest = null; // an answer on the way to another, as "2" is to "24", gives way to it

function show(entries) {
  recent.hidden = !entries.length;
  const items = entries.map(({ link, line }) => {
    const item = document.createElement("li");
    item.append(Object.assign(document.createElement("a"), { href: link, textContent: line }));
    return item;
  });
  recent.querySelector("ol").replaceChildren(...items);
}

// `cause` is the field or button behind the answer.
export function remember(form, cause) {
  let entries = read("localStorage", "recent", []);
  const { link, line } = form.dataset;
  if (link && line && !("example" in form.dataset || "working" in form.dataset)) {
    const replaced = newest?.isBeingTypedOver ? newest.link : null;
    const isNew = !entries.some((entry) => entry.link === link);
    const others = entries.filter((entry) => entry.link !== link && entry.link !== replaced);
    entries = [{ link, line }, ...others].slice(0, MOST_KEPT);
    newest = isNew ? { link, cause, time: performance.now() } : null;
    write("localStorage", "recent", entries);
  }
  show(entries);
}

document.addEventListener("input", (event) => {
  if (!newest || "isBeingTypedOver" in newest) return;
  const isOneKey = event.inputType?.startsWith("delete") || event.data?.length === 1;
  const isSoon = performance.now() - newest.time < STILL_TYPING_MS;
  newest.isBeingTypedOver = event.target.name === newest.cause && isOneKey && isSoon;
});

recent.querySelector("button").addEventListener("click", () => {
  write("localStorage", "recent", []);
  show([]);
});
