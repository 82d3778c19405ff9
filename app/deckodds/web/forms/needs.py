"""The need columns of a form as question text, so that rows and questions become the same condition."""

import re
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from deckodds.errors import DeckoddsError, quoted
from deckodds.language.questions.grammar import parse
from deckodds.language.questions.tokens import MANA, NO_NEAR_NAME
from deckodds.language.questions.vocabulary import key_of
from deckodds.language.words import amount
from deckodds.model.condition import Count, Deadline, Rows
from deckodds.schema.deadlines import check_deadline, drawable
from deckodds.schema.fields import tidy
from deckodds.schema.forms import UnfinishedError
from deckodds.schema.links import FormRow
from deckodds.schema.numbers import read_need
from deckodds.schema.prepared import PreparedDeck

_ZONES = ("", "hand", "play", "graveyard", "library")


class _Want(NamedTuple):
    low: int
    high: int | None
    words: str
    rows: Rows
    suffix: str
    can_be_found: bool


def hand_texts(lines: list[FormRow], names: list[str], prepared: PreparedDeck) -> dict[int, str]:
    """The question that each need column asks, by its number from 0. A column that asks nothing is left out."""
    wants: dict[int, list[_Want]] = {}
    mana: dict[int, list[str]] = {}
    tutors = [_cards(name, f"rows.{index}", prepared) for index, name in enumerate(names) if lines[index].tutor]
    lands = prepared.deck.of_type("Land") if tutors else 0
    for index, (line, name) in enumerate(zip(lines, names, strict=True)):
        needs = {hand: read_need(need, f"rows.{index}.need.{hand}") for hand, need in enumerate(line.needs) if need}
        needs = {hand: need for hand, need in needs.items() if need != (0, None)}
        if needs and is_mana_row(line) and prepared.deal.game.is_magic and not prepared.vocabulary.find(key_of(name)):
            for hand, need in needs.items():
                mana.setdefault(hand, []).append(_mana_text(line, need, f"rows.{index}", hand, prepared))
        elif needs:
            words, rows = _cards(name, f"rows.{index}", prepared)
            suffix = _suffix(line, f"rows.{index}", prepared)
            if line.have.strip():
                _check_is_no_choice(name, f"rows.{index}", prepared)
            can_be_found = bool(tutors) and not (line.tutor or line.zone or rows & lands)
            for hand, (low, high) in needs.items():
                wants.setdefault(hand, []).append(_Want(low, high, words, rows, suffix, can_be_found and low > 0))
    cards = {hand: [_with_tutors(wanted, tutors, prepared)] for hand, wanted in wants.items()}
    return {hand: " and ".join(cards.get(hand, []) + mana.get(hand, [])) for hand in sorted(cards | mana)}


def is_mana_row(line: FormRow) -> bool:
    """A need for "mana" or "green mana", and not for a card."""
    return not line.have.strip() and bool(MANA.fullmatch(f"1 {key_of(line.card)}"))


def _mana_text(line: FormRow, need: tuple[int, int | None], row: str, hand: int, prepared: PreparedDeck) -> str:
    text = f"{need[0]} {key_of(line.card)}"
    if need[1] is not None or not MANA.fullmatch(text):
        raise DeckoddsError("bad_input", "Write the mana that you need as one number, such as 3.", f"{row}.need.{hand}")
    return text + _suffix(replace(line, zone=""), row, prepared)


def tutor_notes(lines: list[FormRow]) -> list[str]:
    """What the tutor tick does to a need with an upper limit, where a form has both."""
    limited = any(read_need(need, "")[1] is not None for line in lines if not line.tutor for need in line.needs)
    note = (
        "A tutor makes up for a copy that is missing. It never counts against an upper limit: "
        "=1 holds with one copy drawn, or with none and a tutor, and <=1 looks only at the copies drawn."
    )
    return [note] if limited and any(line.tutor for line in lines) else []


def _with_tutors(wants: list[_Want], tutors: list[tuple[str, Rows]], prepared: PreparedDeck) -> str:
    """A tutor stands in for a card only if that card is there to be found: not gone, and not among the prizes."""
    if not any(want.can_be_found for want in wants):
        return _hand_text(wants)
    spare = _spare_copies([want for want in wants if want.can_be_found], prepared)
    if any(copies < 0 for copies in spare.values()):
        return _hand_text(wants)
    tutor_words, tutor_rows = " or ".join(words for words, _ in tutors), reduce(or_, (rows for _, rows in tutors))
    widened = []
    for want in wants:
        if want.can_be_found:
            widened.append(
                want._replace(high=None, words=f"[{want.words} or {tutor_words}]", rows=want.rows | tutor_rows)
            )
        if not want.can_be_found or want.high is not None:
            widened.append(want._replace(low=0) if want.can_be_found else want)
    prizes = prepared.deal.game.prizes
    unprized = [f"{amount(0, copies)} {words} in prizes" for words, copies in spare.items() if copies < prizes]
    return " and ".join([_hand_text(widened), *unprized])


