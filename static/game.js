// The deck size follows the game: a usual size becomes the next game's, and going back brings back what it was.
import { form, onUpdate } from "./live.js";

const sizeUnder = new Map();
let game = form.elements.game?.value;

function usualSize(name) {
  return document.getElementById("usual-sizes")?.content.querySelector(`[value="${CSS.escape(name)}"]`)?.textContent;
}

function cardsInRows() {
  return [...form.querySelectorAll("[name$='.have']")].reduce((sum, have) => sum + (Number(have.value) || 0), 0);
}

form.addEventListener("input", ({ target }) => {
  const size = form.elements.deck_size;
  if (target === size) sizeUnder.clear();
  if (target.name !== "game" || !size) return;
  const usual = usualSize(target.value);
  const follows = usual && size.value === usualSize(game) && cardsInRows() < Math.min(size.value, usual);
  sizeUnder.set(game, size.value);
  game = target.value;
  size.value = sizeUnder.get(game) ?? (follows ? usual : size.value);
});

// A pasted list can change both.
onUpdate((cause) => {
  game = form.elements.game?.value;
  if (typeof cause === "symbol") sizeUnder.clear();
});
