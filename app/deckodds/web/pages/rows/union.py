"""Either combo will do, at `/union`."""

from deckodds.language.assumptions import describe_assumptions
from deckodds.language.questions.grammar import parse
from deckodds.model.condition import Question, any_of
from deckodds.schema.forms import UnfinishedError, form_fields
from deckodds.schema.links import FormRow, State, permalink
from deckodds.tools.union import HAND_FIELDS, LETTERS, Union, UnionRequest, goals_of, union
from deckodds.web.figures.charts import Chart, Series
from deckodds.web.figures.tables import Column, FigureTable, Number
from deckodds.web.forms.controls import text
from deckodds.web.forms.needs import hand_texts
from deckodds.web.forms.rows import read_deck_rows, row_names
from deckodds.web.pages.page import Headline
from deckodds.web.pages.rows.page import RowsForm, RowsPage

LOTUS_OR_VAULT = [
    FormRow("1", ["1", ""], "Black Lotus"),
    FormRow("4", ["", "1"], "Mana Vault"),
    FormRow("4", ["1", "1"], "Goblin Mutant"),
    FormRow("20", ["1", "2"], "Mountain"),
]


class UnionForm(RowsForm):
    hand_a = text("Hand A")
    hand_b = text("Hand B")
    hand_c = text("Hand C")


class UnionPage(RowsPage):
    name, path, title = "union", "/union", "Either combo will do"
    lead = "Add the chances of two hands, and you count twice the draws that hold both. Here is the sum done right."
    asks, form_class = (UnionRequest,), UnionForm
    start = State({"deck_size": "60", "upto": "9"}, LOTUS_OR_VAULT)
    fewest_hands, most_hands = 2, len(LETTERS)

    result: Union

    def square_up(self) -> None:
        """A hand that is written in words has its column too, and so its button to remove it."""
        super().square_up()
        if self.state[HAND_FIELDS[-1]] and self.hands < len(HAND_FIELDS):
            self.state.rows[0].needs.append("")
            super().square_up()

    def remove_hand(self, hand: int) -> None:
        super().remove_hand(hand)
        words = [self.state[field] for place, field in enumerate(HAND_FIELDS) if place != hand]
        self.state.fields |= dict(zip(HAND_FIELDS, [*words, ""], strict=False))

    def solve(self) -> Headline:
        _, prepared = read_deck_rows(self.state, self.budget)
        self.deck = prepared.deck
        texts = hand_texts(self.state.rows, row_names(self.state.rows), prepared)
        for hand, field in enumerate(HAND_FIELDS):
            if self.state[field]:
                with form_fields(self.state, question=field, draw="upto", turn="upto"):
                    parse(self.state[field], prepared.vocabulary)
                    prepared.pose(self.state[field])
                texts[hand] = self.state[field]
        empty = [hand for hand in range(max(2, max(texts, default=0))) if hand not in texts]
        if empty:
            message = f"Hand {chr(ord('A') + empty[0])} needs nothing yet. Fill in its column."
            raise UnfinishedError(message, f"rows.0.need.{empty[0]}")
        hands = [texts[hand] for hand in sorted(texts)]
        either = Question(any_of(*goals_of(prepared, hands)))
        self.ask_for_number(either)
        found = self.wait_for(union(prepared, hands))
        if found is None:
            return self.working(prepared.dealt_for(either), either, sorted(texts))
        self.result, answer = found
        return self.answered(answer, sorted(texts))

    def elaborate(self) -> None:
        if self.answer is None:
            return
        result = self.result
        hands = "; ".join(f"{letter} is {text}" for letter, text in zip(LETTERS, result.hands, strict=False))
        dealt = self.answer.prepared.unplayed(is_idle=True) if self.is_played else self.answer.prepared
        how = describe_assumptions(self.answer.question, dealt.deck, dealt.deal, is_simulated=False)
        assumed = f"{hands} ({how}{', as drawn' if self.is_played else ''})."
        regions = [_region_name(part.letters, result.union.letters) for part in result.regions]
        chances = [Series("Chance", [part.chance for part in result.regions])]
        self.charts["overlap"] = Chart("The overlap", "venn", "Region", "", regions, chances, assumptions=assumed)
        rows: list[list[Number | str]] = [[_term(part.letters), part.count, part.chance] for part in result.overlaps]
        rows.append([f"gives {' or '.join(result.union.letters)}", result.as_drawn.count, result.as_drawn.chance])
        columns = [Column("Draws that hold", "text"), Column("Hands", "whole"), Column("Chance")]
        self.tables["sum"] = FigureTable("The sum", columns, rows, assumptions=assumed)

    def calculator_link(self) -> str | None:
        state = self.written_out(self.linked_state())
        fields = {name: value for name, value in state.fields.items() if name not in HAND_FIELDS}
        if any(state[field] for field in HAND_FIELDS):
            return permalink(
                "/", State(fields | {"question": " or ".join(f"({text})" for text in self.result.hands)}, state.rows)
            )
        return permalink("/", State(fields, state.rows))


def _term(letters: str) -> str:
    """A line of the sum. Overlaps of two are taken off, and the others added."""
    hands = "all three" if letters == LETTERS else " and ".join(letters)
    if letters == LETTERS[0]:
        return hands
    return f"{'less' if len(letters) == 2 else 'plus'} {hands}"


def _region_name(letters: str, every_letter: str) -> str:
    """A region shares its name with a line of the sum only where the two are the same draws."""
    if letters == every_letter:
        return "all three" if letters == LETTERS else " and ".join(letters)
    if len(letters) == 1:
        return f"{letters} only"
    (left_out,) = set(every_letter) - set(letters)
    return f"{', '.join(letters)}, not {left_out}"
