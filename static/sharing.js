// "Copy link" and "Copy as text", which copy the answer to what is typed or nothing at all.
import { announce, form, upToDate } from "./live.js";

const LABELS = { link: "Copy link", text: "Copy as text" };
const SAID_FOR_MS = 1500;

form.addEventListener("click", async ({ target }) => {
  const kind = target.dataset.copy;
  if (!kind) return;
  const isAnswered = (await upToDate()) && form.dataset.link && form.dataset.line;
  const link = new URL(form.dataset.link, location.href).href;
  const text = kind === "link" ? link : `${form.dataset.line} ${link}`;
  const isReady = isAnswered && (kind === "link" || !("working" in form.dataset));
  const said = isReady && (await copy(text)) ? "Copied" : "Not copied";
  announce(said);
  target.textContent = said;
  setTimeout(() => (target.textContent = LABELS[kind]), SAID_FOR_MS);
});

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Browsers give the clipboard API only to HTTPS and localhost, and a home server is often neither.
    const fill = (event) => {
      event.preventDefault();
      event.clipboardData.setData("text/plain", text);
    };
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return copied;
  }
}
