"""Where lands alone fail a deck: each spell's chance on curve, each colour's sources, and one basic land swapped."""

from collections import Counter
from functools import cache

from pydantic import Field

from deckodds.engine import SourceCurve, bar_for, finished
from deckodds.model.deck import pays
from deckodds.model.game import Deal
from deckodds.model.mana import COLOURS
from deckodds.schema.fields import Chance, Reply
from deckodds.tools.deck.advice.candidates import basics_of, choices
from deckodds.tools.deck.advice.exact_base import best_by_lands, mean_with
from deckodds.tools.deck.by_lands.on_curve import Paying, on_curve_and_late
from deckodds.tools.deck.prepared import PreparedList, WantedSpell

_STEPS_FOR_A_SWAP = 300_000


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
    swap: Swap | None = Field(description="The best swap of one basic. By lands alone with no mulligans only.")


def mana_report(prepared: PreparedList) -> Mana:
    deal, budget, wanted = prepared.deal, prepared.budget, prepared.spells
    chances = on_curve_and_late(prepared)
    spells = [_spell(spell, chances[spell.want], chances[spell.cost, spell.turn + 1]) for spell in wanted]
    colours = colour_targets(prepared)
    lacking = [colour for colour in colours if (colour.wants or 0) > colour.sources]
    short = max(lacking, key=lambda colour: (colour.wants or 0) - colour.sources, default=None)
    is_plain = not (prepared.request.effects or deal.mulligan)
    return Mana(
        spells=sorted(spells, key=lambda spell: (float(spell.on_curve), spell.card)),
        uncounted=[card.name for card in prepared.without_figures],
        colours=colours,
        short=short and short.colour,
        swap=budget.extra(lambda: _swap(prepared), 0.5) if is_plain else None,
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


def colour_targets(prepared: PreparedList) -> list[Colour]:
    deck, spells, deal, budget = prepared.deck, prepared.spells, prepared.deal, prepared.budget
    lands = deck.count(deck.of_type("Land"))

    @cache
    def wants(pips: int, turn: int) -> int:
        return SourceCurve(deck.size, lands, Deal(deal.game), pips, turn, budget).fewest(bar_for(turn)) or 0

    pips: Counter[str] = Counter()
    hardest: dict[str, tuple[int, WantedSpell]] = {}
    for spell in spells:
        for symbol, count in Counter(spell.cost.pips).items():
            pips.update(dict.fromkeys(symbol, count * spell.card.have))
            if len(symbol) == 1 and spell.is_meant:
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


def _swap(prepared: PreparedList) -> Swap | None:
    """The best mana base that is one swap of basics away."""
    basics = choices(prepared, basics_of(prepared), only_lands=True)
    if len(basics.rows) < 2 or not (sum(basics.now) and prepared.spells):
        return None
    best = finished(best_by_lands(basics, 1, prepared.deal, _STEPS_FOR_A_SWAP)).leaders[0]
    if best == basics.now:
        return None
    put_in, take_out = basics.changes_to(best)
    before, after = (mean_with(basics, counts, prepared.deal) for counts in (basics.now, best))
    return Swap(take_out=take_out, put_in=put_in, mean_before=before, mean_after=after)
