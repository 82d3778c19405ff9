"""Dead-code elimination for cards: a deck with only the abilities that could change one question's answer.

It is a fixed point. An ability is kept if it changes something that is read, and what it reads is then read too. So a
question about mana plays no combat, and best play can take on a deck whose cards also attack.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.engine.cards.harmless import could_run_out_of_life, with_one_shots
from deckodds.engine.cards.needs import Needs
from deckodds.engine.cards.parts import (
    EVERY_ROW,
    every,
    face_row,
    first_that,
    just,
    parts_in,
    rows_meant,
    that_after,
    token_row,
    touched_in,
    union_of,
)
from deckodds.engine.cards.plays import is_permanent
from deckodds.engine.cards.spelling import BENCHED, basics_of, made_explicit, with_ways
from deckodds.model.abilities import (
    ITSELF,
    Ability,
    Add,
    AddMana,
    Become,
    Boost,
    CardsIn,
    Casting,
    Check,
    Choose,
    Create,
    Effect,
    Later,
    Modify,
    Move,
    Offer,
    On,
    Pick,
    Repeat,
    Shuffle,
    Varying,
    Way,
    mana_made,
)
from deckodds.model.condition import Question, Rows
from deckodds.model.deck import Card, Deck
from deckodds.model.game import Deal

_ALWAYS_GOOD = ("land drops", "extra turns")
_DRAWBACKS = ("losses", "draw bans", "skipped draws")
_IN_COMBAT = ("attacks", "attack", "hits")
_STEPS_A_WAY = 100


class Pruned(NamedTuple):
    deck: Deck
    needs: Needs


class _Kept(NamedTuple):
    effects: tuple[Effect, ...] = ()
    helps: bool = False


def pruned(deck: Deck, deal: Deal, questions: Sequence[Question], budget: Budget, own_sake: int = 0) -> Pruned:
    """`own_sake` is the turns of a game in which every spell is cast, whatever it does."""
    needs, full = Needs(cast=EVERY_ROW * bool(own_sake)), made_explicit(deck, deal.game)
    for question in questions:
        needs.read_question(question, deck)
    pruner = _Pruner(full, needs, budget, bool(own_sake), basics_of(deck, deal.game))
    kept = pruner.until_nothing_changes()
    turns = max([own_sake, *(deal.deadline_of(leaf).number for each in questions for leaf in each.leaves())])
    if "life" in needs.topics or could_run_out_of_life(kept, deal, turns, questions):
        needs.note("life")
    else:
        pruner.keeps_lost_life = False
    kept = with_one_shots(pruner.until_nothing_changes(), needs, turns - 1 + deal.is_midgame)
    return Pruned(with_ways(kept, lambda row, card: _with_legend_rule(kept, row, card, needs, pruner.copied)), needs)


def _with_legend_rule(deck: Deck, row: int, card: Card, needs: Needs, copied: Rows) -> tuple[Way, ...]:
    if "Legendary" not in card.types or (card.have < 2 and not card.token and not copied >> row & 1):
        return card.ways
    namesakes = just(row)
    dying = Ability(
        (Move("play", "graveyard", 1, namesakes, is_destroyed=True),), checks=(Check(CardsIn("play", namesakes), 2),)
    )
    rule = Choose((dying, Ability()), forced=True)
    return tuple(
        replace(way, play=replace(way.play, effects=(rule, *way.play.effects)))
        if not way.cycles and face_row(deck, row, way) == row and (way.lasts or needs.in_play >> row & 1)
        else way
        for way in card.ways
    )


def _only_its_price(way: Way) -> Way:
    """For a card that never resolves, or that wins by being cast."""
    return Way(
        replace(way.play, effects=()),
        abilities=tuple(each for each in way.abilities if each.zone != "play"),
        reductions=tuple(each for each in way.reductions if not each.among),
        host=way.host,
        castings=tuple(replace(each, effects=()) for each in way.castings if not each.extra_cost),
        helpers=way.helpers,
        types=way.types,
        is_cast=way.is_cast,
    )


def _reads(value: object) -> set[str]:
    """Which of an ability's own words it uses."""
    words: set[str] = set()
    for part in parts_in(value):
        words |= getattr(part, "only", set()) & {"that", "not that", "within X", "exactly X", "sharing X", "named"}
        if isinstance(part, Varying | Check) and isinstance(part.of, str):
            words.add(part.of)
        elif (
            (isinstance(part, Create) and (part.attached or not part.token))
            or part == Become(None)
            or part == Become(None, True)
        ):
            words.add("that")
    return {"X" if word.endswith("X") or word == "named" else word.removeprefix("not ") for word in words}


