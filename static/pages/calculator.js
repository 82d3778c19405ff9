// The calculator: details that come after the answer, and the sample games.
import { form } from "../live.js";
import "../long_work.js";

// The reply that brings the details knows nothing of the press that the notices were about.
form.addEventListener("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
  const [notices, fresh] = [document.getElementById("notices"), tasks[0]?.fragment];
  if (!notices || !ctx.request.headers["X-Long-Work"] || fresh?.querySelector("#notices")) return;
  fresh?.querySelector("#inputs")?.prepend(notices.cloneNode(true));
});

// The server is asked for more games only after the last of those that it sent.
form.addEventListener("click", (event) => {
  const next = event.target.id === "another-game" && form.querySelector(".game:not([hidden]) + .game");
  if (!next) return;
  event.preventDefault();
  next.previousElementSibling.hidden = true;
  next.hidden = false;
});
