// Asks for the long work that a page is waiting for, once the typing has stopped, and shows its progress.
// It is an ordinary live update with a slower reply, so any edit replaces it. See web/pages/long_work.py.
import { form, onUpdate, retryPause } from "./live.js";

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

// The page keeps its answer while the server is too busy for the rest. live.js drops a reply that looks outdated.
async function fetchIfThereIsRoom(ctx, request) {
  const response = await fetchWithProgress(...request);
  const isBusy = response.status === 503 || (await response.clone().text()).includes(' data-retry-after="');
  if (response.ok && !isBusy) return response;
  ctx.changes = null;
  if (isBusy) askAfter(retryPause(response.headers.get("Retry-After")));
  return response;
}

// The reply that brings the result knows nothing of the press that the notices were about.
form.addEventListener("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
  const [notices, fresh] = [document.getElementById("notices"), tasks[0]?.fragment];
  if (!notices || !ctx.request.headers["X-Long-Work"] || fresh?.querySelector("#notices")) return;
  fresh?.querySelector("#inputs")?.prepend(notices.cloneNode(true));
});

// The reply is any number of progress reports, and then the form.
async function fetchWithProgress(...request) {
  const response = await fetch(...request);
  if (!response.ok) return response;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const reports = (rest + part.value).split("<!-- end of report -->");
    rest = reports.pop();
    if (reports.length) show(reports.at(-1));
  }
  if (!rest.includes("</form>")) throw new Error("The reply was cut off.");
  return new Response(rest, { headers: { "Content-Type": "text/html" } });
}

// On a phone the report may be far below the fields, so an answer that is waiting also says how far the work is.
function show(report) {
  const place = document.getElementById("progress");
  if (!place) return;
  place.innerHTML = report;
  if (!("working" in form.dataset)) return;
  const answer = place.querySelector("template");
  if (answer) return showAnswer(answer);
  const percent = Math.round(100 * place.querySelector("progress").value);
  document.getElementById("result").nextElementSibling.textContent = `${percent}% done`;
}

// The answer is known, and the details are still to come. After an edit, it is no longer the answer to the form.
function showAnswer({ content, dataset }) {
  if (document.getElementById("main").dataset.stale) return;
  for (const part of [".figure", ".meaning"]) {
    form.querySelector(`.answer ${part}`).replaceWith(content.querySelector(part));
  }
  form.dataset.line = dataset.line;
  delete form.dataset.working;
}
