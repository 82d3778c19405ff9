// What the browser keeps: the deck in use, for this tab, and recent calculations.
const MOST_RECENT = 12;
const recent = document.getElementById("recent");
let mine = null; // this visit's entry, which each edit replaces

function read(storage, key, empty) {
  try {
    return JSON.parse(window[storage].getItem(key)) ?? empty;
  } catch {
    return empty;
  }
}

function write(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // Storage can be full or switched off. Nothing depends on it.
  }
}

// Another page's link changes only when the deck has, so that what was set up there is not lost.
function carryDeck(form) {
  const carried = read("sessionStorage", "carried", {});
  const here = document.querySelector("[data-page][aria-current]")?.dataset.page;
  for (const [page, [key, link]] of Object.entries(JSON.parse(form.dataset.carried))) {
    if (page === here) carried[page] = { key, link: form.dataset.link };
    else if (link && carried[page]?.key !== key) carried[page] = { key, link: form.dataset.root + link };
  }
  write("sessionStorage", "carried", carried);
  for (const anchor of document.querySelectorAll("[data-page]")) {
    const link = carried[anchor.dataset.page]?.link;
    if (link) anchor.href = link;
  }
}

function showRecent(entries) {
  recent.hidden = !entries.length;
  const items = entries.map(({ link, line }) => {
    const item = document.createElement("li");
    item.append(Object.assign(document.createElement("a"), { href: link, textContent: line }));
    return item;
  });
  recent.querySelector("ol").replaceChildren(...items);
}

export function remember(form) {
  carryDeck(form);
  let entries = read("localStorage", "recent", []);
  const { link, line } = form.dataset;
  if (link && line && !("example" in form.dataset)) {
    entries = [{ link, line }, ...entries.filter((entry) => entry.link !== link && entry.link !== mine)].slice(0, MOST_RECENT);
    mine = link;
    write("localStorage", "recent", entries);
  }
  showRecent(entries);
}

recent.querySelector("button").addEventListener("click", () => {
  write("localStorage", "recent", []);
  showRecent([]);
});
