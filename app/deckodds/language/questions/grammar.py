"""Question text to condition."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, reduce
from operator import and_, or_
from typing import Any, cast

import lark

from deckodds import limits
from deckodds.budget import Budget
from deckodds.errors import DeckoddsError, quoted
from deckodds.language.questions import board
from deckodds.language.questions.tokens import ENDS_OPERAND, Lexeme, Reader, bad_question
from deckodds.language.questions.vocabulary import WORD, Vocabulary
from deckodds.model.condition import (
    CardSet,
    Cast,
    Condition,
    Count,
    Deadline,
    Distinct,
    Not,
    Question,
    Requirement,
    Rows,
    Some,
    rewritten,
)
from deckodds.model.deck import fold

_GRAMMAR = r"""
    question: either | either _GIVEN either
    ?either: every | every (_OR every)+
    ?every: factor | factor (_AND factor)+
    ?factor: group | _NOT factor -> negation | group (DEADLINE ZONE? | ZONE DEADLINE?) -> placed
    ?group: piece | piece (_PLUS piece)+
    ?piece: CAST | DAMAGE | WIN | _OPEN either _CLOSE
        | [AMOUNT] (CARDS | set) -> count
        | AMOUNT _DIFFERENT (CARDS | set) -> different
        | AMOUNT DAMAGE -> damage
        | _AT_ONCE _OPEN either _CLOSE -> moment
        | AMOUNT _OF _OPEN either (_COMMA either)* _CLOSE -> some

    set: OPEN_SET union _CLOSE_SET
    ?union: overlap | overlap ((_OR | _COMMA) overlap)+
    ?overlap: member | member (_AND member)+
    ?member: CARDS | set | _OPEN union _CLOSE | _NOT member -> outside

    %declare CARDS AMOUNT CAST DAMAGE WIN DEADLINE ZONE OPEN_SET
    %declare _CLOSE_SET _OPEN _CLOSE _PLUS _AND _OR _NOT _OF _COMMA _GIVEN _DIFFERENT _AT_ONCE
