"""Cut a question into tokens. The deck's own names come first, since a tenth of all card names hold a keyword."""

import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from deckodds import limits
from deckodds.errors import DeckoddsError, quoted
from deckodds.language.questions.vocabulary import WORD, Kind, Vocabulary, key_of
from deckodds.model.condition import CardSet, Cast, Count, Deadline, any_of
from deckodds.model.deck import Card, fold
from deckodds.model.mana import COLOUR_LETTERS, COLOUR_NAMES, FREE, Cost, read_colours, read_cost

_NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS)}

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

_FILLERS = frozenset((
    "what", "'", "s", "is", "are", "the", "my", "a", "an", "odds", "chance", "chances", "probability", "of", "to",
    "that", "how", "often", "likely", "do", "will", "can", "am", "it", "i", "have", "having", "draw", "drawing", "get",
    "getting", "see", "seeing", "hit", "hitting", "find", "finding", "either",
))  # fmt: skip
"""Words that may lead up to a card and change nothing, as in "what are the odds of drawing a"."""

NO_NEAR_NAME = "Add it as a row, or keep to names and counts, as in: 2 Card A + Card B by turn 3."

_STEPS_A_SPELL = 4

_JOINERS = {
    "+": "_PLUS",
    "and": "_AND",
    "or": "_OR",
    "given": "_GIVEN",
    ",": "_COMMA",
    ")": "_CLOSE",
    "]": "_CLOSE_SET",
}
_OPENERS = {"(": "_OPEN", "[": "OPEN_SET", "not": "_NOT", "of": "_OF"}
_MEASURES = {"mv": "mana_value", "power": "power", "toughness": "toughness"}
ENDS_OPERAND = {"CARDS", "CAST", "DAMAGE", "WIN", "DEADLINE", "ZONE", "_CLOSE", "_CLOSE_SET"}
_BRACKETS = {"_OPEN", "OPEN_SET", "_CLOSE", "_CLOSE_SET"}
_CLOSING_MARKS = {"?", "."}
_AFTER_A_NAME = {*_JOINERS, *_CLOSING_MARKS, "by", "in", "on"}
_STOPS = {*_JOINERS, "(", "[", '"', "?", "by", "in", "on"}

# These match folded words joined by single spaces, with numbers in digits.
_SEAT = re.compile(r"(?:, )?(?:when |if )?(?:(?P<first>on the play|going first)|on the draw|going second)\b(?: ,)?")
MANA = re.compile(
    r"(?!mana)(?:(?:at least )?(?P<amount>[1-9][0-9]?)(?: or more| \+)? )?"
    rf"(?:(?P<colour>{'|'.join(COLOUR_LETTERS)}) )?mana\b"
)
_DEADLINE = re.compile(
    r"(?:by |on |at )?t(?:urn )?(?P<turn>[0-9]+)\b"
    rf"|(?:by|on) (?:the |my )?(?P<ordinal>{'|'.join(_ORDINALS)}) turn\b"
    r"|in (?:the |my )?(?:first |top |next )?(?P<cards>[0-9]+) cards?\b"
    r"|in (?:the |my |your )?(?:(?:opening|starting|first) hand|opener)\b"
)
_ZONE = re.compile(
    r"in (?:the |my |your )?(library|deck|prizes?|hand|play|graveyard)\b|on (?:the )?(battlefield)\b"
    r"|(?:is |are )?(prized)\b"
)
_ZONE_SYNONYMS = {"prize": "prizes", "prized": "prizes", "battlefield": "play", "deck": "library"}
_BOARD_ZONES = {"hand", "play", "graveyard", "battlefield"}
_AMOUNT = re.compile(
    r"(?P<how>at least |at most |exactly |(?:more|fewer|less) than |)"
    r"(?P<between>between (?=[0-9]+ and [0-9]))?(?P<low>[0-9]+)"
    r"(?:x| (?(between)and|(?:to|-)) (?P<high>[0-9]+)| (?P<more>or more|\+)| or (?P<fewer>fewer|less))?"
    r"(?: cop(?:y|ies) of)?(?= |$)|no(?= |$)"
)
_COMPARISON = re.compile(r"\w+ (< =|> =|! =|≤|≥|<|>|=|:) ([0-9]+)\b")
_PRODUCES = re.compile(r"produces : (\w+|(?:\{ \w \} ?)+)")
_COST = re.compile(r"(?:\{ [^{}]*\} ?)+")
_COMPARISONS = {
    "< =": (operator.le, "{} or less"), "≤": (operator.le, "{} or less"), "<": (operator.lt, "under {}"),
    "> =": (operator.ge, "{} or more"), "≥": (operator.ge, "{} or more"), ">": (operator.gt, "over {}"),
    "=": (operator.eq, "{}"), ":": (operator.eq, "{}"), "! =": (operator.ne, "other than {}"),
}  # fmt: skip


