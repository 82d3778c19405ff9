"""What each card is worth to a deck's goal, and the few changes that bring it soonest."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated

from pydantic import Field

from deckodds.budget import Budget
from deckodds.cards.index import load_index
from deckodds.cards.record import INTERACTS
from deckodds.engine import LongWork, Memory, Progress, as_part, jobs
from deckodds.engine.playing import Bench, Swaps, SwapSearch, bench_for_paying, worths
from deckodds.errors import DeckoddsError
from deckodds.language.figures import decimal
from deckodds.language.steps.roles import role
from deckodds.model.condition import Cast, members
from deckodds.model.deck import Card
from deckodds.schema.fields import Copies, NotCounted, Reply, Setup, Shown, example
from deckodds.schema.forms import text_of
from deckodds.tools.deck.advice import words
from deckodds.tools.deck.advice.candidates import Candidates, Change, Freedom, choices, usual_most, write_candidates
from deckodds.tools.deck.advice.improve import Improvement, best_base
from deckodds.tools.deck.advice.land_formula import LandVerdict, land_verdict, lands_by_formula
from deckodds.tools.deck.findings import brief_name
from deckodds.tools.deck.links import link_for
from deckodds.tools.deck.plan.goals import is_only_mana, read_goal
from deckodds.tools.deck.plan.plan import MeanTurn, Plan, find_plan, pursue
from deckodds.tools.deck.prepared import PreparedList, prepare_list
from deckodds.tools.deck.report import ReportRequest

USUAL_CHANGES = 6

_STEPS_FOR_WORTHS, _STEPS_FOR_SWAPS, _STEPS_FOR_A_CHECK = 3_500_000, 6_000_000, 250_000
_GAMES_FOR_A_CHECK = 10_000
_LEAST_TURNS = 0.005
_MOST_OTHER_SPELLS_MAY_LOSE = 0.01


class AdviceRequest(ReportRequest):
    model_config = example(decklist="19 Mountain\n37 Lightning Bolt\n4 Lava Axe", goal="win")

    candidates: Candidates | None = Field(None, description="Cards that may come in, or go out though they do more.")
    changes: Annotated[Copies | None, Shown("Most swaps", str(USUAL_CHANGES))] = Field(
        None, description=f"The most cards to swap. Default: {USUAL_CHANGES}."
    )


class Worth(Reply):
    card: str
    turns: float | None = Field(
        description="How much later the goal comes when one copy is a blank. Null if we cannot see the card's job."
    )
    margin: float | None
    have: int = Field(description="0 for a candidate, whose `turns` are what a first copy would gain.")


class Advice(Reply):
    """Every figure is simulated, and each margin is at 95%."""

    first_line: str = Field(description="For people, as `notes` are: the wording may change.")
    notes: list[str]
    goal: str
    goal_title: str
    worth: list[Worth] = Field(description="The greatest first.")
    changes: list[Change] = Field(description="Best first.")
    decklist: str
    before: MeanTurn
    after: MeanTurn = Field(description="Each is what that list's report gives.")
    lands: LandVerdict
    games: int = Field(description="Behind each `worth`.")
    not_counted: NotCounted
    setup: Setup
    permalink: str | None = None

    @property
    def gain(self) -> str:
        """It is the difference of the two figures as they are shown."""
        turns = round(self.before.mean_turn, 2) - round(self.after.mean_turn, 2)
        return f"{decimal(abs(turns))} turns {'later' if turns < 0 else 'sooner'}"


_advice: Memory[Advice] = Memory(32)


def advice(request: AdviceRequest, budget: Budget) -> LongWork[Advice]:
    """Each card's worth, and the few changes that bring the goal soonest."""
    budget.allow_long_work()
    prepared, candidates = prepare_list(request, budget), request.candidates or []
    found = yield from advice_on(prepared, candidates, request.changes)
    fields = {"effects": "", "candidates": write_candidates(candidates), "changes": text_of(request.changes)}
    return found.model_copy(update={"permalink": link_for("/deck/advice", prepared, (), **fields)})


def advice_on(prepared: PreparedList, candidates: Candidates, most_swaps: int | None = None) -> LongWork[Advice]:
    prepared.check_is_magic("Advice on cards")
    if not prepared.request.effects:
        message = "A goal needs the cards to be played. Play them, or ask for the best mana base by lands alone."
        raise DeckoddsError("bad_input", message, "effects")
    most_swaps = USUAL_CHANGES if most_swaps is None else most_swaps
    work = _advising(prepared, choices(prepared, candidates, only_lands=False), most_swaps)
    return (yield from _advice.recalled((prepared.key, tuple(candidates), most_swaps), work))


def first_change(prepared: PreparedList) -> LongWork[Advice | Improvement]:
    """What a report says to change: the advice that is given when nothing more is asked."""
    return advice_on(prepared, []) if prepared.can_be_played else best_base(prepared)