"""
_MOST_PARTS = limits.QUESTION_LENGTH // 2
_STEPS_TO_PLACE_A_PART = 2

_Bounds = tuple[int, int | None]


def _with_values(build: Callable[..., Any], _rule: str, parts: list[Any], _meta: object) -> Any:
    return build(*[part.value if isinstance(part, Lexeme) else part for part in parts])


@lark.v_args(wrapper=_with_values)
class _Build(lark.Transformer[Any, Question]):
    """Each method gets the values of the parts of the grammar rule of its name."""

    def question(self, goal: Condition, given: Condition | None = None) -> Question:
        return Question(goal, given)

    def either(self, *parts: Condition) -> Condition:
        return Some(1, parts)

    def every(self, *parts: Condition) -> Condition:
        return Some(len(parts), parts)

    def negation(self, part: Condition) -> Condition:
        return part.part if isinstance(part, Not) else Not(part)

    def placed(self, part: Condition, *suffixes: Any) -> Condition:
        by_type = {type(suffix): suffix for suffix in suffixes}
        return rewritten(part, lambda leaf: _place(leaf, by_type.get(Deadline), by_type.get(str)))

    def group(self, *parts: Condition) -> Condition:
        pieces: list[Count] = []
        for part in parts:
            if board.is_score(part) or (isinstance(part, Some) and part.at_once):
                raise bad_question("Only cards join with +. Use “and” here.")
            if isinstance(part, Distinct):
                pieces += part.pieces
            elif isinstance(part, Count) and part.high is None:
                pieces.append(part)
            else:
                way_out = "Use “and” here."
                if isinstance(part, Some) and part.count == 1:
                    way_out = "For a choice of cards use square brackets: [A or B] + C."
                elif isinstance(part, Cast):
                    way_out += " To pay for two spells on one turn, add their costs: A + B and cast {U}{U} by turn 2."
                raise bad_question(f"Only at-least counts, such as “2 A”, join with +. {way_out}")
        return Distinct(tuple(pieces))

    def count(self, amount: _Bounds | None, cards: CardSet) -> Condition:
        return Count(cards, *amount) if amount else Count(cards)

    def different(self, amount: _Bounds, cards: CardSet) -> Condition:
        return Count(cards, *amount, different=True)

    def damage(self, amount: _Bounds, damage: Count) -> Condition:
        return Count(damage.cards, *amount, damage.zone)

    def moment(self, part: Condition) -> Condition:
        return Some(1, (part,), at_once=True)

    def some(self, amount: _Bounds, *options: Condition) -> Condition:
        low, high = amount
        if high is None or high >= len(options):
            return Some(low, options)
        not_too_many = Not(Some(high + 1, options))
        return Some(2, (Some(low, options), not_too_many)) if low else not_too_many

    def set(self, every_row: Rows, cards: CardSet) -> CardSet:
        return CardSet(every_row & cards.rows, cards.label)

    def outside(self, cards: CardSet) -> CardSet:
        return CardSet(~cards.rows, f"not {cards.label}")

    def union(self, *parts: CardSet) -> CardSet:
        rows, labels = zip(*parts, strict=True)
        return CardSet(reduce(or_, rows), f"[{' or '.join(labels)}]")

    def overlap(self, *parts: CardSet) -> CardSet:
        rows, labels = zip(*parts, strict=True)
        return CardSet(reduce(and_, rows), f"[{' and '.join(labels)}]")


def _place(leaf: Requirement, deadline: Deadline | None, zone: Any) -> Requirement:
    """The innermost deadline and zone win."""
    if isinstance(leaf, Count):
        if zone and board.is_score(leaf):
            raise bad_question(f"Only cards are in a zone, and “{leaf.zone}” is no card. Take it out.")
        zone = zone if zone and leaf.zone == "drawn" else leaf.zone
        return Count(leaf.cards, leaf.low, leaf.high, zone, leaf.deadline or deadline, leaf.different)
    if leaf.turn is not None and not zone:
        return leaf
    if zone or deadline is None or deadline.unit != "turn" or deadline.number < 1:
        raise bad_question("A cast happens on a turn, from turn 1 on. Write it like “cast … by turn 3”.")
    return replace(leaf, turn=deadline.number)


@cache
def _parser() -> lark.Lark:
    return lark.Lark(_GRAMMAR, start="question", parser="lalr", lexer="basic", transformer=_Build())


def parse(text: str, vocabulary: Vocabulary, field: str = "question", takes_seat: bool = False) -> Question:
    """A caller that `takes_seat` deals the cards as `seat_in` says. For any other, "on the draw" is refused."""
    try:
        return _parse(text, vocabulary, takes_seat)
    except DeckoddsError as error:
        code = "bad_question" if error.code == "bad_input" else error.code
        raise DeckoddsError(code, error.message, field) from None


def seat_in(text: str, vocabulary: Vocabulary) -> bool | None:
    """Whether a question that parses is asked on the play. None if it does not say."""
    if not {"the", "going"} & set(WORD.findall(fold(text))):
        return None
    seats = {token.value for token in Reader(text, vocabulary).tokens() if token.type == "SEAT"}
    if len(seats) > 1:
        raise DeckoddsError("bad_question", "One player cannot go both first and second. Keep one.", "question")
    return seats.pop() if seats else None


def with_deadline_for_all(text: str, vocabulary: Vocabulary) -> str:
    """`A and B by turn 2` as `(A and B) by turn 2`, if that deadline is the only one."""
    parse(text, vocabulary, takes_seat=True)
    reader = Reader(text, vocabulary)
    tokens = [token for token in reader.tokens() if token.type != "SEAT"]
    kinds, last = {token.type for token in tokens[:-1]}, tokens[-1]
    if last.type != "DEADLINE" or kinds & {"DEADLINE", "_GIVEN", "_AT_ONCE"} or not kinds & {"_AND", "_OR"}:
        return text
    if last.value.unit != "turn" and kinds & {"CAST", "ZONE", "DAMAGE", "WIN"}:
        return text
    return f"({reader.typed(0, last.word)}) {reader.typed(last.word)}"


def _parse(text: str, vocabulary: Vocabulary, takes_seat: bool) -> Question:
    if len(text) > limits.QUESTION_LENGTH:
        raise DeckoddsError(
            "too_large", f"A question may have {limits.QUESTION_LENGTH:,} characters at most. Shorten it."
        )
    vocabulary.budget.spend(20 + len(text))
    reader = Reader(text, vocabulary)
    feed = _parser().parse_interactive("").parser_state.feed_token
    read: list[Lexeme] = []
    brackets = [_Bracket()]
    try:
        for token in reader.tokens():
            if token.type == "SEAT":
                if takes_seat:
                    continue
                raise bad_question("Who goes first is a setting of its own here. Take it out.")
            read.append(token)
            if reader.has_round_brackets:
                _measure(read, brackets, vocabulary.budget)
            feed(cast(lark.Token, token))
        read.append(Lexeme("$END", None, -1))
        question = cast(Question, feed(cast(lark.Token, read[-1]), True))
    except lark.UnexpectedToken:
        raise bad_question(_explain(read, reader)) from None
    if reader.sees_board:
        question = question.rewritten(
            lambda leaf: replace(leaf, cards=reader.for_zone(leaf)) if isinstance(leaf, Count) else leaf
        )
    elif not any(token.type in ("DAMAGE", "WIN", "_AT_ONCE") for token in read):
        return question
    return board.checked(question)


@dataclass(slots=True)
class _Bracket:
    amount: _Bounds = (0, None)
    """Of its options, for `2 to 3 of (…)`."""
    options: int = 1
    parts: int = 0


def _measure(read: list[Lexeme], brackets: list[_Bracket], budget: Budget) -> None:
    """Add the last token to the size that the question has when it is written out in full, as later work walks it.

    `exactly 1 of (A, B)` is "at least 1 and not at least 2", which names its options twice, so nesting doubles the size
    at every level. It is held to what a plain question could reach. Tokens out of place are left to the parser.
    """
    kind, bracket = read[-1].type, brackets[-1]
    if kind in ("CARDS", "CAST", "DAMAGE", "WIN"):
        bracket.parts += 1
    elif kind in ("_OPEN", "OPEN_SET"):
        counts_options = [token.type for token in read[-3:-1]] == ["AMOUNT", "_OF"]
        brackets.append(_Bracket(read[-3].value) if counts_options else _Bracket())
    elif kind == "_COMMA":
        bracket.options += 1
    elif kind in ("_CLOSE", "_CLOSE_SET") and len(brackets) > 1:
        low, high = brackets.pop().amount
        size = 2 * bracket.parts + 3 if low and high is not None and high < bracket.options else bracket.parts
        brackets[-1].parts += size
        if sum([each.parts for each in brackets]) > _MOST_PARTS:
            message = "Too many “exactly … of” are nested in one another. Use fewer, or “at least” and “at most”."
            raise DeckoddsError("too_complex", message)
        # A deadline after the bracket is written into each of its parts.
        budget.spend(_STEPS_TO_PLACE_A_PART * size)


def _explain(read: list[Lexeme], reader: Reader) -> str:
    """Why the last token cannot follow those before it."""
    *before, culprit = read
    kinds = [token.type for token in before]
    if not before and culprit.type == "$END":
        return "The question is empty. Name a card or type, and how many you need."
    in_set = kinds.count("OPEN_SET") > kinds.count("_CLOSE_SET")
    wants_card = not before or kinds[-1] not in ENDS_OPERAND
    if kinds[-1:] == ["_AT_ONCE"]:
        return "Put what must hold together in brackets: at once (cast A and B in hand) by turn 3."
    if culprit.type == "$END":
        if wants_card:
            return f"The question stops after {quoted(reader.typed(before[-1].word))}. Add a card or type after it."
        return f"A bracket is still open. Add {']' if in_set else ')'} where it ends."
    here = quoted(reader.typed(culprit.word), 30)
    if in_set and (not wants_card or culprit.type in ("DAMAGE", "WIN", "_AT_ONCE")):
        return f"{here} cannot stand inside [ ], which holds only cards joined by “or”, “and” and “not”."
    if in_set and culprit.type == "AMOUNT":
        return f"The count at {here} belongs before the set, as in 2 [A or B]."
    if culprit.type in ("DAMAGE", "WIN") and kinds[-1] in ("AMOUNT", "_DIFFERENT"):
        return f"{here} cannot be counted like that. Write “win”, “not win” or “20 damage”."
    if culprit.type == "_PLUS":
        return "A deadline or zone ends a group. To give pieces their own, use brackets: (A by turn 1) + (B by turn 2)."
    if culprit.type == "_GIVEN":
        return "A question may have one “given”, at its end and outside all brackets."
    if culprit.type == "_OPEN" and kinds[-1] == "AMOUNT":
        return (
            "To count a choice of cards use square brackets: 2 [A or B]. For two conditions of three: 2 of (A, B, C)."
        )
    if culprit.type in ("_CLOSE", "_CLOSE_SET"):
        return f"The bracket at {here} closes nothing. Take it out, or open one before it."
    if culprit.type in ("DEADLINE", "ZONE"):
        return f"{here} follows another deadline or zone. Keep one of them."
    if wants_card:
        return f"A card or type is missing before {here}."
    return f"Something is missing before {here}. Join the parts with +, “and” or “or”."
