"""The report on a decklist."""

import random
from collections import Counter
from dataclasses import dataclass

from pydantic import Field

from deckodds.budget import Budget
from deckodds.engine import LongWork, as_part, first_hand
from deckodds.errors import DeckoddsError
from deckodds.language.assumptions import describe_opening, describe_seat
from deckodds.lazy import lazy
from deckodds.model.deck import Card
from deckodds.model.game import Deal
from deckodds.schema.deals import HandOptions
from deckodds.schema.fields import NotCounted, Seed, Setup, example
from deckodds.tools.deck.by_lands.mana import Mana, mana_report
from deckodds.tools.deck.links import link_for
from deckodds.tools.deck.other_games.first_questions import FirstQuestions, first_questions
from deckodds.tools.deck.plan.plan import PlanReply, find_plan
from deckodds.tools.deck.play import Play, play_report
from deckodds.tools.deck.prepared import DeckToolRequest, PreparedList, prepare_list
from deckodds.tools.deck.reading import ListReply, ReadList

_GROUPS = ("Creature", "Planeswalker", "Battle", "Instant", "Sorcery", "Artifact", "Enchantment", "Land")
_GROUPS_OF_POKEMON = ("Pokémon", "Trainer", "Energy")
_GROUPS_OF_UNITS = ("Monster", "Minion", "Character")
_GROUPS_OF_OTHER_CARDS = ("Spell", "Trap", "Weapon", "Action", "Event", "Item", "Location", "Stage", "Other")
_TOP_OF_CURVE = 7
_SAMPLE_HANDS = 2


class ReportRequest(HandOptions, DeckToolRequest):
    model_config = example(decklist="4 Counterspell\n32 Shock\n12 Island\n12 Mountain")

    deal: Seed = Field(0, description="Change it for other sample hands.")


class ReportReply(ListReply):
    curve: list[int] = Field(description=f"Spells by mana value from 0; the last is {_TOP_OF_CURVE} or more.")
    plan: PlanReply | None = Field(description="For Magic, unless `effects` is false or the list suggests no goal.")
    mana: Mana | None = Field(description="Null for other games than Magic.")
    play: Play | None = Field(description="For Magic, unless `effects` is false.")
    first_questions: FirstQuestions | None = Field(description="For other games than Magic.")
    sample_hands: list[list[str]]
    not_counted: NotCounted
    setup: Setup
    permalink: str | None = None


@dataclass(frozen=True)
class Report:
    request: ReportRequest
    prepared: PreparedList
    deal: Deal | None
    first_questions: FirstQuestions | None
    sample_hands: list[list[Card]]

    @property
    def read(self) -> ReadList:
        return self.prepared.read

    @property
    def is_magic(self) -> bool:
        return self.prepared.game.is_magic

    @lazy
    def mana(self) -> Mana | None:
        """Worked out only when it is asked for, since the page does without it when the cards are played."""
        return mana_report(self.prepared) if self.is_magic else None

    @property
    def is_played(self) -> bool:
        return self.prepared.can_be_played

    @property
    def not_counted(self) -> list[str]:
        return self.prepared.not_counted() if self.is_played else []

    @property
    def assumptions(self) -> str:
        game = self.prepared.game
        seat = Deal.usual(game, self.read.deck, self.request.on_play)
        parts = [f"{self.read.deck.size}-card {game.title} deck", describe_seat(seat)]
        if self.deal or game.redraw != "none" or seat.own_starts:
            parts.append(describe_opening(self.deal or seat))
        return ", ".join(parts)

    @property
    def groups(self) -> dict[str, list[Card]]:
        """A card with a land face is listed with its spell's type."""
        names = (*_GROUPS, *_GROUPS_OF_POKEMON, *_GROUPS_OF_UNITS, *_GROUPS_OF_OTHER_CARDS)
        groups: dict[str, list[Card]] = {name: [] for name in names}
        for card in sorted(self.read.deck.cards, key=lambda card: (card.mana_value or 0, card.name)):
            kinds = ("Land",) if card.is_land and not card.cost else card.types
            if card.have:
                groups[next((name for name in groups if name in kinds), "Other")].append(card)
        return {name: cards for name, cards in groups.items() if cards}

    @property
    def curve(self) -> list[int]:
        spells: Counter[int] = Counter()
        for card in self.read.deck.cards:
            if card.mana_value is not None and (card.cost or not card.is_land):
                spells[min(card.mana_value, _TOP_OF_CURVE)] += card.have
        return [spells[value] for value in range(_TOP_OF_CURVE + 1)]

    def reply(self, link: str | None) -> LongWork[ReportReply]:
        mana, plan, verdict, play = self.mana, None, None, None
        if self.is_played:
            plan = yield from as_part(find_plan(self.prepared), 0, 0.6)
            if plan and self.request.hand:
                verdict = yield from as_part(plan.judge(self.request.hand, self.request.taken), 0.6, 0.6)
            play = yield from as_part(play_report(self.prepared), 0.6, 1)
        hands = [[card.name for card in hand] for hand in self.sample_hands]
        return ReportReply(
            **dict(self.read.reply()),
            curve=self.curve,
            plan=plan and plan.reply(verdict),
            mana=mana,
            play=play,
            first_questions=self.first_questions,
            sample_hands=hands,
            not_counted=self.not_counted,
            setup=self.assumptions,
            permalink=link,
        )


def report_reply(request: ReportRequest, budget: Budget) -> LongWork[ReportReply]:
    """A decklist's plan, and its chance to cast each spell."""
    found = report(request, budget)
    link = link_for("/deck", found.prepared, request.hand, deal=str(request.deal or ""), taken=str(request.taken or ""))
    return (yield from found.reply(link))


def report(request: ReportRequest, budget: Budget) -> Report:
    prepared = prepare_list(request, budget)
    request = request.with_mulligan_for(prepared.read)
    deck, game = prepared.deck, prepared.game
    deal = prepared.deal if game.is_magic or request.mulligan or request.smoother else None
    generator = random.Random(request.deal)
    hands = [first_hand(deck, deal or Deal.usual(game, deck, request.on_play), generator) for _ in range(_SAMPLE_HANDS)]
    if request.effects and game.is_magic:
        # Steps that cannot be read are refused now, though the games are played later.
        _ = prepared.played_deck
    elif asked := next((field for field in ("goal", "hand") if getattr(request, field)), None):
        message = f"A {asked} is for a Magic list whose cards are played. Play them, or leave it out."
        raise DeckoddsError("bad_input", message, asked)
    first = None if game.is_magic else first_questions(prepared)
    return Report(request, prepared, deal, first, [hand for hand in hands if hand])