def _advising(prepared: PreparedList, asked: Freedom, most_swaps: int) -> LongWork[Advice]:
    yield Progress(0, "Finding the goal")
    plan = (yield from as_part(find_plan(prepared), 0, 0.15)) if prepared.can_be_played else None
    if plan is None:
        message = "This list has too few cards, or no spell that we know, so it has no goal. Check the names."
        raise DeckoddsError("bad_input", message, "decklist")
    roomy, budget = asked.prepared, prepared.budget
    bounds = usual_bounds(plan) | dict(zip(asked.rows, asked.bounds, strict=True))
    free = Freedom(roomy, list(bounds), list(bounds.values()))
    free.check(most_swaps)
    budget.renew()
    newcomers = [row for row in asked.rows if not roomy.deck.cards[row].have]
    varied = plan.pursuit.bench(read_goal(plan.goal.text, roomy), roomy.played_deck, newcomers)
    bench = yield from as_part(varied, 0.15, 0.25)
    seen = [row for row in members(plan.used) if roomy.deck.cards[row].have] + asked.rows
    worth, games = yield from as_part(worths(bench, dict.fromkeys(seen), _STEPS_FOR_WORTHS), 0.25, 0.45)
    is_mana = is_only_mana(plan.pursuit.goal, prepared.deck)
    search = SwapSearch(bench, bounds, worth, _LEAST_TURNS, accepts=_spares_other_spells(plan, roomy))
    if is_mana:
        search.allows = _moves_lands_toward(lands_by_formula(prepared), roomy, bench)
    searching = search.run(
        most_swaps, _STEPS_FOR_SWAPS, lambda swaps: words.describe_changes(free.changes_by(swaps).items())
    )
    changes = free.changes_by((yield from as_part(searching, 0.45, 0.85)))
    new, before = prepared, MeanTurn.of(plan.pursuit.turns)
    after, notes = before, []
    if changes:
        notes = _commanders_made_later(roomy, search.swaps) if plan.goal.kind != "commander" else []
        yield Progress(0.85, "Checking the new list on fresh shuffles", words.describe_changes(changes.items()))
        new = free.list_with(changes)
        after = MeanTurn.of((yield from as_part(pursue(new, plan.goal.text), 0.85, 1)).turns)
    if before.mean_turn - after.mean_turn <= max(before.margin, after.margin) and free.start == free.now:
        new, after, changes, notes = prepared, before, {}, []
    ran_out = len(search.found) == most_swaps and bool(changes)
    lands = land_verdict(prepared, new, by_formula=is_mana, ran_out=ran_out)
    measured = [Worth(card=card.name, have=card.have, turns=None, margin=None) for card in roomy.deck.cards]
    for row, gain in worth.items():
        measured[row].turns, measured[row].margin = gain
    return Advice(
        first_line=words.first_line(list(changes.items()), prepared.unknown, lands.advised - lands.now),
        notes=[*notes, words.land_verdict(lands.now, lands.after_swaps, lands.advised, lands.formula)],
        goal=plan.goal.text,
        goal_title=plan.goal.title,
        worth=sorted(
            (each for row, each in enumerate(measured) if each.have or row in worth),
            key=lambda each: (each.turns is None, -(each.turns or 0), each.card),
        ),
        changes=[Change(card=name, by=by) for name, by in changes.items()],
        decklist=new.request.decklist,
        before=before,
        after=after,
        lands=lands,
        games=games,
        not_counted=list(dict.fromkeys(plan.not_counted + new.not_counted())),
        setup=plan.assumptions,
    )


def _moves_lands_toward(advised: int, roomy: PreparedList, bench: Bench) -> Callable[[Swaps], bool]:
    """Games with no opponent would always have more lands for a goal that is only mana."""
    is_land = [card.is_land for card in roomy.deck.cards]
    now = roomy.deck.count(roomy.deck.of_type("Land"))
    return lambda swaps: min(now, advised) <= sum(is_land[row] for row in bench.rows(swaps)) <= max(now, advised)


def _paying_for(roomy: PreparedList, spells: Mapping[Cast, int]) -> Bench:
    return bench_for_paying(roomy.played_deck, roomy.played_deal, spells, roomy.budget)


def _spares_other_spells(plan: Plan, roomy: PreparedList) -> Callable[[Swaps], bool]:
    """The goal knows nothing of a counterspell, and would take away the lands that pay for it."""
    others = {
        spell.cast: spell.card.have
        for spell in roomy.spells
        if spell.is_meant and spell.row is not None and not plan.used >> spell.row & 1
    }
    bench = cache(lambda: _paying_for(roomy, others))

    def spares(swaps: Swaps) -> bool:
        if not others:
            return True
        games = bench().games_within(_STEPS_FOR_A_CHECK, 1, _GAMES_FOR_A_CHECK)
        return bench().gain((), swaps, games).mean > -_MOST_OTHER_SPELLS_MAY_LOSE

    return spares


def _commanders_made_later(roomy: PreparedList, swaps: Swaps) -> list[str]:
    leaders = [spell for spell in roomy.spells if spell.row is None]
    gains = [(spell, _paying_for(roomy, {spell.cast: 1}).gain((), swaps, _GAMES_FOR_A_CHECK)) for spell in leaders]
    later = [(spell, -gain.mean) for spell, gain in gains if gain.mean < -gain.margin]
    return [words.commander_later(brief_name(spell.card), spell.turn, loss) for spell, loss in later]


def usual_bounds(plan: Plan) -> dict[int, tuple[int, int]]:
    """By row. A card may go only if all that it does serves the goal and is counted."""
    prepared, pursuit = plan.prepared, plan.pursuit
    deck = prepared.played_deck
    spare = plan.used & ~pursuit.named
    if is_only_mana(pursuit.goal, deck):
        # A draw spell finds lands too, but that is not why it is played.
        spare &= deck.of_type("Land") | role("ramp", deck.cards).rows & ~role("draw", deck.cards).rows
        spare &= ~jobs.rows_where(deck, jobs.is_wanted_anyway)

    def bounds(row: int, card: Card) -> tuple[int, int]:
        is_counted = not (card.uncounted or card.uncounted_damage or _interacts(card))
        may_go = spare >> row & 1 and is_counted and not jobs.does_more(card, pursuit.pruned.cards[row])
        return 0 if may_go else card.have, usual_most(card, prepared) if plan.used >> row & 1 else card.have

    return {row: bounds(row, card) for row, card in enumerate(deck.cards[:-1]) if card.have}


def _interacts(card: Card) -> bool:
    facts = load_index().find(card.name)
    return bool(facts and INTERACTS in facts.roles)