@dataclass(slots=True)
class Lexeme:
    """A token as lark takes it, but with a value of any kind and the place of its first word."""

    type: str
    value: Any
    word: int


_Read = tuple[str, Any, int]
"""A token's type and value, and the word after it."""


def bad_question(message: str) -> DeckoddsError:
    return DeckoddsError("bad_question", message)


class Reader:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self._text, self._own = text, vocabulary
        self._deck = vocabulary.deck
        self._words = [word for word in (fold(word).replace(" ", "") for word in WORD.findall(text)) if word]
        # The "one" of "one-drop" is part of a name, so it stays a word.
        pairs = zip_longest(self._words, self._words[1:])
        self._plain = [word if after == "-" else _DIGITS.get(word, word) for word, after in pairs]
        self.has_round_brackets = "(" in self._words
        self.sees_board = not _BOARD_ZONES.isdisjoint(self._words) and any(
            _BOARD_ZONES.intersection(zone) for zone in _ZONE.findall(" ".join(self._words))
        )
        """If so, its sets are those of `Vocabulary.with_board`, and go through `for_zone`."""
        self._vocabulary = vocabulary.with_board if self.sees_board else vocabulary

    def for_zone(self, count: Count) -> CardSet:
        own_rows = len(self._deck.cards)
        own, board = count.cards.rows & (1 << own_rows) - 1, count.cards.rows >> own_rows
        if count.zone == "hand":
            # In the hand a modal card may still be a land.
            commanders = (1 << len(self._deck.commanders)) - 1 << own_rows
            return CardSet(own | board & commanders, count.cards.label)
        if count.zone in ("play", "graveyard"):
            return CardSet(board, count.cards.label)
        cards = self._in_library(CardSet(own, count.cards.label))
        if board and self._vocabulary.find(key_of(cards.label)) and not self._own.find(key_of(cards.label)):
            raise bad_question(f"{quoted(cards.label)} is never drawn. Ask “{cards.label} in play” instead.")
        return cards

    def typed(self, start: int, stop: int | None = None) -> str:
        """These words as the user wrote them."""
        spans = [match.span() for match in WORD.finditer(self._text) if fold(match.group())][start:stop]
        return self._text[spans[0][0] : spans[-1][1]] if spans else ""

    def tokens(self) -> Iterator[Lexeme]:
        words = self._words
        at = depth = open_sets = 0
        after_operand, kind = False, ""
        while at < len(words):
            if after_operand and words[at] in _CLOSING_MARKS and _CLOSING_MARKS.issuperset(words[at:]):
                return
            if (seat := self._phrase(_SEAT, at)) and (after_operand or not self._is_name(at)):
                yield Lexeme("SEAT", bool(seat[0]["first"]), at)
                at = seat[1]
                continue
            if not (after_operand or open_sets or kind == "AMOUNT") and self._is_filler(at):
                at += 1
                continue
            if after_operand and words[at] in _JOINERS:
                kind, value, after = _JOINERS[words[at]], None, at + 1
            else:
                kind, value, after = self._suffix(at) if after_operand else self._operand(at)
            if kind in _BRACKETS:
                depth += -1 if after_operand else 1
                open_sets += (kind == "OPEN_SET") - (kind == "_CLOSE_SET")
                if depth > limits.NESTING:
                    raise DeckoddsError("too_large", f"Brackets may nest {limits.NESTING} deep at most. Take some out.")
            yield Lexeme(kind, value, at)
            at, after_operand = after, kind in ENDS_OPERAND

    def _is_name(self, at: int, reaching: int = 0) -> bool:
        named = self._vocabulary.longest(self._words, at)
        return named is not None and named[1] >= reaching

    def _is_filler(self, at: int) -> bool:
        words = self._words
        if words[at] not in _FILLERS or not self._goes_on(at + 1):
            return False
        # "Draw" alone is a kind of card. Before another card it is a verb.
        is_verb = words[at] == "draw" and not self._phrase(_DEADLINE, at + 1) and words[at + 1] != "going"
        return not self._is_name(at, at + 2 if is_verb else 0)

    def _phrase(self, pattern: re.Pattern[str], at: int, most: int = 8) -> tuple[re.Match[str], int] | None:
        match = pattern.match(" ".join(self._plain[at : at + most]))
        return (match, at + len(match.group().split())) if match else None

    def _suffix(self, at: int) -> _Read:
        if found := self._phrase(_DEADLINE, at):
            ordinal, cards = found[0]["ordinal"], found[0]["cards"]
            turn = str(_ORDINALS.index(ordinal) + 1) if ordinal else found[0]["turn"]
            deadline = Deadline("turn" if turn else "cards" if cards else "hand", _number(turn or cards or "0"))
            return "DEADLINE", deadline, found[1]
        if found := self._phrase(_ZONE, at):
            zone = found[0][1] or found[0][2] or found[0][3]
            return "ZONE", _ZONE_SYNONYMS.get(zone, zone), found[1]
        if self._words[at] in ("by", "in", "on"):
            raise bad_question(
                f"{quoted(self.typed(at), 30)} is not a deadline. Write “by turn 3”, “in 9 cards”, "
                "“in opening hand”, or a zone: “in hand”, “in play”, “in graveyard”, “in library”."
            )
        if self._words[at].isalpha() and not self._is_name(at):
            start = at
            while start and self._words[start - 1] not in _STOPS and not self._words[start - 1].isdigit():
                start -= 1
            if start < at:
                raise self._unknown(start)
        return "UNEXPECTED", None, at + 1

    def _operand(self, at: int) -> _Read:
        word = self._plain[at]
        mana = self._vocabulary.is_magic and self._phrase(MANA, at)
        if mana and not any(self._is_name(start, reaching=mana[1]) for start in range(at, mana[1])):
            amount, colour = mana[0]["amount"] or "1", mana[0]["colour"]
            return "CAST", Cast(Cost((COLOUR_LETTERS[colour],) * int(amount) if colour else (amount,))), mana[1]
        named = self._vocabulary.longest(self._words, at)
        keyword = self._keyword(at, word, named[1] if named else at)
        if keyword and (named is None or keyword[2] > named[1] or (keyword[2] == named[1] and self._goes_on(named[1]))):
            return keyword
        if named:
            return "CARDS", self._in_library(named[0]), named[1]
        if word in ("damage", "win"):
            return word.upper(), Count(CardSet(0, word), zone="win" if word == "win" else "damage"), at + 1
        if word in _JOINERS or word in ("by", "in") or not any(char.isalnum() for char in word):
            return "UNEXPECTED", None, at + 1
        raise self._unknown(at)

    def _goes_on(self, at: int) -> bool:
        """Whether what is before this word can be a keyword and not a card of the same name."""
        return at < len(self._words) and self._words[at] not in _AFTER_A_NAME

    def _keyword(self, at: int, word: str, name_end: int) -> _Read | None:
        if word in _OPENERS:
            return _OPENERS[word], (1 << len(self._vocabulary.deck.cards)) - 1, at + 1
        if word == "at" and self._words[at + 1 : at + 2] == ["once"] and name_end < at + 2:
            return "_AT_ONCE", None, at + 2
        if found := self._phrase(_AMOUNT, at):
            # With a row called "3", "3 + King" is two cards.
            return None if found[0]["more"] and name_end > at else ("AMOUNT", _amount(found[0]), found[1])
        if word == "different" and name_end == at and self._goes_on(at + 1):
            return "_DIFFERENT", None, at + 1
        if name_end > at + 1 or at + 1 == len(self._words):
            return None
        if word in ("cast", "casting") and self._goes_on(at + 1):
            return self._cast(at + 1)
        if word == "pay" and self._words[at + 1] == "for" and self._goes_on(at + 2):
            return self._cast(at + 2, if_held=True)
        if word == '"' or (word in ("name", "type") and self._words[at + 1] == ":"):
            cards, after = self._name(at)
            return "CARDS", self._in_library(cards), after
        if word in _MEASURES and (found := self._phrase(_COMPARISON, at)):
            (compare, wording), value = _COMPARISONS[found[0][1]], _number(found[0][2])
            rows = self._vocabulary.rows_with(_MEASURES[word], lambda own: compare(own, value))
            return "CARDS", CardSet(rows, f"{_MEASURES[word].replace('_', ' ')} {wording.format(value)}"), found[1]
        if word == "produces" and (found := self._phrase(_PRODUCES, at, 20)):
            colours = read_colours(found[0][1])
            label = " and ".join(COLOUR_NAMES[colour] for colour in colours) + " source"
            return "CARDS", CardSet(self._vocabulary.rows_with("produces", set(colours).issubset), label), found[1]
        return None

    def _name(self, at: int, kind: Kind | None = None) -> tuple[CardSet, int]:
        words = self._words
        if words[at] in ("name", "type") and words[at + 1 : at + 2] == [":"] and at + 2 < len(words):
            kind, at = "name" if words[at] == "name" else "type", at + 2
        if words[at] != '"':
            if named := self._vocabulary.longest(words, at, kind):
                return named
            raise self._unknown(at)
        # A name may hold quotes of its own, so any later quote may be the closing one.
        closings = [
            index for index in range(at + 2, min(len(words), at + limits.NAME_LENGTH + 2)) if words[index] == '"'
        ]
        for closing in closings:
            self._vocabulary.budget.spend(3)
            if cards := self._vocabulary.quoted_name(" ".join(words[at + 1 : closing]), kind):
                return cards, closing + 1
        if not closings:
            raise bad_question(f"The quote before {quoted(self.typed(at + 1), 30)} is never closed.")
        raise self._unknown(at + 1, closings[0])

    def _cast(self, at: int, if_held: bool = False) -> _Read:
        at += self._is_filler(at)
        if found := self._phrase(_COST, at, 200):
            return "CAST", Cast(read_cost(found[0].group())), found[1]
        if re.fullmatch(r"[0-9x]*[wubrgc]*", self._words[at]) and not self._is_name(at):
            return "CAST", Cast(read_cost(self._words[at])), at + 1
        if self._words[at] == "{":
            raise bad_question("That cost is not finished. Write it like cast {1}{B}{B}.")
        cards, after = self._name(at)
        if self.sees_board:
            cards = CardSet(cards.rows & (1 << len(self._deck.cards)) - 1, cards.label)
        spells = self._deck.cards_in(cards.rows) or [card for card in self._deck.commanders if card.name == cards.label]
        named = " ".join(self._words[at:after]).removeprefix("name : ").strip('" ')
        self._vocabulary.budget.spend(_STEPS_A_SPELL * len(spells))
        choices = {(FREE,) if self._own.is_free(spell) else _costs_to_cast(spell, named) for spell in spells}
        if len(choices) > 1:
            raise bad_question(f"{quoted(cards.label)} is several cards with different costs. Name the one to cast.")
        costs = choices.pop() if choices else ()
        if not costs:
            raise bad_question(
                f"{quoted(cards.label)} has no known mana cost. Give its row one, or write it: cast {{1}}{{B}}{{B}}."
            )
        return "CAST", any_of(*(Cast(cost, cards, if_held=if_held) for cost in costs)), after

    def _in_library(self, cards: CardSet) -> CardSet:
        if not cards.rows and any(card.name == cards.label for card in self._deck.commanders):
            raise bad_question(
                f"{quoted(cards.label)} is your commander, so it is never drawn. "
                f"Ask “cast {cards.label}” or “{cards.label} in play” instead."
            )
        return cards

    def _unknown(self, start: int, stop: int | None = None) -> DeckoddsError:
        if stop is None:
            stop = start + 1
            while stop < len(self._words) and self._words[stop] not in _STOPS:
                stop += 1
        text = self.typed(start, stop)
        nearest = self._vocabulary.nearest(text)
        way_out = f"Did you mean {' or '.join(map(quoted, nearest))}?" if nearest else NO_NEAR_NAME
        return DeckoddsError("unknown_name", f"No card or type in this deck is called {quoted(text)}. {way_out}")


