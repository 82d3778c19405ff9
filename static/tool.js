// A tool's page: what happens around each live update.
import "./charts.js";
import { applyFilter } from "./completion.js";
import { announce, form, onUpdate, upToDate } from "./live.js";
import { remember } from "./recent.js";
import "./sharing.js";
import "./upload.js";
import { goTo, keepWorkspace, waitBeforeLeaving } from "./workspace.js";

let lastCause = null; // the field or button behind the newest history entry
let shown = location.pathname + location.search;

waitBeforeLeaving(upToDate);

onUpdate((cause) => {
  keepWorkspace();
  applyFilter();
  const said = [form.dataset.line || document.getElementById("refusal").textContent];
  for (const extra of form.querySelectorAll("[data-announce], .error")) said.push(extra.textContent);
  announce([...new Set(said)].join(" "));
  updateAddress(cause);
  remember(form, cause);
  if (form.dataset.leaving) goTo(form.dataset.leaving);
});

// One history entry for each field in turn, so that Back undoes an edit and not a keystroke.
function updateAddress(cause) {
  const link = form.dataset.link || form.getAttribute("action");
  if (link === shown) return;
  history[cause === lastCause ? "replaceState" : "pushState"](null, "", link);
  lastCause = cause;
  shown = location.pathname + location.search;
}

addEventListener("popstate", () => {
  if (location.pathname + location.search !== shown) location.reload();
});

// The names in the answer bar would cover the menu that one of them leads to.
form.addEventListener("click", ({ target }) => {
  if (target.matches("#not-counted :is(a, button)")) target.closest("details")?.removeAttribute("open");
});

// "Show me", and any other link to a place in the form, opens the folds that hide it.
form.addEventListener("click", (event) => {
  const id = event.target.closest("a[href^='#']")?.hash.slice(1);
  const target = (id === "error" && form.querySelector("[aria-invalid]")) || (id && document.getElementById(id));
  if (!target) return;
  event.preventDefault();
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  (target.matches("details") ? target.querySelector("summary") : target).focus({ preventScroll: true });
  target.scrollIntoView({ block: target.matches("details") ? "start" : "center" });
});

// Whatever is scrolled to must clear the answer bar, whose height follows its text.
new ResizeObserver(([bar]) => {
  document.documentElement.style.setProperty("--bar", `${bar.target.offsetHeight}px`);
  document.documentElement.classList.toggle("tall-bar", bar.target.offsetHeight > 0.4 * innerHeight);
}).observe(document.getElementById("answer"));

remember(form, null);
applyFilter();
