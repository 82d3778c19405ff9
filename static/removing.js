// A row that is being removed leaves the screen at once, and the others keep their cursor and their open folds.
//
// A morph pairs old and new elements by id, and ids count rows and hands by their places. So just before the reply is
// shown, what was removed is taken out and the rest are given the ids that they are about to have.

const PLACES = { remove_row: /^(rows\.)(\d+)(\..*)$/, remove_hand: /^(rows\.\d+\.need\.)(\d+)()$/ };

const placesRemoved = (presses, verb) =>
  presses.filter((press) => press.startsWith(`${verb}:`)).map((press) => Number(press.split(":")[1]));

export function hideRemoved(form, presses) {
  const removed = placesRemoved(presses, "remove_row").map((place) => `rows.${place}.line`);
  for (const row of form.querySelectorAll(".row")) row.classList.toggle("removed", removed.includes(row.id));
}

export function renumber(form, presses) {
  for (const [verb, pattern] of Object.entries(PLACES)) {
    const removed = placesRemoved(presses, verb);
    for (const element of removed.length ? form.querySelectorAll("[id^='rows.']") : []) {
      const [, before, place, after] = element.id.match(pattern) ?? [];
      if (!before) continue;
      if (removed.includes(Number(place))) element.remove();
      else element.id = `${before}${place - removed.filter((other) => other < place).length}${after}`;
    }
  }
}
