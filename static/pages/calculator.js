// The calculator: a simulated answer and its details, and the sample games.
import { form } from "../live.js";
import "../long_work.js";

// The server is asked for more games only after the last of those that it sent.
form.addEventListener("click", (event) => {
  const next = event.target.id === "another-game" && form.querySelector(".game:not([hidden]) + .game");
  if (!next) return;
  event.preventDefault();
  next.previousElementSibling.hidden = true;
  next.hidden = false;
});
