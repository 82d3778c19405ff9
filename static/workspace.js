// Hands the workspace from page to page (see forms/workspace.py), and keeps it out of the address bar.
// The tab keeps a copy, for a page that is opened without it: by a reload, Back, a bookmark or a friend's link.
import { read, write } from "./storage.js";

const field = () => document.getElementById("workspace");
const tool = document.getElementById("tool");
let tokens = "";
let beforeLeaving = async () => {};

export function waitBeforeLeaving(wait) {
  beforeLeaving = wait;
}

// The server has folded this page into the whole workspace.
export function keepWorkspace(token = field().value) {
  use({ whole: token, since: {} });
}

// This page was made without the workspace, so its own token goes after the copy, for the server to fold in.
function joinWorkspace() {
  const kept = read("sessionStorage", "workspace", { whole: "", since: {} });
  if (tool && field().value && !("example" in tool.dataset && kept.since[location.pathname])) {
    delete kept.since[location.pathname];
    kept.since[location.pathname] = field().value.split(".").pop();
  }
  use(kept);
}

function use(kept) {
  write("sessionStorage", "workspace", kept);
  tokens = [kept.whole, ...Object.values(kept.since)].filter(Boolean).join(".");
  if (tool) field().value = tokens;
  for (const anchor of document.querySelectorAll("[data-onward]")) anchor.href = withWorkspace(anchor.dataset.onward);
}

const fits = (link) => link.length + tokens.length < Number(document.body.dataset.longestLink);

function withWorkspace(link) {
  const address = new URL(link, location.href);
  if (tokens && fits(link)) address.search = [`w=${tokens}`, address.search.slice(1)].filter(Boolean).join("&");
  return address.href;
}

export function goTo(link) {
  const address = new URL(link, location.href);
  const isTool = !/\/(help|studies|examples|api\/docs)$/.test(address.pathname);
  // A permalink or a page of prose can do without: it finds the copy.
  if (fits(link) || !isTool || address.searchParams.has("v")) return location.assign(withWorkspace(link));
  const form = Object.assign(document.createElement("form"), { method: "post", action: link, hidden: true });
  for (const [name, value] of Object.entries({ w: tokens, arriving: "yes" })) {
    form.append(Object.assign(document.createElement("input"), { name, value }));
  }
  document.body.append(form);
  form.submit();
}

document.addEventListener("click", async (event) => {
  const anchor = event.target.closest("[data-onward]");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await beforeLeaving();
  goTo(anchor.dataset.onward);
});

function tidyAddress() {
  const address = new URL(location.href);
  address.search = address.search.replace(/^\?w=[^&]*&?/, "?").replace(/^\?$/, "");
  const isOwn = tool && !("example" in tool.dataset) && tool.dataset.link;
  history.replaceState(null, "", isOwn ? tool.dataset.link + address.hash : address);
}

const handed = document.body.dataset.workspace;
if (handed) {
  keepWorkspace(tool ? field().value : handed);
  tidyAddress();
} else {
  joinWorkspace();
}

// Back can bring a page out of the browser's memory, with the workspace as it was then.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && tool) location.reload();
  else if (persisted) joinWorkspace();
});
