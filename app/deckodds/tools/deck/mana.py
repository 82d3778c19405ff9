"""Where a deck's mana fails: each spell's chance on curve, each colour's sources, and one basic land swapped."""

from collections import Counter
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from pydantic import Field

from deckodds.budget import Budget
from deckodds.engine.counting.counter import Counting
from deckodds.engine.mana.mana_base import ManaBase
from deckodds.engine.mana.sources import SourceCurve, bar_for
from deckodds.model.card import Card
from deckodds.model.card_set import CardSet
from deckodds.model.condition import Cast, Count, Deadline, Question
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck
from deckodds.model.mana import COLOURS, Cost
from deckodds.model.paying import pays
from deckodds.requests.schema import Chance, Reply, marked

_BASICS = dict(zip(COLOURS, ("Plains", "Island", "Swamp", "Mountain", "Forest", "Wastes"), strict=True))
_LAST_TURN = 20
_CHANGES_SHOWN = 3


class Spell(Reply):
    card: str
    have: int
    commander: bool
    cost: str
    turn: int
    on_curve: Chance
    given_lands: Chance | None = Field(description="On curve, in the games with enough lands by then.")
    turn_late: Chance
    without_mulligans: bool = Field(
        description="The mulligan rule was too much work for this cost, and is not counted."
    )


class Colour(Reply):
    colour: str
    sources: int
    pips: int
    wants: int | None = Field(description="Sources that its most demanding spell wants, by Karsten's method.")
    wanted_by: str | None
    wanted_cost: str | None


class Change(Reply):
    card: str
    before: Chance
    after: Chance


class Swap(Reply):
    """Counted without mulligans."""

    take_out: str
    put_in: str
    mean_before: Chance = Field(description="The mean chance on curve over every copy of every spell.")
    mean_after: Chance
    gains: list[Change]
    losses: list[Change]


class Mana(Reply):
    spells: list[Spell] = Field(description="Worst first.")
    uncounted: list[str] = Field(description="Spells with no known cost, or one out of reach.")
    colours: list[Colour]
    short: str | None = Field(description="The colour furthest below the sources that it wants.")
    swap: Swap | None
    hardest_colours: str | None = Field(description="The spell that fails most often in spite of enough lands.")


class _Odds(NamedTuple):
    on_curve: Fraction
    given_lands: Fraction | None
    turn_late: Fraction


def _turn(cost: Cost) -> int:
    return max(1, cost.mana_value)


def _lands_needed(cost: Cost) -> int:
    return cost.generic + len(cost.pips) + len(cost.twobrids)


def mana_report(deck: Deck, deal: Deal, budget: Budget) -> Mana:
    listed = [card for card in (*deck.commanders, *deck.cards[:-1]) if card.have and (card.cost or not card.is_land)]
    last_turn = min(_LAST_TURN, deck.size - deal.seen_by(1))
    priced = [(card, card.cost) for card in listed if card.cost and _turn(card.cost) <= last_turn]
    costs = sorted(
        {cost for _, cost in priced},
        key=lambda cost: (len(set(cost.pips + cost.twobrids)), cost.mana_value, cost.symbols),
    )
    plain = deal.without_mulligans()
    colours = _colours(deck, priced, deal, budget)
    short = max(
        (c for c in colours if (c.wants or 0) > c.sources), key=lambda c: (c.wants or 0) - c.sources, default=None
    )
    if short:
        # A row with no copies, so that the swapped deck has the same rows and shares the work.
        basic = Card(_BASICS[short.colour], 0, ("Basic", "Land", _BASICS[short.colour]), produces=short.colour)
        deck_with_room = Deck((*deck.cards[:-1], basic, deck.cards[-1]), deck.commanders)
    else:
        deck_with_room = deck
    base = ManaBase(deck_with_room, plain, max(map(_turn, costs), default=0) + 1, budget)
    found = {cost: budget.extra(partial(_odds, cost, deck, plain, base, budget), 0.5) for cost in costs}
    odds = {cost: figures for cost, figures in found.items() if figures}
    counted = [(card, cost) for card, cost in priced if cost in odds]
    swap = short and budget.extra(
        lambda: _swap(short, colours, counted, odds, deck_with_room, plain, base, budget), 0.3
    )
    ruled = (
        {cost: budget.extra(partial(_odds, cost, deck, deal, None, budget), 0.6) for cost in odds}
        if deal.mulligan
        else odds
    )
    spells = []
    for card, cost in counted:
        on_curve, given_lands, late = ruled[cost] or odds[cost]
        spells.append(
            Spell(
                card=card.name,
                have=card.have,
                commander=any(card is commander for commander in deck.commanders),
                cost=str(cost),
                turn=_turn(cost),
                on_curve=marked(on_curve, deal),
                given_lands=None if given_lands is None else marked(given_lands, deal),
                turn_late=marked(late, deal),
                without_mulligans=ruled[cost] is None,
            )
        )
    hardest = min(
        (spell for spell in spells if spell.given_lands not in (None, 1)),
        key=lambda s: s.given_lands or 0,
        default=None,
    )
    return Mana(
        hardest_colours=hardest.card if hardest else None,
        spells=sorted(spells, key=lambda spell: (float(spell.on_curve), spell.card)),
        uncounted=[card.name for card in listed if card.cost not in odds],
        colours=colours,
        short=short and short.colour,
        swap=swap,
    )


