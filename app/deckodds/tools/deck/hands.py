"""Keep or mulligan, for one hand of a Magic list, by lands alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from deckodds.engine.calculation import HandVerdict, Sampling
from deckodds.engine.chance import by_simulation, exactly
from deckodds.errors import DeckoddsError, quoted
from deckodds.language.words import plural
from deckodds.model.condition import Question
from deckodds.model.game import Deal
from deckodds.model.start import KARSTEN, KeepBest, London
from deckodds.requests.deals import check_mulligans_taken
from deckodds.tools.deck.prepared import PreparedList, WantedSpell
from deckodds.wording.report import Figure, hand_facts

_STEPS_FOR_COUNTING = 300_000
_FEWEST_SPELLS = 2
_WORTH_A_CARD, _WORTH_A_FREE_MULLIGAN = 0.15, 0.05
"""How much likelier a mulligan must make the goal, to be worth taking against the keep rule."""


class Judgement(NamedTuple):
    answer: str
    facts: str
    remark: str
    method: str


def rows_of_hand(prepared: PreparedList, names: Sequence[str]) -> list[int]:
    rows = []
    for name, copies in Counter(filter(None, names)).items():
        row = prepared.row_of(name)
        have = 0 if row is None else prepared.deck.cards[row].have
        if row is None or copies > have:
            message = f"The hand has {copies} of {quoted(name)} and the library has {have}. Pick another card."
            raise DeckoddsError("bad_input", message, "hand")
        rows += [row] * copies
    if len(rows) != prepared.deal.hand_size:
        raise DeckoddsError("bad_input", f"Pick all {plural(prepared.deal.hand_size, 'card')} of the hand.", "hand")
    return rows


def judge(prepared: PreparedList, goal: WantedSpell, rows: list[int], taken: int) -> Judgement | None:
    """With no mulligan rule chosen, later hands go by Karsten's."""
    deal = _with_mulligans(prepared, prepared.deal)
    check_mulligans_taken(taken, deal)
    deck, budget, question = prepared.deck, prepared.budget, Question(goal.cast)
    verdict = budget.within(_STEPS_FOR_COUNTING, lambda: exactly(question, deck, deal, budget).judge_hand(rows, taken))
    if verdict is None:
        budget.allow_long_work()
        verdict = by_simulation(question, deck, deal, budget, Sampling()).judge_hand(rows, taken)
    if verdict is None:
        return None
    kept = Figure(verdict.keeping.chance or 0, verdict.margin)
    mulliganed = Figure(verdict.redraws[0].chance or 0, verdict.margin) if verdict.redraws else None
    bottom = [deck.cards[row].name for row in verdict.keeping.away]
    spells = sum(not deck.cards[row].is_land or deck.cards[row].cost is not None for row in rows)
    rule = "Your keep rule" if prepared.deal.mulligan else "Frank Karsten’s land rule"
    answer, remark = _answer(verdict, spells, deal.game.free_mulligan and not taken, rule)
    method = ", ".join(filter(None, ("By lands alone", kept.method)))
    later = "" if prepared.deal.mulligan else " Later hands go by Frank Karsten’s land rule."
    facts = hand_facts(goal.card.name, goal.turn, kept, mulliganed, bottom)
    return Judgement(answer, facts, remark, f"{method}.{later}")


def _with_mulligans(prepared: PreparedList, deal: Deal) -> Deal:
    if deal.mulligan:
        return deal
    keep = KARSTEN if prepared.deck.of_type("Land") else KeepBest()
    return replace(deal, start=London(keep, KARSTEN.down_to, deal.game.free_mulligan))


def _answer(verdict: HandVerdict, spells: int, is_free: bool, rule: str) -> tuple[str, str]:
    """One goal knows nothing of what a card is worth, nor of having something to cast. The keep rule supplies that."""
    if not verdict.redraws:
        return "Keep", ""
    gain = (verdict.redraws[0].chance or 0) - (verdict.keeping.chance or 0)
    if not verdict.rule_keeps:
        if gain > 0:
            return "Mulligan", ""
        if spells < _FEWEST_SPELLS:
            return "Mulligan", f"It has the mana and little to spend it on. {rule} throws it back."
        return "Keep", f"{rule} would throw it back, but it does better than a mulligan."
    if gain > (_WORTH_A_FREE_MULLIGAN if is_free else _WORTH_A_CARD):
        return "Mulligan", f"{rule} would keep it, so do if the rest of the hand matters more to you."
    return "Keep", "A mulligan gains too little to give up a sound hand." if gain > 0 else ""
