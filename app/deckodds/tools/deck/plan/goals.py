"""What a deck is for: a goal that the player gives, or those that fit the list."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from deckodds.cards.well_known import combos_in
from deckodds.engine import jobs
from deckodds.errors import DeckoddsError
from deckodds.language.questions.grammar import parse
from deckodds.language.steps.roles import role
from deckodds.language.words import describe, listed, plural
from deckodds.model.condition import Cast, Condition, Count, Requirement, Rows, leaves
from deckodds.model.deck import Card, Deck
from deckodds.model.mana import Cost
from deckodds.tools.deck.findings import brief_name
from deckodds.tools.deck.prepared import PreparedList

Kind = Literal["combo", "cheat", "commander", "ramp", "win", "curve", "own"]

_MOST_COMBOS, _MOST_NAMES = 4, 4
_SHARE_OF_RAMP, _SHARE_OF_THREATS, _SHARE_OF_DAMAGE = 0.13, 0.065, 0.13
_SHARE_WITHIN_CURVE, _SHORTEST_CURVE, _LONGEST_CURVE = 0.85, 2, 6


class Goal(NamedTuple):
    text: str
    """In the question language."""
    title: str
    kind: Kind = "own"
    why: str = ""


_WIN = Goal("win", "A win", "win", "That is against an opponent who never blocks and does nothing.")


def read_goal(text: str, prepared: PreparedList) -> Condition:
    question = parse(text, prepared.dealt.vocabulary, "goal")
    if question.given:
        raise DeckoddsError("bad_question", "A goal is for every game, so it takes no “given”. Take that out.", "goal")
    for leaf in question.leaves():
        if leaf.turn if isinstance(leaf, Cast) else leaf.deadline or leaf.zone == "prizes":
            message = "A goal has no deadline: we find how soon it comes. Take out its turn, as in “win” or “cast Opt”."
            raise DeckoddsError("bad_question", message, "goal")
    return question.goal


def own_goal(text: str, prepared: PreparedList) -> Goal:
    words = describe(read_goal(text, prepared), played=True).replace("having ", "")
    return Goal(text, words[0].upper() + words[1:])


def is_only_mana(goal: Condition, deck: Deck) -> bool:
    """It needs no card of the library, as a commander or a curve does not."""

    def needs_a_card(leaf: Requirement) -> bool:
        if isinstance(leaf, Count):
            return leaf.zone != "play" or bool(leaf.cards.rows % (1 << len(deck.cards)))
        return bool(leaf.card and leaf.card.rows and not leaf.if_held)

    return not any(map(needs_a_card, leaves(goal)))


def goals_of(prepared: PreparedList) -> list[Goal]:
    """The best first. Empty for a list with no spell that we know."""
    if not prepared.spells:
        return []
    combos, winning = _combos(prepared), list(_winning(prepared))
    leaders = list(_commanders(prepared))
    found = [*combos[:1], *_cheating(prepared), *leaders[:1], *_ramping(prepared), *winning, _curve(prepared)]
    # A Commander player asks when the deck wins, however little of its damage we count.
    found += [*combos[1:], *leaders[1:], *[_WIN] * bool(leaders)]
    return [goal for place, goal in enumerate(found) if goal.text not in (each.text for each in found[:place])]


def _any_of(prepared: PreparedList, rows: Rows, kind: Kind, why: str) -> Goal:
    cards = sorted(prepared.deck.cards_in(rows), key=lambda card: -card.have)
    names = [prepared.dealt.vocabulary.written(card.name) for card in cards]
    shown = [brief_name(card) for card in cards]
    if len(shown) > _MOST_NAMES:
        shown[_MOST_NAMES - 1 :] = ["another of your threats"]
    text = f"[{' or '.join(names)}]" if names[1:] else names[0]
    return Goal(f"{text} in play", f"{listed(shown, 'or')} in play", kind, why)


def _combos(prepared: PreparedList) -> list[Goal]:
    """Any of them, and then each."""
    cards = {card.name: card for card in prepared.deck.every_row}
    found = {
        combo.goal: " with ".join(listed([brief_name(cards[name]) for name in piece], "or") for piece in combo.pieces)
        for combo in combos_in(prepared.deck, prepared.dealt.vocabulary.written)
    }
    found = dict(list(found.items())[:_MOST_COMBOS])
    why = "That is the moment when you have the cards and the mana to go for it."
    each = [Goal(text, f"{title}, ready to go", "combo", why) for text, title in found.items()]
    if len(each) < 2:
        return each
    why = f"Any of these, with the mana for it: {'; '.join(found.values())}."
    return [Goal(" or ".join(f"({text})" for text in found), "A combo, ready to go", "combo", why), *each]


def _cheating(prepared: PreparedList) -> Iterator[Goal]:
    deck = prepared.played_deck
    enablers, targets = jobs.cheats(deck)
    if targets:
        why = f"You have {plural(deck.count(enablers), 'card')} to put one into play without casting it."
        yield _any_of(prepared, targets, "cheat", why)


def _commanders(prepared: PreparedList) -> Iterator[Goal]:
    """All of them, and then each."""
    commanders = [card for card in prepared.deck.commanders if card.cost]
    for cards in [commanders, *([card] for card in commanders)] if commanders else ():
        text = " and ".join(f"{prepared.dealt.vocabulary.written(card.name)} in play" for card in cards)
        yield Goal(text, f"{listed(list(map(brief_name, cards)))} in play", "commander")


def _ramp(deck: Deck) -> Rows:
    """With lands that make more than one mana, and the cards that find those."""
    lands = jobs.rows_where(deck, jobs.makes_more_mana)
    finders = jobs.rows_where(deck, lambda card: not card.is_land and jobs.searches_for(card) & lands)
    return role("ramp", deck.cards).rows | lands | finders


def _ramping(prepared: PreparedList) -> Iterator[Goal]:
    deck = prepared.played_deck
    threats = jobs.threats(deck) & jobs.rows_where(deck, lambda card: not card.cost_varies)
    ramp = deck.count(_ramp(deck))
    if ramp >= _SHARE_OF_RAMP * deck.size and deck.count(threats) >= _SHARE_OF_THREATS * deck.size:
        yield _any_of(prepared, threats, "ramp", f"You have {plural(ramp, 'card')} to speed up your mana.")


def _winning(prepared: PreparedList) -> Iterator[Goal]:
    """Only where most of the cards that could deal the damage are counted."""
    deck = prepared.played_deck

    def may_deal_more(card: Card) -> bool:
        return bool(
            card.uncounted_damage or (card.uncounted and not card.is_land and not jobs.deals_damage(deck, card))
        )

    doubted = jobs.rows_where(deck, may_deal_more)
    counted = deck.count(jobs.rows_where(deck, lambda card: jobs.deals_damage(deck, card)) & ~doubted)
    storms = jobs.rows_where(deck, jobs.storms) and deck.count(_ramp(deck)) >= _SHARE_OF_RAMP * deck.size
    if storms or counted >= max(_SHARE_OF_DAMAGE * deck.size, deck.count(doubted)):
        yield _WIN


def _curve(prepared: PreparedList) -> Goal:
    """As much mana as pays for most of the spells, with as many of each colour as most of its spells want."""
    meant = [spell for spell in prepared.spells if spell.is_meant and not spell.card.is_land]
    costs = [spell.cost for spell in meant for _ in range(spell.card.have)]

    def enough(numbers: list[int]) -> int:
        return sorted(numbers)[int(_SHARE_WITHIN_CURVE * (len(numbers) - 1))] if numbers else 0

    top = min(max(_SHORTEST_CURVE, enough([cost.mana_value for cost in costs])), _LONGEST_CURVE)
    wanted = [Counter(cost.pips) for cost in costs if cost.mana_value <= top]
    pips = [colour for colour in "WUBRGC" for _ in range(enough([each[colour] for each in wanted if each[colour]]))]
    cost = Cost((*[str(top - len(pips))] * (top > len(pips)), *pips))
    why = f"That is {cost}, which pays for most of your spells."
    return Goal(f"cast {cost}", f"{cost.mana_value} mana in your colours", "curve", why)
