// Names complete as one types, and a long list of rows can be searched.
const MOST_OFFERED = 6;
const MAGIC_GAMES = ["", "magic", "commander", "duel-commander"];
const PLACES = ["in play", "in hand", "in opening hand"];
const MAGIC_PLACES = ["in graveyard", "in library"];
const form = document.getElementById("tool");
const names = document.getElementById("names");
let lookUp;

const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const deckWords = () => document.getElementById("words")?.content.textContent.split("\n") ?? [];

function wordsLike(typed, words = deckWords()) {
  const start = folded(typed);
  return start ? words.filter((word) => folded(word) !== start && ` ${folded(word)}`.includes(` ${start}`)) : [];
}

// In "Piece or Tut", only the last name is being typed.
async function completeCard(input) {
  const typed = input.value;
  const [, before = "", last] = typed.match(/^(.* or )?(.*)$/);
  const offer = (more) => {
    const offered = new Set([...wordsLike(last).map((word) => before + word), ...more]);
    names.replaceChildren(...[...offered].map((name) => new Option("", name)));
  };
  offer([]);
  clearTimeout(lookUp);
  if (typed.length < 3 || before || !MAGIC_GAMES.includes(form.elements.game.value)) return;
  lookUp = setTimeout(async () => {
    const reply = await fetch(`${form.dataset.root}/api/v1/cards?start=${encodeURIComponent(typed)}`).catch(() => null);
    if (reply?.ok && input.value === typed) offer((await reply.json()).names.filter((name) => name !== typed));
  }, 200);
}

// The end of the text, and what may replace it. A name that holds "in" comes before a place.
function offersFor(before) {
  const typed = before.split(/[+()[\]"]|\b(?:and|or|not|no|given|cast|different|\d+) /i).pop().trimStart();
  const followsCount = /\d +$/.test(before.slice(0, before.length - typed.length));
  const isMagic = MAGIC_GAMES.includes(form.elements.game.value);
  const words = [...deckWords(), ...(followsCount ? ["different", "damage"] : ["win", "at once ("])];
  const offered = typed.length > 1 ? wordsLike(typed, words) : [];
  const place = before.match(/\S +(in( [a-z ]*)?)$/i)?.[1];
  return place && !offered.length ? [place, wordsLike(place, [...PLACES, ...(isMagic ? MAGIC_PLACES : ["in deck"])])] : [typed, offered];
}

function completeQuestion(box) {
  const before = box.value.slice(0, box.selectionStart);
  const [typed, offered] = offersFor(before);
  const buttons = offered.slice(0, MOST_OFFERED).map((word) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "outline", textContent: word });
    button.addEventListener("click", () => {
      box.setRangeText(word, before.length - typed.length, before.length, "end");
      box.focus();
      box.dispatchEvent(new Event("input", { bubbles: true }));
    });
    return button;
  });
  document.getElementById("completions").replaceChildren(...buttons);
}

export function applyFilter() {
  const wanted = folded(document.getElementById("filter")?.value ?? "");
  for (const row of form.querySelectorAll(".row:has([list])")) {
    const text = `${row.querySelector(".name input").value} ${row.querySelector("summary").textContent}`;
    row.hidden = !folded(text).includes(wanted) && !row.querySelector(`:focus, [aria-invalid], [id="${form.dataset.focus}"]`);
  }
}

form.addEventListener("input", ({ target }) => {
  if (target.list === names) completeCard(target);
  else if (target.id === "question") completeQuestion(target);
  else if (target.id === "filter") applyFilter();
});
