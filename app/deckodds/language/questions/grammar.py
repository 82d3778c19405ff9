"""Question text to condition."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any, cast

import lark

from deckodds import limits
from deckodds.budget import Budget
from deckodds.errors import DeckoddsError, quoted
from deckodds.language.questions import board
from deckodds.language.questions.tokens import ENDS_OPERAND, Reader, Token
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
    Some,
    all_of,
    rewritten,
)
from deckodds.model.deck import fold

_GRAMMAR = r"""
    question: either | either _GIVEN either
    ?either: every | every (_OR every)+
    ?every: factor | factor (_AND factor)+
    ?factor: group | _NOT factor -> negation
        | group DEADLINE -> placed | group ZONE -> placed
        | group ZONE DEADLINE -> placed | group DEADLINE ZONE -> placed
    ?group: piece | piece (_PLUS piece)+
    ?piece: CARDS -> count | AMOUNT CARDS -> count | set -> count | AMOUNT set -> count | CAST -> casting
        | AMOUNT DIFFERENT CARDS -> different | AMOUNT DIFFERENT set -> different
        | DAMAGE -> score | AMOUNT DAMAGE -> score | WIN -> score | _AT_ONCE _OPEN either _CLOSE -> moment
        | _OPEN either _CLOSE | AMOUNT _OF _OPEN either (_COMMA either)* _CLOSE -> some

    set: OPEN_SET union _CLOSE_SET
    ?union: overlap | overlap ((_OR | _COMMA) overlap)+
    ?overlap: member | member (_AND member)+
    ?member: CARDS -> named | _NOT member -> outside | _OPEN union _CLOSE | OPEN_SET union _CLOSE_SET -> inner

    %declare DIFFERENT DAMAGE WIN _AT_ONCE
    %declare CARDS AMOUNT CAST DEADLINE ZONE OPEN_SET _CLOSE_SET _OPEN _CLOSE _PLUS _AND _OR _NOT _OF _COMMA _GIVEN