def _on_curve(cost: Cost, turn: int, deck: Deck, deal: Deal, base: ManaBase | None, budget: Budget) -> Fraction:
    if base and not cost.twobrids:
        return base.chance_to_pay(cost, turn)
    return Counting(Question(Cast(cost, turn=turn)), deck, deal, budget).tally.chance or Fraction(0)


def _odds(cost: Cost, deck: Deck, deal: Deal, base: ManaBase | None, budget: Budget) -> _Odds:
    turn, lands = _turn(cost), _lands_needed(cost)
    if base:
        paid, enough = _on_curve(cost, turn, deck, deal, base, budget), base.chance_of_lands(lands, turn)
    else:
        # Paying implies enough lands, so one calculation gives both figures, with the same cards bottomed.
        given = Count(CardSet(deck.of_type("Land"), "Land"), lands, deadline=Deadline("turn", turn))
        tally = Counting(Question(Cast(cost, turn=turn), given), deck, deal, budget).tally
        paid, enough = Fraction(tally.favourable), Fraction(tally.possible)
    return _Odds(paid, paid / enough if enough else None, _on_curve(cost, turn + 1, deck, deal, base, budget))


def _colours(deck: Deck, priced: list[tuple[Card, Cost]], deal: Deal, budget: Budget) -> list[Colour]:
    lands = deck.count(deck.of_type("Land"))

    @cache
    def wants(pips: int, mana_value: int) -> int:
        return SourceCurve(deck.size, lands, Deal(deal.game), pips, mana_value, budget).fewest(bar_for(mana_value)) or 0

    pips: Counter[str] = Counter()
    hardest: dict[str, tuple[int, Card]] = {}
    for card, cost in priced:
        for symbol, count in Counter(cost.pips).items():
            pips.update(dict.fromkeys(symbol, count * card.have))
            if len(symbol) == 1 and (wanted := wants(count, cost.mana_value)) > hardest.get(symbol, (0,))[0]:
                hardest[symbol] = wanted, card
    return [
        Colour(
            colour=colour,
            sources=sum(card.have for card in deck.cards if pays(card, colour)),
            pips=pips[colour],
            wants=hardest[colour][0] if colour in hardest else None,
            wanted_by=hardest[colour][1].name if colour in hardest else None,
            wanted_cost=str(hardest[colour][1].cost) if colour in hardest else None,
        )
        for colour in COLOURS
        if pips[colour]
    ]


def _swap(
    short: Colour,
    colours: list[Colour],
    spells: list[tuple[Card, Cost]],
    odds: dict[Cost, _Odds],
    deck: Deck,
    deal: Deal,
    base: ManaBase,
    budget: Budget,
) -> Swap | None:
    """Take out a basic land of the colour that has the most to spare. The deck's last row but `other` comes in."""
    spare = {colour.colour: colour.sources - (colour.wants or 0) for colour in colours}
    basics = [row for row, card in enumerate(deck.cards) if card.have and card.is_land and "Basic" in card.types]
    donors = [row for row in basics if not pays(deck.cards[row], short.colour)]
    if not donors or not spells:
        return None
    donor = max(donors, key=lambda row: spare.get(deck.cards[row].produces or "", deck.size))
    swapped = deck.with_counts({donor: deck.cards[donor].have - 1, len(deck.cards) - 2: 1})
    assert swapped is not None
    base = base.with_counts(swapped)
    after = {cost: _on_curve(cost, _turn(cost), swapped, deal, base, budget) for cost in odds}
    ranked = sorted(spells, key=lambda spell: float(odds[spell[1]].on_curve) - float(after[spell[1]]))
    changes = [
        Change(card=c.name, before=marked(odds[cost].on_curve, deal), after=marked(after[cost], deal))
        for c, cost in ranked
    ]
    copies: Counter[Cost] = Counter()
    for card, cost in spells:
        copies[cost] += card.have
    return Swap(
        take_out=deck.cards[donor].name,
        put_in=deck.cards[-2].name,
        mean_before=marked(
            sum((odds[cost].on_curve * n for cost, n in copies.items()), Fraction(0)) / copies.total(), deal
        ),
        mean_after=marked(sum((after[cost] * n for cost, n in copies.items()), Fraction(0)) / copies.total(), deal),
        gains=[change for change in changes[:_CHANGES_SHOWN] if change.after > change.before],
        losses=[change for change in changes[::-1][:_CHANGES_SHOWN] if change.after < change.before],
    )