def _is_negative(amount: int | Varying) -> bool:
    return amount.negated if isinstance(amount, Varying) else amount < 0


class _Pruner:
    def __init__(self, deck: Deck, needs: Needs, budget: Budget, own_sake: bool, starters: Rows) -> None:
        """`starters` may begin the game in play."""
        self._deck, self._needs, self._budget, self._own_sake = deck, needs, budget, own_sake
        self.keeps_lost_life = True
        touched = touched_in(deck)
        moves = [(move, rows) for move, rows in touched if isinstance(move, Move)]
        self.copied = union_of(
            rows
            for each, rows in touched
            if each in (Become(None), Become(None, True)) or (isinstance(each, Create) and not each.token)
        )
        frail = union_of(
            1 << row for row, card in enumerate(deck.every_row) if card.toughness == 0 or "Legendary" in card.types
        )
        shrunk = [rows for each, rows in touched if isinstance(each, Modify) and _is_negative(each.amount)]
        ways = [way for card in deck.every_row for way in card.ways]
        weakens = any(boost.stat == "toughness" and _is_negative(boost.amount) for boost in every(Boost, ways))
        self._may_leave = (
            frail
            | union_of(shrunk)
            | EVERY_ROW * weakens
            | union_of(rows for move, rows in moves if move.source in ("play", "any"))
        )
        self._may_be_discarded = union_of(rows for move, rows in moves if move.source == "hand")
        self._may_be_discarded |= union_of(
            1 << row for row, card in enumerate(deck.cards) if any(way.cycles for way in card.ways)
        )
        self._may_enter = starters | self.copied | union_of(rows for move, rows in moves if move.target == "play")
        self._may_enter |= union_of(1 << row for row, card in enumerate(deck.every_row) if card.in_play or card.token)
        self._ready = 0
        """The rows that gain from haste or from untapping."""
        self._own, self._is_idle, self._is_spell = 0, False, False

    def until_nothing_changes(self) -> Deck:
        needs, read = self._needs, set[tuple[int, Way]]()
        while True:
            before = replace(needs, topics=set(needs.topics)), self._ready
            deck = with_ways(self._deck, self._ways)
            for row, card in enumerate(deck.every_row):
                for way in card.ways:
                    if (row, way) not in read or needs.wanted != before[0].wanted:
                        read.add((row, way))
                        needs.read_way(way, 1 << row | 1 << face_row(deck, row, way))
            if before == (needs, self._ready):
                return deck

    def _is_live(self, topic: str) -> bool:
        return topic in self._needs.topics

    def _ways(self, row: int, card: Card) -> tuple[Way, ...]:
        ways = list(dict.fromkeys(filter(None, (self._way(row, card, way) for way in card.ways))))
        return tuple(way for way in ways if not (way.enters_tapped and replace(way, enters_tapped=False) in ways))

    def _way(self, row: int, card: Card, way: Way) -> Way | None:
        needs, face = self._needs, face_row(self._deck, row, way)
        self._budget.spend(_STEPS_A_WAY)
        stays = is_permanent(self._deck.every_row[face], way)
        self._own, self._is_spell, self._is_idle = 1 << row | 1 << face, not stays, False
        may_enter = self._may_enter >> row & 1
        if not (way.cycles or way.as_land or may_enter) and (row, way.play.cost or card.cost) in needs.final_casts:
            way = _only_its_price(way)
        kept, helps = self._pruned(way)
        helps |= any(
            self._effects(each.effects, EVERY_ROW, set()).helps for each in way.castings if each.name == BENCHED
        )
        if way.cycles:
            is_buried = (needs.in_graveyard | needs.discarded) & self._own or needs.is_fussy
            return kept if helps or is_buried or self._costs_help(way.play.further_costs) else None
        is_needed = needs.cast >> face & 1 or (stays and needs.in_play >> face & 1)
        is_needed |= needs.in_graveyard >> row & 1 and (not stays or self._may_leave >> row & 1)
        needs.useful |= self._own * helps
        if not (helps or is_needed or way.as_land):
            self._is_idle = True
            kept = self._pruned(way)[0]
        elif stays:
            self._note_what_it_needs(card, kept)
        has_a_use = bool(helps or is_needed) or self._costs_help(way.play.further_costs)
        # Where spells are cast for their own sake, one with nothing to aim at still takes up mana.
        is_cast = way.as_land or (
            has_a_use and (way.is_cast or (self._own_sake and not helps and card.cost is not None))
        )
        if is_cast or needs.priced >> row & 1:
            zones = ("hand",) if not (is_cast or needs.goals >> row & 1) else None
            castings = [self._casting(each, kept) for each in way.castings if not zones or each.zone in zones]
            kept = replace(kept, is_cast=is_cast, castings=tuple(filter(None, castings)))
            return kept if is_cast or may_enter or needs.goals >> row & 1 else _only_its_price(kept)
        unpaid = Ability(kept.play.effects, cost=kept.play.cost)
        others = tuple(each for each in kept.reductions if each.among)
        kept = replace(kept, play=unpaid, is_cast=False, castings=(), helpers=frozenset(), reductions=others)
        return kept if may_enter else _only_its_price(kept)

    def _note_what_it_needs(self, card: Card, way: Way) -> None:
        if any(each.taps for each in way.abilities) or any(boost.stat == "attacks" for boost in way.boosts):
            self._ready |= self._own
        changes = [(each.change, each.amount) for each in every(Modify, [way])]
        changes += [(each.stat, each.amount) for each in every(Boost, [way])]
        shrinks = any(stat in ("toughness", "+1/+1 counters") and _is_negative(amount) for stat, amount in changes)
        if shrinks or (card.toughness == 0 and "Creature" in card.types):
            self._needs.note("toughness")
        if "Aura" in card.types and any(stat == "attached" for stat, _ in changes):
            self._needs.note("toughness")
        if any(stat == "lifelink" for stat, _ in changes):
            self._needs.note("hits")

    def _pruned(self, way: Way) -> tuple[Way, bool]:
        """And whether any of it does good."""
        abilities = [kept for kept in map(self._ability, way.abilities) if kept]
        boosts = [
            boost
            for boost in way.boosts
            if self._matters(boost.stat, rows_meant(boost.cards, self._own, 0), boost.amount)
        ]
        counters = tuple(each for each in way.enters_with if self._is_live(each.change))
        effects, helps = self._effects(way.play.effects, EVERY_ROW * bool(way.play.further_costs), set())
        helps |= any(good for _, good in abilities) or any(
            each.among and not _is_negative(each.less) for each in way.reductions
        )
        helps |= any(self._boost_helps(boost) for boost in boosts)
        play = replace(way.play, effects=effects, further_costs=self._costs(way.play.further_costs))
        kept = tuple(dict.fromkeys(each for each, _ in abilities if each.is_mana)) + tuple(
            each for each, _ in abilities if not each.is_mana
        )
        return replace(way, play=play, abilities=kept, boosts=tuple(boosts), enters_with=counters), helps

    def _matters(self, stat: str, rows: Rows, amount: int | Varying) -> bool:
        if stat in ("haste", "frozen", "tapped"):
            return bool(rows & self._ready)
        if stat == "attached":
            return self._is_live("host")
        return self._is_live(stat) or (
            stat in ("toughness", "+1/+1 counters")
            and _is_negative(amount)
            and not self._is_idle
            and bool(rows & self._needs.wanted)
        )

    def _boost_helps(self, boost: Boost) -> bool:
        if boost.cards == ITSELF:
            return boost.stat == "attacks"
        return boost.stat != "frozen" and (not _is_negative(boost.amount) or bool(self._needs.leaving))

    def _casting(self, casting: Casting, way: Way) -> Casting | None:
        words = _reads((way.play.effects, way.enters_with))
        effects, _ = self._effects(casting.effects, EVERY_ROW, words)
        if casting.extra_cost and not effects and not casting.further_costs:
            return None
        return replace(casting, effects=effects, further_costs=self._costs(casting.further_costs))

    def _costs(self, costs: Iterable[Move | Modify | Add]) -> tuple[Move | Modify | Add, ...]:
        return tuple(
            cost for cost in costs if self.keeps_lost_life or not (isinstance(cost, Add) and cost.resource == "life")
        )

    def _costs_help(self, costs: Iterable[Move | Modify | Add]) -> bool:
        return any(
            self._move_helps(cost, rows_meant(cost.cards, self._own, 0))
            if isinstance(cost, Move)
            else isinstance(cost, Modify)
            and cost.change == "counters"
            and self._is_live("counters")
            and not _is_negative(cost.amount)
            for cost in costs
        )

    def _can_happen(self, on: On) -> bool:
        rows = rows_meant(on, self._own, EVERY_ROW)
        if on.event in ("dies", "leaves", "sacrificed"):
            return bool(rows & self._may_leave)
        return bool(rows & self._may_be_discarded) if on.event == "discarded" else bool(rows)

    def _ability(self, ability: Ability) -> tuple[Ability, bool] | None:
        that = first_that(ability, self._own) | EVERY_ROW * bool(ability.further_costs)
        was_spell, self._is_spell = self._is_spell, False
        effects, helps = self._effects(ability.effects, that, set())
        self._is_spell = was_spell
        kept = replace(ability, effects=effects, further_costs=self._costs(ability.further_costs))
        if ability.is_mana:
            only_for, needs = mana_made(ability).only_for, self._needs
            is_spent = only_for is None or only_for.rows & (
                needs.useful | needs.cast | needs.in_play | needs.in_graveyard | needs.priced
            )
            return (kept, True) if is_spent else None
        if ability.trigger is None:
            return (kept, True) if helps or self._costs_help(ability.further_costs) else None
        is_moot = not helps and ability.trigger.event in _IN_COMBAT and not self._is_live("attacks")
        return (kept, helps) if effects and not is_moot and self._can_happen(ability.trigger) else None

    def _effects(self, effects: Sequence[Effect], that: Rows, read_later: set[str]) -> _Kept:
        """Backwards, so that an effect is kept if a later one reads what it picked or counted."""
        meanings = [that]
        for effect in effects[:-1]:
            meanings.append(that_after(effect, self._deck, self._own, meanings[-1]))
        kept, helps, words = list[Effect](), False, set(read_later)
        for effect, meaning in zip(reversed(effects), reversed(meanings), strict=False):
            found = self._effect(effect, meaning, words)
            kept[:0], helps = found.effects, helps or found.helps
            words |= _reads(found.effects) if len(effects) > 1 else set()
        return _Kept(tuple(kept), helps)

    def _effect(self, effect: Effect, that: Rows, words: set[str]) -> _Kept:
        needs, rows = self._needs, rows_meant(effect.cards, self._own, that) if hasattr(effect, "cards") else that
        helps = is_kept = False
        match effect:
            case AddMana() | Shuffle():
                helps = True
            case Move():
                return self._move(effect, rows, words)
            case Add("X"):
                is_kept = "X" in words
            case Add("life", amount):
                helps = self._is_live("life gained") and not _is_negative(amount)
                is_kept = self.keeps_lost_life and _is_negative(amount)
            case Add(resource, amount):
                is_kept = (
                    self._is_live(resource)
                    or resource in _DRAWBACKS
                    or (resource == "graveyard bans" and needs.in_graveyard != 0)
                )
                helps = resource in _ALWAYS_GOOD or (self._is_live(resource) and not _is_negative(amount))
            case Pick(_, is_target):
                helps = is_target and self._is_live("targeted")
                is_kept = is_target or bool(words & {"that", "X"})
            case Modify(_, change, amount):
                is_kept = self._matters(change, rows, amount)
                helps = is_kept and change != "frozen" and (change == "tapped") == _is_negative(amount)
                helps |= is_kept and _is_negative(amount) and bool(rows & needs.leaving)
            case Create(token) | Become(token):
                rows = 1 << token_row(self._deck, token) if token else that
                helps = bool(rows & (needs.useful | needs.in_play | needs.cast))
                is_kept = "that" in words if isinstance(effect, Create) else not self._is_idle
            case Offer():
                helps = bool(rows & needs.wanted)
            case Choose():
                return self._choice(effect, that, words)
            case Repeat() | Later():
                is_loop = isinstance(effect, Repeat)
                inner = self._effects(
                    effect.effects, EVERY_ROW if is_loop else that, words | _reads(effect) if is_loop else set()
                )
                return _Kept((replace(effect, effects=inner.effects),), inner.helps) if inner.effects else _Kept()
            case _:
                raise NotImplementedError(f"The kernel has no rule for {effect}.")
        return _Kept((effect,), helps) if helps or is_kept else _Kept()

    def _choice(self, choice: Choose, that: Rows, words: set[str]) -> _Kept:
        options, helps = [], False
        for option in choice.options:
            inner = self._effects(option.effects, that | EVERY_ROW * bool(option.further_costs), words)
            options.append(replace(option, effects=inner.effects, further_costs=self._costs(option.further_costs)))
            helps |= inner.helps or self._costs_help(option.further_costs)
        if len({option.effects for option in options}) == 1 and not any(
            self._costs_help(each.further_costs) for each in options
        ):
            return _Kept(options[0].effects, helps)
        first = options[0]
        if (
            not choice.forced
            and options[1:] == [Ability()]
            and first == Ability(first.effects)
            and all(isinstance(each, AddMana | Create) or getattr(each, "optional", False) for each in first.effects)
            and not self._needs.is_fussy
        ):
            # Nothing is gained by declining what is only a gain, or is a choice already.
            return _Kept(first.effects, helps)
        return _Kept((replace(choice, options=tuple(dict.fromkeys(options))),), helps)

    def _move_helps(self, move: Move, rows: Rows) -> bool:
        needs = self._needs
        if move.source in ("top", "library", "seen") or move.target in ("top", "bottom", "library"):
            return move.source != "graveyard" or bool(rows & needs.wanted) or needs.is_fussy
        if move.target in ("hand", "play") or move.playable:
            return bool(rows & needs.wanted) and not (move.source == "play" and "it" in move.only)
        lost = needs.discarded if move.source == "hand" else needs.leaving if move.source != "graveyard" else 0
        return needs.is_fussy or bool(rows & (lost | needs.in_graveyard * (move.target != "exile")))

    def _move(self, move: Move, rows: Rows, words: set[str]) -> _Kept:
        needs, helps = self._needs, self._move_helps(move, rows)
        is_buried = bool(rows & (needs.in_graveyard | needs.discarded))
        if not helps and not words & {"that", "that many"}:
            is_own = "it" in move.only and (self._is_idle or (self._is_spell and not is_buried))
            if is_own or (move.source == "graveyard" and not is_buried):
                return _Kept()
        if (move.source, move.target, move.look) == ("top", "graveyard", 0) and not is_buried:
            move = replace(move, target="exile")
        elif (
            move.source == "library"
            and move.target in ("hand", "top")
            and move.amount == 1
            and not (needs.is_fussy or words)
        ):
            # With nothing to lose by a card, one that must be found is as good as one that may be.
            move = replace(move, optional=True)
        return _Kept((move,), helps)
