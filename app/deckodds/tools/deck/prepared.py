"""A list with its game's start, and the spells that its figures are about. Every deck tool begins here."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import NamedTuple, Self

from pydantic import Field

from deckodds.budget import Budget
from deckodds.engine import jobs, playing_could_matter
from deckodds.errors import DeckoddsError
from deckodds.language.assumptions import describe_setup
from deckodds.lazy import lazy
from deckodds.model.condition import CardSet, Cast, Count, Question, Rows
from deckodds.model.deck import Card, Deck
from deckodds.model.game import GAMES, Deal, Game
from deckodds.model.mana import FREE, Cost
from deckodds.model.start import KeepBest, London
from deckodds.schema.deals import LISTS_ARE_PLAYED, MulliganRule, Opening, usual_mulligan
from deckodds.schema.decks import build_deck
from deckodds.schema.fields import QuestionText
from deckodds.schema.forms import OPENING_FIELDS
from deckodds.schema.prepared import DealtDeckRequest, PreparedDeck, dealt
from deckodds.schema.steps import is_unknown, not_counted
from deckodds.tools.deck.reading import ListRequest, ReadList, read_list

_LAST_TURN, _DEAR, _DOWN_TO = 20, 5, 5


class _UsualRule(MulliganRule):
    """The request left its rule out, so a plan keeps for its goal."""


class DeckToolRequest(Opening, ListRequest):
    effects: bool = Field(
        LISTS_ARE_PLAYED, description="Play the cards, so that ramp, draw spells and conditional lands count."
    )
    mulligan: MulliganRule | None = Field(
        None,
        description="Left out: `best` for a plan, `karsten` for Magic's other figures, and `best` in another game that "
        "redraws. Null: no mulligans.",
    )
    goal: QuestionText | None = Field(
        None, description="A question with no deadline, as in `win`. Default: found from the list."
    )

    @property
    def keeps_for_the_goal(self) -> bool:
        return isinstance(self.mulligan, _UsualRule)

    def with_mulligan_for(self, *lists: ReadList) -> Self:
        """With the rule stated. Lists that are compared share one, so they take the usual rule only if all can."""
        if "mulligan" in self.model_fields_set:
            return self
        rules = {usual_mulligan(read.deck, GAMES[read.game], self.on_play) for read in lists}
        rule = rules.pop() if len(rules) == 1 else None
        return self.model_copy(update={"mulligan": rule and _UsualRule(keep=rule.keep)})


class WantedSpell(NamedTuple):
    card: Card
    row: int | None
    """None for a commander."""
    cost: Cost
    turn: int
    cost_varies: str = ""
    """Why it is seldom cast for this cost. Blank once the user has given its cost, or a turn that can pay this one."""
    other_use: str = ""
    """How the deck uses it without casting it."""
    lacks_colour: bool = False

    @property
    def why_not_cast(self) -> str:
        return self.other_use or self.cost_varies or ("you have no source of its colour" if self.lacks_colour else "")

    @property
    def is_meant(self) -> bool:
        """To be cast for this cost. Only such a spell sets a headline, a fault or a colour's target."""
        return not self.why_not_cast

    @property
    def want(self) -> tuple[Cost, int]:
        return self.cost, self.turn

    @property
    def cast(self) -> Cast:
        """Paying for it on its turn, whether or not it is drawn."""
        named = CardSet(0 if self.row is None else 1 << self.row, self.card.name)
        return Cast(self.cost, named, self.turn, if_held=self.row is not None)


