// "Copy link" and "Copy as text", which copy the answer to what is typed or nothing at all.
import { announce, form, upToDate } from "./live.js";

const SAID_FOR_MS = 1500;

form.addEventListener("click", async ({ target }) => {
  const kind = target.dataset.copy;
  if (!kind) return;
  const isAnswered = (await upToDate()) && form.dataset.link && form.dataset.line;
  const link = new URL(form.dataset.link, location.href).href;
  const text = kind === "link" ? link : `${form.dataset.line} ${link}`;
  const isReady = isAnswered && (kind === "link" || !("working" in form.dataset));
  copyAndSay(target, isReady ? text : "");
});

export async function copyAndSay(button, text) {
  const label = (button.dataset.label ??= button.textContent);
  const said = text && (await copy(text)) ? "Copied" : "Not copied";
  announce(said);
  button.textContent = said;
  setTimeout(() => button.textContent === said && (button.textContent = label), SAID_FOR_MS);
}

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
