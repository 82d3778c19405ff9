// Live results. The server sends the whole form back, and htmx morphs the page to match it.
//
// A reply is used only if nothing was typed or pressed since its request left. Otherwise a newer request takes its
// place, with all that was typed and every press that no reply has answered, so a slow server loses neither.
import { hideRemoved, renumber } from "./removing.js";

const TYPING_PAUSE_MS = 150;
const DOUBLE_TAP_MS = 400;
const USUAL_RETRY_SECONDS = 5;

export const form = document.getElementById("tool");
const main = document.getElementById("main");
const trouble = document.getElementById("trouble");

const listeners = [];
let changes = 0;
let timer;
let cause = null; // the field or button behind the request in flight
let presses = [];
let typedSince = null; // while a press is replacing all the rows, what is typed meanwhile, by field
let lastPress = { time: -Infinity };
let focusAtPress = null;
let waiting = [];

// The listener runs after each update, with the name of the field behind it, or a symbol for a button.
export function onUpdate(listener) {
  listeners.push(listener);
}

export function announce(text) {
  document.getElementById("announcement").textContent = text.replace(/\s+/g, " ");
}

// Resolves to whether the page shows the answer to all that was typed. A failed update is tried once more.
export function upToDate() {
  if (!main.dataset.stale) return Promise.resolve(true);
  if (main.dataset.stale === "failed") send();
  return new Promise((resolve) => waiting.push(resolve));
}

export function edited(name) {
  changes += 1;
  cause = name;
  main.dataset.stale = "waiting";
  clearTimeout(timer);
  timer = setTimeout(send, TYPING_PAUSE_MS);
}

function send() {
  clearTimeout(timer);
  main.dataset.stale = "waiting";
  form.dispatchEvent(new Event("send"));
}

// In milliseconds. It varies, so that a crowd which was turned away together does not come back together.
export function retryPause(seconds) {
  return 1000 * Number(seconds ?? USUAL_RETRY_SECONDS) * (1 + Math.random());
}

function retryIfBusy(seconds = form.dataset.retryAfter) {
  if (!seconds) return;
  clearTimeout(timer);
  timer = setTimeout(send, retryPause(seconds));
}

function settle(succeeded) {
  for (const resolve of waiting) resolve(succeeded);
  waiting = [];
}

function fail(message) {
  main.dataset.stale = "failed";
  trouble.textContent = `The answer is not up to date. ${message}`;
  trouble.hidden = false;
  form.dispatchEvent(new Event("failed"));
  settle(false);
}

form.addEventListener("input", ({ target }) => {
  if (!target.name) return;
  typedSince?.set(target.name, target.type === "checkbox" ? target.checked : target.value);
  edited(target.name);
});

// The second half of a double click lands on whatever the first has put there.
form.addEventListener("click", (event) => {
  const button = event.target.closest("button[name=action]");
  if (!button) return;
  const isNear = Math.hypot(event.clientX - lastPress.x, event.clientY - lastPress.y) < 24;
  const isSecondTap = event.pointerType === "touch" && isNear && event.timeStamp - lastPress.time < DOUBLE_TAP_MS;
  const repeats = "repeats" in button.dataset && button.value === lastPress.action;
  if ((event.detail > 1 || isSecondTap) && !repeats) event.preventDefault();
  else lastPress = { action: button.value, time: event.timeStamp, x: event.clientX, y: event.clientY };
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { value = "", dataset = {} } = event.submitter ?? {};
  if (value && ("repeats" in dataset || !presses.includes(value))) presses.push(value);
  if ("replacesRows" in dataset) typedSince = new Map();
  hideRemoved(form, presses);
  focusAtPress = document.activeElement;
  changes += 1;
  cause = Symbol("button");
  send();
});

form.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.changes = changes;
  for (const action of presses) ctx.request.body.append("action", action);
});

form.addEventListener("htmx:before:swap", (event) => {
  const { ctx, tasks } = event.detail;
  if (ctx.changes !== changes) return event.preventDefault();
  if (ctx.response.status !== 200) {
    event.preventDefault();
    // Only a busy server may take the same presses later.
    if (![429, 503].includes(ctx.response.status)) [presses, typedSince] = [[], null];
    hideRemoved(form, presses);
    const retryAfter = ctx.response.status === 503 ? ctx.response.headers.get("Retry-After") : null;
    retryIfBusy(retryAfter);
    return fail(retryAfter ? "The server is busy. This page will try again by itself." : messageIn(ctx.text));
  }
  ctx.replacesText = presses.length > 0 || Boolean(form.elements.file?.value);
  ctx.typedSince = typedSince;
  // Whoever has moved on to a field since the press stays there.
  ctx.movesFocus = typeof cause === "symbol" && [focusAtPress, document.body].includes(document.activeElement);
  renumber(form, presses);
  [presses, typedSince] = [[], null];
  keepFolds(tasks[0].fragment);
  ctx.anchor = [document.activeElement, document.activeElement.getBoundingClientRect().top];
});

form.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  if (ctx?.changes !== changes) return;
  fail("The server cannot be reached. Check your connection, then press Enter in any field.");
});

form.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!ctx.anchor) return;
  // A button or a file can change any field, even one that was typed in, which a morph leaves alone.
  if (ctx.replacesText && ctx.changes === changes) form.reset();
  // One field can change another, as the game does the deck size.
  else if (ctx.changes === changes) fields().filter(isIdleAndChanged).forEach(restore);
  trouble.hidden = true;
  // A message may have come or gone above the field in use, which must stay under the user's finger.
  const [field, top] = ctx.anchor;
  if (field === document.activeElement && form.contains(field)) scrollBy(0, field.getBoundingClientRect().top - top);
  if (ctx.movesFocus) document.getElementById(form.dataset.focus)?.focus();
  for (const listener of listeners) listener(cause);
  for (const [name, value] of ctx.typedSince ?? []) typeAgain(form.elements[name], value);
  if (ctx.changes === changes) {
    delete main.dataset.stale;
    settle(true);
    retryIfBusy();
  }
});

function typeAgain(field, value) {
  if (!field) return;
  field[field.type === "checkbox" ? "checked" : "value"] = value;
  edited(field.name);
}

function messageIn(reply) {
  try {
    return JSON.parse(reply).error.message;
  } catch {
    // A proxy's error page is not ours to read.
    return "The server could not answer.";
  }
}

// What the user opened or closed stays so, unless it hides a refusal or the page insists with `data-follows`.
function keepFolds(fresh) {
  for (const fold of fresh.querySelectorAll("details[id]:not([data-follows])")) {
    fold.open = Boolean(fold.querySelector(".error")) || (document.getElementById(fold.id) ?? fold).open;
  }
}

const fields = () => [...form.querySelectorAll("input[name], select, textarea")];
const usualIndex = (select) => Math.max(0, [...select.options].findIndex((option) => option.defaultSelected));
const isIdleAndChanged = (field) => field !== document.activeElement && isChanged(field);

function isChanged(field) {
  if (field.options) return field.selectedIndex !== usualIndex(field);
  return field.checked !== field.defaultChecked || field.value !== field.defaultValue;
}

function restore(field) {
  if (field.options) field.selectedIndex = usualIndex(field);
  else if (field.type === "checkbox") field.checked = field.defaultChecked;
  else field.value = field.defaultValue;
}

// On a slow connection, typing can start before this script does.
const early = fields().find(isChanged);
if (early) edited(early.name);
else retryIfBusy();
