"""The strategy behind a chance with mulligans, and the verdict on one hand."""

import random
from collections import Counter
from fractions import Fraction

from pydantic import Field

from deckodds import limits
from deckodds.engine.counting.counter import Counting
from deckodds.engine.opening.dealing import deal_hand
from deckodds.engine.opening.london import Hand, Stage
from deckodds.engine.opening.strategy import keep_rules
from deckodds.errors import DeckoddsError, quoted
from deckodds.model.card_set import members
from deckodds.model.keeping import KeepByLands
from deckodds.model.start import London
from deckodds.query.vocabulary import key_of
from deckodds.query.words import amount, listed, plural
from deckodds.requests.prepared import PreparedDeck
from deckodds.requests.schema import Chance, Copies, Name, Reply, Request, example, marked
from deckodds.tools.answer import chance_in
from deckodds.tools.calculator.odds import OddsRequest
from deckodds.tools.calculator.variations import class_name

_DEEPEST = 5


class HandOptions(Request):
    hand: list[Name] = Field(default_factory=list, max_length=limits.HAND_SIZE, description="The cards seen, by name.")
    taken: Copies = Field(0, description="Mulligans already taken, a free one included.")


class MulliganRequest(HandOptions, OddsRequest):
    model_config = example(
        deck=[{"have": 4, "card": "Leyline"}], deck_size=60, question="Leyline", mulligan={"keep": "best"}
    )


class KeepRule(Reply):
    holding: str
    share: Chance
    chance: Chance | None
    example: str
    bottom: str


class HandSize(Reply):
    size: int
    free: bool = Field(description="Whether a mulligan from here is free.")
    must_keep: bool
    keep_rate: Chance = Field(description="Among players who get this far.")
    share: Chance = Field(description="Games that start from this hand.")
    chance: Chance | None = Field(description="For those games.")
    rules: list[KeepRule] | None = Field(description="Null if they did not fit the work budget.")


class Verdict(Reply):
    keep: bool
    size: int
    bottom: list[str]
    if_kept: Chance | None
    if_mulliganed: Chance | None = Field(description="Null if the hand must be kept.")
    rule_keeps: bool = Field(description="What the request's own keep rule does with this hand.")


class Strategy(Reply):
    with_mulligans: Chance | None
    without_mulligans: Chance | None
    hand_sizes: list[HandSize]
    by_down_to: dict[int, Chance] = Field(description="The chance if the same rule stopped at other hand sizes.")
    verdict: Verdict | None = None
    permalink: str | None = None


def strategy(calculation: Counting) -> Strategy:
    deal, budget = calculation.deal, calculation.budget
    plain = Counting(calculation.question, calculation.deck, deal.without_mulligans(), budget)
    without = budget.extra(lambda: chance_in(plain.tally, deal), 0.3)
    sizes, reached = [], Fraction(1)
    for stage in calculation.stages:
        sizes.append(
            HandSize(
                size=stage.attempt.size,
                free=stage.attempt.free,
                must_keep=stage is calculation.stages[-1],
                keep_rate=marked(stage.kept, deal),
                share=marked(reached * stage.kept, deal),
                chance=marked(stage.kept_joint / stage.kept_given, deal) if stage.kept_given else None,
                rules=_rules(calculation, stage),
            )
        )
        reached *= 1 - stage.kept
    return Strategy(
        with_mulligans=chance_in(calculation.tally, deal),
        without_mulligans=without,
        hand_sizes=sizes,
        by_down_to=_by_down_to(calculation),
    )


def _by_down_to(calculation: Counting) -> dict[int, Fraction]:
    deal, found = calculation.deal, {}

    def deepen() -> None:
        for down_to in range(deal.hand_size, max(0, deal.hand_size - _DEEPEST - 1), -1):
            first = calculation.player.play(calculation.hands, down_to)[0]
            if first.given:
                found[down_to] = marked(first.joint / first.given, deal)

    if isinstance(deal.start, London) and not isinstance(deal.start.keep, KeepByLands):
        calculation.budget.extra(deepen, 0.25)
    return found


def _rules(calculation: Counting, stage: Stage) -> list[KeepRule] | None:
    rules = calculation.budget.extra(lambda: keep_rules(calculation.player, calculation.hands, stage), 0.15)
    if rules is None:
        return None
    names = [class_name(rows, calculation) for rows in calculation.classes]

    def cards(hand: Hand) -> str:
        return ", ".join(f"{count} {names[card_class]}" for card_class, count in Counter(hand).items())

    return [
        KeepRule(
            holding="some rarer hands"
            if rule.ranges is None
            else listed([f"{amount(*bounds)} {names[c]}" for c, bounds in rule.ranges.items()]) or "any hand",
            share=marked(rule.share, calculation.deal),
            chance=None if rule.chance is None else marked(rule.chance, calculation.deal),
            example=cards(rule.example),
            bottom=cards(rule.bottom),
        )
        for rule in rules
    ]


def judge(options: HandOptions, prepared: PreparedDeck, calculation: Counting) -> Verdict:
    deal, player, stages = prepared.deal, calculation.player, calculation.stages
    if options.taken >= len(stages):
        message = f"The rule stops at {plural(len(stages) - 1, 'mulligan')}. Lower “down to”, or count fewer."
        raise DeckoddsError("bad_input", message, "taken")
    rows = _rows_of(options.hand, prepared)
    class_of = {row: card_class for card_class, block in enumerate(player.classes) for row in members(block)}
    hand, stage = tuple(sorted(class_of[row] for row in rows)), stages[options.taken]
    joint, given = player.worth(hand, stage.attempt)
    if_kept = Fraction(joint, given) if given else None
    onward = stages[options.taken + 1] if stage is not stages[-1] else None
    if_mulliganed = onward.joint / onward.given if onward and onward.given else None
    bottom = []
    for card_class in player.best_bottom(hand, stage.attempt):
        row = max((row for row in rows if class_of[row] == card_class), key=rows.count)
        rows.remove(row)
        bottom.append(prepared.deck.cards[row].name)
    return Verdict(
        keep=if_mulliganed is None or (if_kept or 0) >= if_mulliganed,
        size=stage.attempt.size,
        bottom=bottom,
        if_kept=if_kept,
        if_mulliganed=None if if_mulliganed is None else marked(if_mulliganed, deal),
        rule_keeps=hand in stage.keeps,
    )


def _rows_of(names: list[str], prepared: PreparedDeck) -> list[int]:
    if len(names) != prepared.deal.hand_size:
        message = (
            f"Pick all {prepared.deal.hand_size} cards that you see, before any go to the bottom. So far: {len(names)}."
        )
        raise DeckoddsError("bad_input", message, "hand")
    rows = []
    for name in names:
        found = prepared.vocabulary.find(key_of(name), "name")
        if found is None or not found.rows:
            raise DeckoddsError(
                "unknown_name", f"The deck has no row called {quoted(name)}. Pick another card.", "hand"
            )
        rows.append(members(found.rows)[0])
    for row, count in Counter(rows).items():
        card = prepared.deck.cards[row]
        if count > card.have:
            message = f"The hand holds {count} {card.name}, but the deck has only {card.have}. Pick another card."
            raise DeckoddsError("bad_input", message, "hand")
    return rows


def random_hand(prepared: PreparedDeck) -> list[str]:
    if not 0 < prepared.deal.hand_size <= prepared.deck.size:
        return []
    return [
        card.name for card in deal_hand(prepared.deck, prepared.deal.hand_size, prepared.deal.smoother, random.Random())
    ]
