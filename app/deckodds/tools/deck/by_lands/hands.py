"""Keep or mulligan, for one hand of a Magic list, by lands alone."""

from dataclasses import replace

from deckodds.engine import HandVerdict, Sampling, by_simulation, exactly
from deckodds.language.figures import Figure
from deckodds.language.words import listed
from deckodds.model.condition import Question
from deckodds.model.game import Deal
from deckodds.model.start import KARSTEN, KeepBest, London
from deckodds.schema.deals import check_mulligans_taken
from deckodds.tools.deck.findings import Judgement, short_name
from deckodds.tools.deck.prepared import PreparedList, WantedSpell

_STEPS_FOR_COUNTING = 300_000
_FEWEST_SPELLS = 2
_WORTH_A_CARD, _WORTH_A_FREE_MULLIGAN = 0.15, 0.05
"""How much likelier a mulligan must make the goal, to be worth taking against the keep rule."""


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
    facts = f"With this hand you can pay for {short_name(goal.card.name)} by turn {goal.turn} in {kept} of games"
    facts += f", putting {listed(bottom)} on the bottom." if bottom else "."
    facts += f" After a mulligan: {mulliganed}." if mulliganed else " The rule allows no more mulligans."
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