def _spare_copies(wants: list[_Want], prepared: PreparedDeck) -> dict[str, int]:
    """For each need, and each group of needs that share cards: the copies that the deck has beyond those needed."""
    groups = {want.rows: [want.words] for want in wants}
    spare = {}
    for rows in (waiting := list(groups)):
        prepared.budget.spend(5 + len(wants) + rows.bit_count())
        for want in wants:
            if want.rows & rows and want.rows | rows not in groups:
                groups[want.rows | rows] = [*groups[rows], want.words]
                waiting.append(want.rows | rows)
        copies = sum(card.have - card.gone for card in prepared.deck.cards_in(rows))
        words = groups[rows][0] if len(groups[rows]) == 1 else f"[{' or '.join(groups[rows])}]"
        spare[words] = copies - sum(want.low for want in wants if want.rows | rows == rows)
    return spare


def _cards(name: str, row: str, prepared: PreparedDeck) -> tuple[str, Rows]:
    if not name:
        raise UnfinishedError("Name the card that you need.", f"{row}.card")
    known = prepared.vocabulary.find(key_of(name))
    if known and known.rows:
        return prepared.vocabulary.written(name), known.rows
    words = name if re.fullmatch(r"\[[^\[\]]*\]", name) else f"[{name}]"
    try:
        choice = parse(words, prepared.vocabulary, f"{row}.card")
    except DeckoddsError as error:
        message = error.message.replace(NO_NEAR_NAME, "If it is a card, fill in “have”.")
        raise DeckoddsError(error.code, message, error.field) from None
    if choice.given or not isinstance(choice.goal, Count):
        raise DeckoddsError("bad_input", "Name a card, a type, or a choice such as “Tutor or Combo”.", f"{row}.card")
    return words, choice.goal.cards.rows


def _check_is_no_choice(name: str, row: str, prepared: PreparedDeck) -> None:
    """With copies of its own, "Piece or Tutor" would be one card of that name, and the tutors would not count."""
    if " or " in name and not any(card.aliases for card in prepared.deck.cards if card.name == name):
        for part in name.split(" or "):
            if any(key_of(card.name) == key_of(part) for card in prepared.deck.cards[:-1]):
                message = (
                    f"{quoted(part)} has its own row. To need a choice of cards, use a row with “have” left blank."
                )
                raise DeckoddsError("bad_input", message, f"{row}.card")


def _suffix(line: FormRow, row: str, prepared: PreparedDeck) -> str:
    if line.zone not in _ZONES and not (line.zone == "prizes" and prepared.deal.game.prizes):
        message = f"{prepared.deal.game.title} has no place called {quoted(line.zone, 20)}. Choose another."
        raise DeckoddsError("bad_input", message, f"{row}.zone")
    suffix = f" in {line.zone}" if line.zone else ""
    if turn := tidy(line.by_turn):
        if not re.fullmatch("[0-9]{1,9}", turn):
            raise DeckoddsError(
                "bad_input", f"{quoted(turn, 20)} is not a turn. Write digits, such as 3.", f"{row}.by_turn"
            )
        # Whether a turn is played or counted waits for the whole question, so one that suits either may pass here.
        deal, most = prepared.deal, drawable(prepared.deck, prepared.deal)
        if prepared.request.effects is not False:
            deal = replace(deal, effects=deal.seen_by(int(turn)) > most, is_idle=True)
        check_deadline(Deadline("turn", int(turn)), deal, most, f"{row}.by_turn")
        suffix += f" by turn {int(turn)}"
    return suffix


def _hand_text(wants: list[_Want]) -> str:
    """Each card fills one need only, so lower bounds that share cards join with + even where they have an upper one."""
    joined, apart = [], []
    once = twice = 0
    for want in wants:
        if want.low:
            once, twice = once | want.rows, twice | once & want.rows
    for want in wants:
        joins = want.low > 0 and (want.high is None or bool(want.rows & twice))
        if joins:
            joined.append((f"{want.low} {want.words}" if want.low > 1 else want.words, want.suffix))
        if want.high is not None:
            apart.append(f"{amount(0 if joins else want.low, want.high)} {want.words}{want.suffix}")
    if len({suffix for _, suffix in joined}) == 1:
        apart.insert(0, " + ".join(text for text, _ in joined) + joined[0][1])
    elif joined:
        apart.insert(0, " + ".join(f"({text}{suffix})" if suffix else text for text, suffix in joined))
    return " and ".join(apart)