"""

_MOST_PARTS = limits.QUESTION_LENGTH // 2
_STEPS_TO_PLACE_A_PART = 2


class _Build(lark.Transformer[Any, Question]):
    """Each method gets the parts of the grammar rule of its name."""

    def question(self, parts: list[Condition]) -> Question:
        return Question(*parts)

    def either(self, parts: list[Condition]) -> Condition:
        return Some(1, tuple(parts))

    def every(self, parts: list[Condition]) -> Condition:
        return all_of(*parts)

    def negation(self, parts: list[Condition]) -> Condition:
        return parts[0].part if isinstance(parts[0], Not) else Not(parts[0])

    def placed(self, parts: list[Any]) -> Condition:
        suffixes = {token.type: token.value for token in parts[1:]}
        return rewritten(parts[0], lambda leaf: _place(leaf, suffixes.get("DEADLINE"), suffixes.get("ZONE")))

    def group(self, parts: list[Condition]) -> Condition:
        pieces: list[Count] = []
        for part in parts:
            if board.is_score(part) or (isinstance(part, Some) and part.at_once):
                raise DeckoddsError("bad_question", "Only cards join with +. Use “and” here.")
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
                raise DeckoddsError("bad_question", f"Only at-least counts, such as “2 A”, join with +. {way_out}")
        return Distinct(tuple(pieces))

    def count(self, parts: list[Any]) -> Condition:
        cards = parts[-1].value if isinstance(parts[-1], Token) else parts[-1]
        return Count(cards, *parts[0].value) if len(parts) == 2 else Count(cards)

    def different(self, parts: list[Any]) -> Condition:
        cards = parts[-1].value if isinstance(parts[-1], Token) else parts[-1]
        low, high = parts[0].value
        return Count(cards, low, high, different=True)

    def score(self, parts: list[Token]) -> Condition:
        low, high = parts[0].value if len(parts) == 2 else (1, None)
        return Count(parts[-1].value, low, high, "win" if parts[-1].type == "WIN" else "damage")

    def moment(self, parts: list[Condition]) -> Condition:
        return Some(1, tuple(parts), at_once=True)

    def casting(self, parts: list[Token]) -> Condition:
        return cast(Condition, parts[0].value)

    def some(self, parts: list[Any]) -> Condition:
        (low, high), options = parts[0].value, tuple(parts[1:])
        if high is None or high >= len(options):
            return Some(low, options)
        not_too_many = Not(Some(high + 1, options))
        return Some(2, (Some(low, options), not_too_many)) if low else not_too_many

    def set(self, parts: list[Any]) -> CardSet:
        return CardSet(parts[0].value & parts[1].rows, parts[1].label)

    def inner(self, parts: list[Any]) -> CardSet:
        return cast(CardSet, parts[1])

    def named(self, parts: list[Token]) -> CardSet:
        return cast(CardSet, parts[0].value)

    def outside(self, parts: list[CardSet]) -> CardSet:
        return CardSet(~parts[0].rows, f"not {parts[0].label}")

    def union(self, parts: list[CardSet]) -> CardSet:
        rows = 0
        for part in parts:
            rows |= part.rows
        return CardSet(rows, f"[{' or '.join([part.label for part in parts])}]")

    def overlap(self, parts: list[CardSet]) -> CardSet:
        rows = -1
        for part in parts:
            rows &= part.rows
        return CardSet(rows, f"[{' and '.join([part.label for part in parts])}]")


def _place(leaf: Requirement, deadline: Deadline | None, zone: Any) -> Requirement:
    """The innermost deadline and zone win."""
    if isinstance(leaf, Count):
        if zone and board.is_score(leaf):
            raise DeckoddsError("bad_question", f"Only cards are in a zone, and “{leaf.zone}” is no card. Take it out.")
        zone = zone if zone and leaf.zone == "drawn" else leaf.zone
        return Count(leaf.cards, leaf.low, leaf.high, zone, leaf.deadline or deadline, leaf.different)
    if leaf.turn is not None and not zone:
        return leaf
    if zone or deadline is None or deadline.unit != "turn" or deadline.number < 1:
        raise DeckoddsError(
            "bad_question", "A cast happens on a turn, from turn 1 on. Write it like “cast … by turn 3”."
        )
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
    read: list[Token] = []
    size = QuestionSize(vocabulary.budget) if reader.has_round_brackets else None
    try:
        for token in reader.tokens():
            if token.type == "SEAT":
                if takes_seat:
                    continue
                raise DeckoddsError("bad_question", "Who goes first is a setting of its own here. Take it out.")
            read.append(token)
            if size:
                size.add(token)
            feed(cast(lark.Token, token))
        read.append(Token("$END", None, -1))
        question = cast(Question, feed(cast(lark.Token, read[-1]), True))
    except lark.UnexpectedToken:
        raise DeckoddsError("bad_question", _explain(read, reader)) from None
    if reader.sees_board:
        question = question.rewritten(
            lambda leaf: replace(leaf, cards=reader.for_zone(leaf)) if isinstance(leaf, Count) else leaf
        )
    elif not any(token.type in ("DAMAGE", "WIN", "_AT_ONCE") for token in read):
        return question
    return board.checked(question)


def _explain(read: list[Token], reader: Reader) -> str:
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
    if culprit.type in ("DAMAGE", "WIN") and kinds[-1] in ("AMOUNT", "DIFFERENT"):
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


@dataclass(slots=True)
class _Bracket:
    amount: tuple[int, int | None] = (0, None)
    """Of its options, for `2 to 3 of (…)`."""
    options: int = 1
    parts: int = 0

    @property
    def full_size(self) -> int:
        low, high = self.amount
        return 2 * self.parts + 3 if low and high is not None and high < self.options else self.parts


class QuestionSize:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._open = [_Bracket()]
        self._before = self._last = Token("", None, 0)
        self._parts = 0

    def add(self, token: Token) -> None:
        """Before the parser is given the token. Those out of place are left for it to refuse."""
        kind, bracket = token.type, self._open[-1]
        if kind in ("CARDS", "CAST", "DAMAGE", "WIN"):
            bracket.parts += 1
            self._parts += 1
        elif kind in ("_OPEN", "OPEN_SET"):
            counts_options = (self._before.type, self._last.type) == ("AMOUNT", "_OF")
            self._open.append(_Bracket(self._before.value) if counts_options else _Bracket())
        elif kind == "_COMMA":
            bracket.options += 1
        elif kind in ("_CLOSE", "_CLOSE_SET") and len(self._open) > 1:
            self._close()
        self._before, self._last = self._last, token

    def _close(self) -> None:
        bracket = self._open.pop()
        self._open[-1].parts += bracket.full_size
        self._parts += bracket.full_size - bracket.parts
        if self._parts > _MOST_PARTS:
            message = "Too many “exactly … of” are nested in one another. Use fewer, or “at least” and “at most”."
            raise DeckoddsError("too_complex", message)
        # A deadline after the bracket is written into each of its parts.
        self._budget.spend(_STEPS_TO_PLACE_A_PART * bracket.full_size)
