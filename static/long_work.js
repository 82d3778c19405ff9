// Asks for the long work that a page is waiting for, once the typing has stopped, and shows its progress.
// It is an ordinary live update with a slower reply, so any edit replaces it. See web/pages/long_work.py.
import { form, onUpdate } from "./live.js";

const TYPING_PAUSE_MS = 900;
const PRESSING_PAUSE_MS = 300;

let timer;
let isAsking = false;

onUpdate((cause) => {
  clearTimeout(timer);
  const isTyping = typeof cause === "string" && form.elements[cause]?.matches?.("textarea, input:not([type])");
  askAfter(isTyping ? TYPING_PAUSE_MS : PRESSING_PAUSE_MS);
});

// A page that was opened by a link has all but the work that comes last.
askAfter(PRESSING_PAUSE_MS);

function askAfter(pause) {
  if (document.getElementById("progress")) timer = setTimeout(ask, pause);
}

function ask() {
  // A newer update is on its way, and will start the wait again.
  if (document.getElementById("main").dataset.stale || form.dataset.leaving) return;
  isAsking = true;
  form.dispatchEvent(new Event("send"));
}

form.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (!isAsking) return;
  isAsking = false;
  const work = document.getElementById("progress")?.dataset.work ?? "yes";
  ctx.request.headers["X-Long-Work"] = work;
  ctx.request.timeout = 0;
  ctx.fetch = work === "last" ? (...request) => fetchIfThereIsRoom(ctx, request) : fetchWithProgress;
});

// The page has its answer, and keeps it if the server is too busy for the rest. live.js drops an outdated reply.
async function fetchIfThereIsRoom(ctx, request) {
  const response = await fetchWithProgress(...request);
  if (response.ok && (await response.clone().text()).includes('id="result"')) return response;
  ctx.changes = null;
  show("");
  return response;
}

// The reply that brings the result knows nothing of the press that the notices were about.
form.addEventListener("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
  const [notices, fresh] = [document.getElementById("notices"), tasks[0]?.fragment];
  if (!notices || !ctx.request.headers["X-Long-Work"] || fresh?.querySelector("#notices")) return;
  fresh?.querySelector("#inputs")?.prepend(notices.cloneNode(true));
});

async function fetchWithProgress(...request) {
  const response = await fetch(...request);
  if (!response.headers.get("Content-Type")?.includes("ndjson")) return response;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    for (const { progress, answer, page } of lines.map((line) => JSON.parse(line))) {
      if (page) return new Response(page, { headers: { "Content-Type": "text/html" } });
      if (answer) showAnswer(answer);
      else show(progress);
    }
  }
  throw new Error("The reply was cut off.");
}

// On a phone the report may be far below the fields, so an answer that is waiting also says how far the work is.
function show(report) {
  const place = document.getElementById("progress");
  if (!place) return;
  place.innerHTML = report;
  if (!("working" in form.dataset)) return;
  const percent = Math.round(100 * place.querySelector("progress").value);
  document.getElementById("result").nextElementSibling.textContent = `${percent}% done`;
}

// The answer is known, and the details are still to come. After an edit, it is no longer the answer to the form.
function showAnswer(html) {
  if (document.getElementById("main").dataset.stale) return;
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("tool");
  for (const part of [".answer .figure", ".answer .meaning"]) {
    form.querySelector(part).replaceWith(fresh.querySelector(part));
  }
  form.dataset.line = fresh.dataset.line;
  delete form.dataset.working;
}
