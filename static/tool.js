// Live results. The server sends the whole form back, and htmx morphs the page to match it.
import "./charts.js";
import { applyFilter } from "./completion.js";
import { remember } from "./memory.js";

const TYPING_PAUSE_MS = 150;
const form = document.getElementById("tool");
const main = document.getElementById("main");
const announcement = document.getElementById("announcement");
const trouble = document.getElementById("trouble");

let edits = 0;
let timer;
let editing = null; // the field or button behind the request in flight
let lastEdited = null; // and behind the newest history entry
let shown = location.pathname + location.search;

function edited(field) {
  edits += 1;
  editing = field;
  main.dataset.stale = "waiting";
  clearTimeout(timer);
  timer = setTimeout(() => form.dispatchEvent(new Event("edited")), TYPING_PAUSE_MS);
}

form.addEventListener("input", ({ target }) => target.name && edited(target.name));

form.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  clearTimeout(timer);
  ctx.edits = edits;
  main.dataset.stale = "waiting";
  if (ctx.sourceEvent.type === "submit") editing = Symbol("button");
  else ctx.request.body.set("action", "edit");
});

form.addEventListener("htmx:before:swap", (event) => {
  const { ctx, tasks } = event.detail;
  // A reply to older input would undo what has been typed since. A newer request is on its way.
  if (ctx.edits !== edits) return event.preventDefault();
  if (ctx.response.status !== 200) {
    event.preventDefault();
    let message = "The server could not answer.";
    try {
      message = JSON.parse(ctx.text).error.message;
    } catch {
      // A proxy's error page is not ours to read.
    }
    return fail(message);
  }
  keepFolds(tasks[0].fragment);
  ctx.anchor = [document.activeElement, document.activeElement.getBoundingClientRect().top];
});

form.addEventListener("htmx:error", () => fail("The server cannot be reached. Check your connection, then press Enter in any field."));

function fail(message) {
  main.dataset.stale = "failed";
  trouble.textContent = `The answer is not up to date. ${message}`;
  trouble.hidden = false;
}

form.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  const file = form.querySelector("[type=file]");
  if (ctx.edits === edits) {
    delete main.dataset.stale;
    // A button or a file can change any field, even one that was typed in, which a morph leaves alone.
    if (ctx.sourceEvent.type === "submit" || file?.value) form.reset();
  }
  trouble.hidden = true;
  applyFilter();
  // A message may have come or gone above the field in use, which must stay under the user's finger.
  const [field, top] = ctx.anchor;
  if (field === document.activeElement && form.contains(field)) scrollBy(0, field.getBoundingClientRect().top - top);
  document.getElementById(form.dataset.focus)?.focus();
  const said = [form.dataset.line || document.getElementById("refusal").textContent];
  for (const extra of form.querySelectorAll("[data-announce], .error")) said.push(extra.textContent);
  announcement.textContent = [...new Set(said)].join(" ");
  updateAddress();
  remember(form);
});

// What the user opened or closed stays so, unless it hides a refusal.
function keepFolds(fresh) {
  for (const fold of fresh.querySelectorAll("details[id]")) {
    fold.open = Boolean(fold.querySelector(".error, [aria-invalid]")) || (document.getElementById(fold.id) ?? fold).open;
  }
}

// One history entry for each field in turn, so that Back undoes an edit and not a keystroke.
function updateAddress() {
  const link = form.dataset.link || form.getAttribute("action");
  if (link === shown) return;
  history[editing === lastEdited ? "replaceState" : "pushState"](null, "", link);
  lastEdited = editing;
  shown = location.pathname + location.search;
}

addEventListener("popstate", () => location.pathname + location.search !== shown && location.reload());

form.addEventListener("dragover", (event) => form.elements.file && event.preventDefault());
form.addEventListener("drop", (event) => {
  if (!form.elements.file || !event.dataTransfer.files.length) return;
  event.preventDefault();
  form.elements.file.files = event.dataTransfer.files;
  edited("file");
});

form.addEventListener("click", async ({ target }) => {
  const kind = target.dataset.copy;
  if (!kind) return;
  if (main.dataset.stale === "waiting") await new Promise((done) => form.addEventListener("htmx:after:swap", done, { once: true }));
  const link = new URL(form.dataset.link, location.href).href;
  await copy(kind === "link" ? link : `${form.dataset.line} ${link}`);
  const label = kind === "link" ? "Copy link" : "Copy as text";
  target.textContent = announcement.textContent = "Copied";
  setTimeout(() => (target.textContent = label), 1500);
});

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Browsers give the clipboard API only to HTTPS and localhost, and a home server is often neither.
    const fill = (event) => (event.preventDefault(), event.clipboardData.setData("text/plain", text));
    document.addEventListener("copy", fill, { once: true });
    document.execCommand("copy");
  }
}

remember(form);

// On a slow connection, typing can start before this script does.
const isChanged = (field) =>
  field.options
    ? field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected))
    : field.checked !== field.defaultChecked || field.value !== field.defaultValue;
const early = [...form.querySelectorAll("input[name], select, textarea")].find(isChanged);
if (early) edited(early.name);
applyFilter();

// A deck that had the usual size for its game takes the usual size for the next.
const usualSize = (game) => ({ commander: "99", "duel-commander": "99", yugioh: "40" })[game] ?? "60";
form.addEventListener("input", ({ target }) => {
  const size = form.elements.deck_size;
  const before = target.name === "game" && (target.querySelector("[selected]")?.value ?? "");
  if (before !== false && size?.value === usualSize(before)) size.value = usualSize(target.value);
});
