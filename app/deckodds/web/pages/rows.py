"""The have / need / card rows that the calculator and the union page share."""

from collections.abc import Collection
from typing import ClassVar

from deckodds import limits
from deckodds.budget import Budget
from deckodds.forms.links import permalink
from deckodds.forms.state import FormRow, State
from deckodds.model.card import Card
from deckodds.model.deck import OTHER, Deck
from deckodds.model.names import fold
from deckodds.query.words import listed
from deckodds.tools.answer import Answer
from deckodds.web.pages.page import Headline, Page
from deckodds.wording.figures import one_in

LOTUS_OR_VAULT = [
    FormRow("1", ["1", ""], "Black Lotus"),
    FormRow("4", ["", "1"], "Mana Vault"),
    FormRow("4", ["1", "1"], "Goblin Mutant"),
    FormRow("20", ["1", "2"], "Mountain"),
]


class RowsPage(Page):
    """The state's last row is always `other`, and every row has a need for each hand."""

    fewest_hands: ClassVar[int] = 1
    most_hands: ClassVar[int] = limits.HANDS

    def __init__(self, state: State | None, budget: Budget) -> None:
        super().__init__(state, budget)
        self.deck: Deck | None = None
        self._square_up()

    def _square_up(self) -> None:
        rows = self.state.rows
        if not rows or rows[-1] != FormRow(needs=rows[-1].needs, card=OTHER, drawn=rows[-1].drawn, gone=rows[-1].gone):
            rows.append(FormRow(card=OTHER))
        if len(rows) == 1:
            rows.insert(0, FormRow())
        self.hands = max(self.fewest_hands, *(len(line.needs) for line in rows))
        for line in rows:
            line.needs = line.needs + [""] * (self.hands - len(line.needs))

    def act(self, action: str) -> None:
        rows = self.state.rows
        verb, _, number = action.partition(":")
        index = int(number) if number.isdecimal() and len(number) < 6 else len(rows) + self.hands
        if verb == "add_row" and len(rows) <= limits.ROWS:
            rows.insert(-1, FormRow())
            self.focus = f"rows.{len(rows) - 2}.have"
        elif verb == "remove_row" and index < len(rows) - 1:
            del rows[index]
            self.focus = "add-row"
        elif verb == "add_hand" and self.hands < self.most_hands:
            rows[0].needs.append("")
            self.focus = f"rows.0.need.{self.hands}"
        elif verb == "remove_hand" and index < self.hands and self.hands > self.fewest_hands:
            for line in rows:
                del line.needs[index]
            self.focus = "add-hand"
        elif verb == "clear":
            self.state = State(
                {name: self.state[name] for name in ("deck_size", "game")}, [FormRow(), FormRow(), FormRow()]
            )
            self.focus = "rows.0.have"
        self._square_up()

    def linked_state(self) -> State:
        state, other = self.state, self.state.rows[-1]
        return State(
            state.fields, state.rows if any((*other.needs, other.drawn, other.gone)) else state.rows[:-1], state.hand
        )

    def make_link(self) -> str | None:
        return permalink(self.path, self.linked_state())

    @property
    def is_blank(self) -> bool:
        """A form with nothing in it yet is not at fault."""
        return not any(line.have or any(line.needs) for line in self.state.rows)

    def known_cards(self) -> list[Card | None]:
        """For each row with copies, the card as the deck has it, with what the index added."""
        by_name = {fold(card.name): card for card in self.deck.cards} if self.deck else {}
        return [by_name.get(fold(line.card)) if line.have else None for line in self.state.rows]

    @staticmethod
    def has_more(line: FormRow) -> bool:
        return line != FormRow(line.have, line.needs, line.card, basic=line.basic)

    @staticmethod
    def row_summary(line: FormRow, card: Card | None) -> str:
        """What a row's folded fields hold, so that nothing in force is out of sight."""
        facts = [
            line.tutor and "stands in for any piece",
            line.by_turn and f"by turn {line.by_turn}",
            line.zone and f"in {line.zone}",
            line.drawn and f"{line.drawn} drawn",
            line.gone and f"{line.gone} gone",
            ", ".join(card.types) if card else line.types,
            card and card.is_land and card.produces and f"makes {card.produces}",
            card and card.tapped and "tapped",
        ]
        return " · ".join([fact for fact in facts if fact])

    def words(self) -> list[str]:
        """The names and types to offer as the user types."""
        cards = (*self.deck.cards, *self.deck.commanders) if self.deck else ()
        return list(dict.fromkeys([kind for card in cards for kind in card.types] + [card.name for card in cards]))


def headline_of(answer: Answer, hands: Collection[int]) -> Headline:
    small = one_in(answer.chance) if answer.margin is None else f"simulated, ± {answer.margin * 100:.2f} points"
    letters = listed([chr(ord("A") + hand) for hand in hands], "or")
    brief = f"Hand {letters} {answer.when}" if len(hands) > 1 and answer.goal.endswith(answer.when) else ""
    return Headline(answer.percent, small, answer.goal[0].upper() + answer.goal[1:], answer.assumptions, brief)
