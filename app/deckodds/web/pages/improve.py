"""The best mana base for a pasted list, at `/deck/improve`."""

from deckodds.engine.progress import finished
from deckodds.forms.improve import ALL_LANDS, improve_from, lockable_lands, unlocked_names
from deckodds.model.deck import Card
from deckodds.tools.deck.advice.improve import Improvement
from deckodds.web.pages.advice import SwapsForm, SwapsPage, how_mana_is_made, spell_table
from deckodds.web.pages.fields import hidden, lines, tick
from deckodds.web.pages.long_work import awaited
from deckodds.web.pages.page import Headline
from deckodds.wording.advice import describe_gain


class ImproveForm(SwapsForm):
    unlocked = hidden("Lands that may go")
    owned = lines("Other lands that you own", 3, "4 Sulfur Falls\n2 Scalding Tarn")
    ranges = lines("The fewest and most of each land", 3, "0+ Island\n2-4 Steam Vents")
    rank_lands = tick("Also rank every land in my colours")


class ImprovePage(SwapsPage):
    name, path, title = "improve", "/deck/improve", "What to change: the mana base"
    lead = "We weigh the mana bases that you could build, and say which swaps cast your spells most often."
    form_class = ImproveForm
    of_one_deck = ("unlocked", "ranges")

    found: Improvement | None = None

    def act(self, action: str) -> None:
        super().act(action)
        verb, _, rest = action.partition(":")
        if verb in ("lock", "unlock") and rest == ALL_LANDS:
            self.state.fields["unlocked"] = ALL_LANDS if verb == "unlock" else ""
        elif verb in ("lock", "unlock"):
            others = [name for name in unlocked_names(self.state, self.read_the_list()) if name != rest]
            self.state.fields["unlocked"] = "\n".join([*others, rest] if verb == "unlock" else others)
        elif verb == "rank":
            self.state.fields["rank_lands"] = "yes"
        elif verb == "own":
            self._own(rest)

    def _own(self, land: str) -> None:
        """Ranges stand in for the lands that are owned. The ranking has done its job, and is slow to do again."""
        field, line = ("ranges", f"0+ {land}") if self.state["ranges"] else ("owned", f"4 {land}")
        if land not in self.state[field]:
            self.state.fields[field] = f"{self.state[field]}\n{line}".strip()
        self.state.fields["rank_lands"] = ""

    def search(self) -> Headline:
        self.found = found = awaited(improve_from(self.state, self.budget))
        if found is None:
            return self.working("Looking for the best mana base")
        before, after = (self.chance(figure, found.margin) for figure in (found.before, found.after))
        assumptions = self.assumptions(*how_mana_is_made(self.is_played, found.margin))
        if not found.changes:
            question = f"No swap among the lands that may change is better. You can pay on curve {before} of the time"
            return Headline("No swap", "keep these lands", question, assumptions)
        result = f"Paying on curve goes from {before} to {after}"
        changes = self.changes_in_words
        gain = describe_gain(float(found.after) - float(found.before), found.margin)
        return Headline(self.swaps, gain, f"{changes}. {result}", assumptions, result if len(changes) > 60 else "")

    def reply(self) -> Improvement:
        return self.found or finished(improve_from(self.state, self.budget))

    def elaborate(self) -> None:
        if self.found:
            self.tables["spells"] = spell_table(self.found.spells, "Your list", "With the swaps")

    def locks(self) -> list[tuple[Card, bool]]:
        """Each land that the user can lock, and whether it is unlocked."""
        if self.read is None:
            return []
        unlocked = unlocked_names(self.state, self.read)
        return [(land, land.name in unlocked) for land in lockable_lands(self.read)]