def _costs_to_cast(spell: Card, named: str) -> tuple[Cost, ...]:
    """A half's name means that half. Any other name for the card means whichever half can be paid for."""
    halves = {key_of(half.name): half.cost for half in spell.halves}
    if named in halves:
        return (halves[named],)
    front, *backs = (spell.aliases[0] if spell.aliases else "").split(" // ")
    if named in map(key_of, backs):
        raise bad_question(
            f"Only this card’s front, {quoted(front)}, is known to be cast from the hand. "
            "Write the other cost out, as in: cast {1}{U} by turn 2."
        )
    return tuple(dict.fromkeys(halves.values())) or ((spell.cost,) if spell.cost else ())


def _number(digits: str) -> int:
    if len(digits) > 12:
        raise DeckoddsError("too_large", f"{quoted(digits, 20)} is far more than any deck holds. Use a smaller number.")
    return int(digits)


def _amount(match: re.Match[str]) -> tuple[int, int | None]:
    if match["low"] is None:
        return 0, 0
    low = _number(match["low"])
    how = "at most " if match["fewer"] else match["how"].replace("less", "fewer")
    if (how, low) == ("fewer than ", 0):
        raise bad_question("No count is under 0. Write “no” for none.")
    if match["high"] is None:
        bounds = {"at most ": (0, low), "exactly ": (low, low), "fewer than ": (0, low - 1)}
        return bounds.get(how, (low + (how == "more than "), None))
    high = _number(match["high"])
    if match["how"] or high < low:
        raise bad_question(f"{quoted(match.group())} is not a range. Write it like “2 to 4”.")
    return low, high