@dataclass(frozen=True)
class PreparedList:
    """A list's prepared deck, with the spells that its figures are about."""

    request: DeckToolRequest
    read: ReadList
    deck: Deck
    budget: Budget

    @lazy
    def dealt(self) -> PreparedDeck:
        """With its cards not played. It refuses a way to start that cannot work for this list."""
        read, opening = self.read, {name: getattr(self.request, name) for name in OPENING_FIELDS}
        request = DealtDeckRequest(decklist=self.request.decklist, effects=self.request.effects, **opening)
        steps = {name: fix.does_field for name, fix in read.corrections.items() if fix.does_field}
        deal, vocabulary = dealt(request, read.game, self.deck, self.budget)
        return PreparedDeck(
            request, read.stated, read.commanders, read.game, self.deck, deal, vocabulary, self.budget, steps
        )

    @property
    def deal(self) -> Deal:
        """For lands alone."""
        return self.dealt.deal

    @lazy
    def played_deck(self) -> Deck:
        return self.dealt.played().deck

    @lazy
    def played_deal(self) -> Deal:
        return replace(self.deal, effects=True)

    @property
    def plan_deal(self) -> Deal:
        return self.for_the_goal(self.played_deal) if self.request.keeps_for_the_goal else self.played_deal

    def for_the_goal(self, deal: Deal) -> Deal:
        return replace(deal, start=London(KeepBest(), min(_DOWN_TO, deal.hand_size), deal.game.free_mulligan))

    @property
    def can_be_played(self) -> bool:
        return self.request.effects and self.game.is_magic and self.deck.size >= self.game.hand_size

    @property
    def game(self) -> Game:
        return GAMES[self.read.game]

    @lazy
    def key(self) -> Hashable:
        """For remembering what was worked out from it."""
        request = self.request.model_dump_json(include=set(DeckToolRequest.model_fields))
        return sha256(request.encode()).digest(), self.request.keeps_for_the_goal, self.read.card_data

    @property
    def unknown(self) -> list[str]:
        return [card.name for card in self.deck.every_row if card.have and is_unknown(card)]

    @lazy
    def spells(self) -> list[WantedSpell]:
        """Commanders first. Those that the user left out, or that have no cost within reach, are not here."""
        last_turn = min(_LAST_TURN, self.deck.size - self.deal.seen_by(1))
        rows = [*((None, card) for card in self.deck.commanders), *enumerate(self.deck.cards[:-1])]
        deck = self._with_steps or self.deck
        colours, cheated, found = jobs.colours_made(deck) | {"S"}, jobs.cheats(deck)[1], []
        fetched = jobs.fetched_into_play(deck)
        for row, card in rows:
            fix = self.read.corrected(card.name)
            if card.have and card.cost and not fix.ignore:
                is_settled = fix.cost_field or (fix.turn and fix.turn >= card.cost.mana_value)
                spell = WantedSpell(card, row, card.cost, fix.turn or max(1, card.cost.mana_value))
                if not is_settled:
                    lacks = row is not None and any(colours.isdisjoint(pip) for pip in card.cost.pips)
                    use = "" if row is None else _other_use(deck.cards[row], 1 << row, cheated, fetched, lacks)
                    spell = spell._replace(cost_varies=card.cost_varies, other_use=use, lacks_colour=lacks)
                found.append(spell)
        return [spell for spell in found if spell.turn <= last_turn]

    def is_wanted_on_curve(self, spell: WantedSpell) -> bool:
        """A spell with a land on its back is mostly played as that, and a Commander deck's one-drops mostly wait."""
        waits = spell.turn == 1 and spell.row is not None and self.read.game != "magic"
        return spell.is_meant and not (spell.card.is_land or waits)

    @property
    def without_figures(self) -> list[Card]:
        """The spells that are not among `spells`."""
        counted, deck = {spell.card.name for spell in self.spells}, self.deck
        listed = [
            card for card in (*deck.commanders, *deck.cards[:-1]) if card.have and (card.cost or not card.is_land)
        ]
        return [card for card in listed if card.name not in counted]

    @lazy
    def _with_steps(self) -> Deck | None:
        """Figures by lands alone do without steps that cannot be read."""
        try:
            return self.played_deck
        except DeckoddsError as error:
            if error.code == "busy":
                raise
            return None

    @property
    def assumptions(self) -> str:
        return describe_setup(self.deck, self.deal)

    @property
    def plan_assumptions(self) -> str:
        return describe_setup(self.deck, self.plan_deal).replace("best for the question", "best for the goal")

    @property
    def playing_could_change(self) -> bool:
        """Whether the cards are not played, and playing them may change what can be paid for or drawn."""
        if self.request.effects:
            return False
        if (deck := self._with_steps) is None:
            return True
        probe = Cast(FREE) if self.game.is_magic else Count(CardSet(1, ""))
        return playing_could_matter(Question(probe), deck, Deal(self.game, effects=True))

    def not_counted(self, question: Question | None = None) -> list[str]:
        """For figures that come of playing the cards."""
        return not_counted(self.deck, question, self.game.is_magic)

    def with_rows(self, stated: Sequence[Card], size: int | None = None) -> "PreparedList":
        """For other cards, or other numbers of them. `read` still holds the list as it was."""
        return replace(self, deck=build_deck(stated, self.read.commanders, size, self.game, self.budget))

    def with_list(self, decklist: str, **fields: object) -> "PreparedList":
        return prepare_list(
            self.request.model_copy(update={"decklist": decklist, "game": self.read.game, **fields}), self.budget
        )

    def check_is_magic(self, what: str) -> None:
        if not self.game.is_magic:
            message = f"{what} is for Magic, and this is read as a {self.game.title} list."
            raise DeckoddsError("bad_input", f"{message} If that is wrong, choose its game.", "game")


def _other_use(card: Card, own: Rows, cheated: Rows, fetched: Rows, lacks_colour: bool) -> str:
    is_out_of_reach = lacks_colour or (card.mana_value or 0) >= _DEAR
    if is_out_of_reach and any(way.cycles for way in card.ways):
        return "it is cycled"
    if is_out_of_reach and jobs.works_from_the_graveyard(card):
        return "it is discarded"
    return "it is put into play" if own & cheated or (is_out_of_reach and own & fetched) else ""


def prepare_list(request: DeckToolRequest, budget: Budget) -> PreparedList:
    read = read_list(request, budget)
    return PreparedList(request.with_mulligan_for(read), read, read.deck, budget)
