// The pages about a deck: fold a pasted list away, step through a game, and copy a list.
import { form, onUpdate } from "./live.js";
import "./long_work.js";
import { copyAndSay } from "./sharing.js";

const LONGEST_TYPED_LINE = 60; // a deck code is one long line

const list = () => document.getElementById("list");
const listLines = () => new Set(form.elements.decklist.value.split("\n"));
let linesRead = listLines();
let lastFocus = { id: "", top: 0 };
let step = { game: "", turn: 0 };

form.addEventListener("htmx:before:swap", () => {
  lastFocus = { id: document.activeElement.id, top: document.activeElement.getBoundingClientRect().top };
});

onUpdate((cause) => {
  const isRead = form.dataset.line && !list().querySelector(".error");
  const newLines = [...listLines()].filter((line) => !linesRead.has(line));
  linesRead = listLines();
  // A list that is being typed gains a line at a time, and must stay open.
  const isPasted = newLines.length > 1 || newLines.some((line) => line.length > LONGEST_TYPED_LINE);
  if (isRead && isPasted && ["decklist", "file"].includes(cause)) foldList();
  if (form.dataset.focus === "applied") scrollTo(0, 0);
  keepEditorInSight();
  showTurn(0);
});

function foldList() {
  list().open = false;
  list().querySelector("summary").focus({ preventScroll: true });
  scrollTo(0, 0);
}

// An editor can open inside a closed fold, and a correction can move it to another place or fold.
function keepEditorInSight() {
  const editor = document.getElementById("editor");
  const field = document.getElementById(lastFocus.id);
  const isNew = form.dataset.focus === "editor";
  if (!editor || !(isNew || editor.contains(field))) return;
  for (let fold; (fold = editor.closest("details:not([open])")); ) {
    fold.open = true;
    if (isNew) editor.focus();
  }
  if (isNew) return;
  if (field !== document.activeElement) {
    field.focus();
    if (field.type === "text") field.setSelectionRange(field.value.length, field.value.length);
  }
  scrollBy(0, field.getBoundingClientRect().top - lastFocus.top);
}

function showTurn(by) {
  const turns = [...form.querySelectorAll(".turn")];
  const game = turns.map((turn) => turn.textContent).join();
  const turn = game === step.game ? Math.max(0, Math.min(turns.length - 1, step.turn + by)) : 0;
  step = { game, turn };
  for (const [number, each] of turns.entries()) each.classList.toggle("shown", number === turn);
  document.getElementById("turn-back")?.setAttribute("aria-disabled", turn === 0);
  document.getElementById("turn-on")?.setAttribute("aria-disabled", turn === turns.length - 1);
}

form.addEventListener("click", ({ target }) => {
  if (target.id === "fold-list") foldList();
  const source = document.getElementById(target.dataset.copies);
  if (source) copyAndSay(target, source.value ?? source.textContent);
  if (target.dataset.step) showTurn(Number(target.dataset.step));
});

showTurn(0);
// A page that was streamed got its title before the games were played.
if (!("example" in form.dataset) && form.dataset.line) {
  document.title = `${document.getElementById("result").textContent} · ${document.title.split(" · ").slice(-2).join(" · ")}`;
}
