"""Where lands alone fail a deck: each spell's chance on curve, each colour's sources, and one basic land swapped."""

from collections import Counter
from functools import cache

from pydantic import Field

from deckodds.budget import Budget
from deckodds.engine.mana.sources import SourceCurve, bar_for
from deckodds.model.card import Card
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck
from deckodds.model.mana import BASIC_LANDS, COLOURS
from deckodds.model.paying import pays
from deckodds.requests.schema import Chance, Reply
from deckodds.tools.deck.on_curve import Paying, Want, chances_to_pay, mean_chance, on_curve_and_late
from deckodds.tools.deck.prepared import PreparedList, WantedSpell


class Spell(Reply):
    card: str
    have: int
    commander: bool
    cost: str
    turn: int
    on_curve: Chance
    given_lands: Chance | None = Field(description="On curve, in the games with enough lands by then.")
    turn_late: Chance
    margin: float | None = Field(description="At 95%, if this row was too much to count and is simulated.")


class Colour(Reply):
    colour: str
    sources: int
    pips: int
    wants: int | None = Field(description="Sources that its most demanding spell wants, by Karsten's method.")
    wanted_by: str | None
    wanted_cost: str | None


class Swap(Reply):
    take_out: str
    put_in: str
    mean_before: Chance = Field(description="The mean chance on curve over every copy of every spell.")
    mean_after: Chance


class Mana(Reply):
    spells: list[Spell] = Field(description="Worst first.")
    uncounted: list[str] = Field(description="Spells with no known cost or one out of reach, and those left out.")
    colours: list[Colour]
    short: str | None = Field(description="The colour furthest below the sources that it wants.")
    swap: Swap | None = Field(description="One basic for the `short` colour. By lands alone with no mulligans only.")


def mana_report(prepared: PreparedList) -> Mana:
    deck, deal, budget, wanted = prepared.deck, prepared.deal, prepared.budget, prepared.spells
    chances = on_curve_and_late(prepared)
    on_curve = {spell.want: chances[spell.want] for spell in wanted}
    spells = [_spell(spell, chances[spell.want], chances[spell.cost, spell.turn + 1]) for spell in wanted]
    colours = _colour_targets(deck, wanted, deal, budget)
    lacking = [colour for colour in colours if (colour.wants or 0) > colour.sources]
    short = max(lacking, key=lambda colour: (colour.wants or 0) - colour.sources, default=None)
    is_plain = not (prepared.request.effects or deal.mulligan)
    counted = {spell.card.name for spell in wanted}
    listed = [card for card in (*deck.commanders, *deck.cards[:-1]) if card.have and (card.cost or not card.is_land)]
    return Mana(
        spells=sorted(spells, key=lambda spell: (float(spell.on_curve), spell.card)),
        uncounted=[card.name for card in listed if card.name not in counted],
        colours=colours,
        short=short and short.colour,
        swap=budget.extra(lambda: _swap(short, colours, prepared, on_curve), 0.5) if short and is_plain else None,
    )


def _spell(spell: WantedSpell, on_curve: Paying, late: Paying) -> Spell:
    return Spell(
        card=spell.card.name,
        have=spell.card.have,
        commander=spell.row is None,
        cost=str(spell.cost),
        turn=spell.turn,
        on_curve=on_curve.chance,
        given_lands=on_curve.given_lands,
        turn_late=late.chance,
        margin=on_curve.margin or late.margin,
    )


def _colour_targets(deck: Deck, spells: list[WantedSpell], deal: Deal, budget: Budget) -> list[Colour]:
    lands = deck.count(deck.of_type("Land"))

    @cache
    def wants(pips: int, turn: int) -> int:
        return SourceCurve(deck.size, lands, Deal(deal.game), pips, turn, budget).fewest(bar_for(turn)) or 0

    pips: Counter[str] = Counter()
    hardest: dict[str, tuple[int, WantedSpell]] = {}
    for spell in spells:
        for symbol, count in Counter(spell.cost.pips).items():
            pips.update(dict.fromkeys(symbol, count * spell.card.have))
            if len(symbol) == 1 and not spell.cost_varies:
                wanted = wants(count, max(count, spell.turn))
                if wanted > hardest.get(symbol, (0,))[0]:
                    hardest[symbol] = wanted, spell
    return [
        Colour(
            colour=colour,
            sources=sum(card.have for card in deck.cards if pays(card, colour)),
            pips=pips[colour],
            wants=hardest[colour][0] if colour in hardest else None,
            wanted_by=hardest[colour][1].card.name if colour in hardest else None,
            wanted_cost=str(hardest[colour][1].cost) if colour in hardest else None,
        )
        for colour in COLOURS
        if pips[colour]
    ]


def _swap(short: Colour, colours: list[Colour], prepared: PreparedList, on_curve: dict[Want, Paying]) -> Swap | None:
    """Take out a basic land of the colour that has the most to spare."""
    deck, spells = prepared.deck, prepared.spells
    spare = {colour.colour: colour.sources - (colour.wants or 0) for colour in colours}
    basics = [row for row, card in enumerate(deck.cards) if card.have and card.is_land and "Basic" in card.types]
    donors = [row for row in basics if not pays(deck.cards[row], short.colour)]
    if not donors:
        return None
    donor = max(donors, key=lambda row: spare.get(deck.cards[row].produces or "", deck.size))
    name = BASIC_LANDS[short.colour]
    basic = Card(name, 0, ("Basic", "Land", name), produces=short.colour)
    with_room = Deck((*deck.cards[:-1], basic, deck.cards[-1]), deck.commanders)
    swapped = with_room.with_counts({donor: deck.cards[donor].have - 1, len(deck.cards) - 1: 1})
    assert swapped is not None
    after = chances_to_pay(on_curve, swapped, prepared.deal, prepared.budget)
    return Swap(
        take_out=deck.cards[donor].name,
        put_in=name,
        mean_before=mean_chance(spells, on_curve),
        mean_after=mean_chance(spells, after),
    )
