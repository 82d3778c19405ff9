"""What each play is good for, boiled down for the rules of thumb."""

from collections.abc import Callable, Sequence

from deckodds.engine.play.plays import Play, all_cards, plays_of, plays_to_enter
from deckodds.engine.play.simulator.rules import GENERIC, SNOW, SYMBOLS, Gain
from deckodds.model import steps
from deckodds.model.card_set import Rows, members
from deckodds.model.deck import Deck
from deckodds.model.game import Game

_A_SEARCH_DIGS = 8
_USUAL_COUNT = 2
"""For mana that is made once for each card of a set."""


def symbol_bits(symbols: str) -> int:
    return sum(1 << SYMBOLS.index(symbol) for symbol in set(symbols))


def mana_bits(colours: str, is_snow: bool = False) -> int:
    return symbol_bits(colours) | GENERIC | (SNOW if is_snow else 0)


def _colours_of(choices: steps.ManaChoices) -> int:
    return symbol_bits("".join(colours for bundle in choices for colours in bundle))


def _net_mana(tap: steps.TapsFor) -> int:
    return max(map(len, tap.mana)) * (_USUAL_COUNT if tap.per else 1) - (tap.paying.mana_value if tap.paying else 0)


def tapping_gain(taps: Sequence[steps.TapsFor]) -> tuple[int, int]:
    """The mana that a card in play makes in a turn, and the colours that it can be relied on for."""
    most = colours = 0
    sure = [tap for tap in taps if not (tap.needs or tap.only_for) and _net_mana(tap) > 0]
    for tap in taps:
        most = max(most, min(_net_mana(tap), 1) if tap.needs and len(taps) > 1 else _net_mana(tap))
    for tap in sure or taps:
        colours |= _colours_of(tap.mana)
    return most, colours


class Gains:
    def __init__(self, deck: Deck, game: Game, asked: Rows, set_of: Callable[[Rows], int]) -> None:
        self._cards, self._game, self._asked, self._set_of = all_cards(deck), game, asked, set_of
        self._present = sum(1 << row for row, card in enumerate(deck.cards) if card.have)
        self._found: dict[Rows, Gain] = {}
        self._mana_makers = sum(1 << row for row in members(self._present) if self._makes_mana(row))

    def of(self, play: Play) -> Gain:
        """With what paying for it later gives, if it is good for nothing else."""
        way = play.way
        mana, colours = tapping_gain(way.taps)
        gain = Gain(mana, 0 if way.enters_tapped or play.must_wait else mana, colours)
        gain = self.after((way.extra_cost,) * (way.extra_cost is not None) + way.effects, gain)
        later = self.after(way.each_turn + way.triggered, Gain())
        gain = gain._replace(
            mana=gain.mana + later.mana + (later.at_once if not later.mana else 0),
            digs=gain.digs + later.digs,
            colours=gain.colours | later.colours,
            land_drops=gain.land_drops + later.land_drops,
        )
        if way.pay is None or way.taps:
            return gain
        paid = self.after(way.once_paid, gain)
        at_once = gain.at_once if way.enters_tapped else max(gain.at_once, paid.at_once - way.pay.mana_value)
        return paid._replace(at_once=at_once, shuffles=gain.shuffles)

    def after(self, effects: Sequence[steps.Effect | None], gain: Gain) -> Gain:
        for effect in effects:
            gain = self._after_one(effect, gain)
        return gain

    def _after_one(self, effect: steps.Effect | None, gain: Gain) -> Gain:
        match effect:
            case steps.AddMana(mana):
                at_once = gain.at_once + max(map(len, mana))
                return gain._replace(at_once=at_once, colours=gain.colours | _colours_of(mana))
            case steps.MakeTreasure(count):
                return gain._replace(
                    mana=gain.mana + count, at_once=gain.at_once + count, colours=gain.colours | symbol_bits("WUBRG")
                )
            case steps.Draw(cards) | steps.Scry(cards) | steps.Reorder(cards) | steps.Look(cards):
                return gain._replace(digs=gain.digs + cards)
            case steps.DrawUntil(hand_size):
                return gain._replace(digs=gain.digs + (hand_size + 1) // 2)
            case steps.Search():
                return self._after_search(effect, gain._replace(shuffles=True))
            case steps.ExtraLand():
                return gain._replace(land_drops=gain.land_drops + 1)
            case steps.PutIntoPlay(among) if among.rows & self._mana_makers:
                return gain._replace(land_drops=gain.land_drops + 1)
            case steps.Sacrifice() | steps.ReturnToHand():
                cards = effect.cards if isinstance(effect, steps.Sacrifice) else 1
                lost = cards if effect.among.rows & self._mana_makers else 0
                return gain._replace(mana=gain.mana - lost, gives_up=gain.gives_up + cards)
            case steps.NoMoreDraws():
                return gain._replace(locks_draws=True)
            case steps.PutBack():
                return gain._replace(puts_back=True)
            case steps.DiscardHand() | steps.ShuffleHand():
                return gain._replace(loses_hand=True)
        return gain

    def _after_search(self, search: steps.Search, gain: Gain) -> Gain:
        rows = search.among.rows & self._present
        if not rows:
            return gain
        if search.to == "graveyard":
            return gain._replace(digs=max(gain.digs, 1), finds=self._set_of(search.among.rows))
        if search.to in ("play", "play tapped"):
            found = self._best_source(rows)
            gain = gain._replace(
                mana=gain.mana + found.mana,
                at_once=gain.at_once + (found.at_once if search.to == "play" else 0),
                colours=gain.colours | found.colours,
                finds_digger=found.finds_digger,
            )
            if not rows & self._asked:
                return gain
        return gain._replace(
            digs=gain.digs + _A_SEARCH_DIGS,
            finds=self._set_of(search.among.rows),
            finds_asked=gain.finds_asked or bool(rows & self._asked),
            finds_mana=gain.finds_mana or bool(rows & self._mana_makers),
            to_top=search.to == "top",
        )

    def _makes_mana(self, row: int) -> bool:
        card = self._cards[row]
        plays = plays_of(card, self._game)
        ramps = (steps.AddMana, steps.MakeTreasure)
        return card.is_land or any(
            play.way.taps or any(isinstance(effect, ramps) for effect in play.way.effects) for play in plays
        )

    def _best_source(self, rows: Rows) -> Gain:
        if rows not in self._found:
            mana = at_once = colours = 0
            digs = False
            for row in members(rows):
                for play in plays_to_enter(self._cards[row], self._game):
                    digs |= any(isinstance(effect, steps.Scry | steps.Draw) for effect in play.way.effects)
                    made, own = tapping_gain(play.way.taps)
                    mana, colours = max(mana, min(made, 1)), colours | own
                    at_once = max(at_once, 0 if play.way.enters_tapped or play.must_wait else min(made, 1))
            self._found[rows] = Gain(mana, at_once, colours, finds_digger=digs)
        return self._found[rows]
