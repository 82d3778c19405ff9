// A chart's values on hover, touch or arrow keys, in the line below it.

function choose(chart, spot) {
  chart.querySelector(".chosen")?.classList.remove("chosen");
  spot.classList.add("chosen");
  chart.querySelector(".readout").textContent = spot.querySelector("title").textContent;
}

function step(chart, by) {
  const spots = [...chart.querySelectorAll(".spot")];
  const at = spots.findIndex((spot) => spot.classList.contains("chosen"));
  if (spots.length) choose(chart, spots[Math.max(0, Math.min(spots.length - 1, at + by))]);
}

document.addEventListener("pointerover", ({ target }) => {
  const spot = target.closest?.(".spot");
  if (spot) choose(spot.closest(".chart"), spot);
});

document.addEventListener("focusin", ({ target }) => target.matches(".chart") && step(target, 0));

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && event.target.matches(".chart")) {
    event.preventDefault();
    step(event.target, by);
  }
});
