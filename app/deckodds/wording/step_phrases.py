"""The cards, numbers, conditions and mana of a step, in a player's words."""

import re

from deckodds.model.abilities import (
    ALL,
    ANY_COLOUR,
    PRONOUNS,
    Amount,
    CardsIn,
    Check,
    ManaChoices,
    On,
    Quantity,
    Varying,
)
from deckodds.model.card_set import CardSet
from deckodds.query.steps.phrases import ANY_CARD
from deckodds.query.words import listed
from deckodds.wording.sets import set_in_words

PLACES = {
    "library": "your library", "top": "the top of your library", "bottom": "the bottom of your library",
    "seen": "those cards", "hand": "your hand", "graveyard": "your graveyard", "played": "your graveyard",
    "exile": "exile", "command": "the command zone", "play": "play",
}  # fmt: skip
_PRONOUNS = {"it": "it", "that": "that card", "host": "its bearer"}
_BEFORE = ("other", "tapped", "untapped", "attacking", "token", "nontoken")
_AFTER = {
    "within X": "with mana value X or less", "exactly X": "with mana value X",
    "sharing X": "with total mana value X or less", "named": "with the chosen name", "new name": "with a new name",
    "not that": "other than that one",
}  # fmt: skip
_RESOURCES = {
    "life": "your life", "damage": "the damage dealt", "poison": "the opponent’s poison", "energy": "your energy",
    "opponents": "the number of opponents", "that many": "the number of those cards",
}  # fmt: skip
_PAST = {"enters": "that entered", "dies": "that died", "leaves": "that left play", "attacks": "that attacked"}
_ONLY_WHILE_NO = {"plays": "only as the turn’s first play", "cards drawn": "only before any card has drawn this turn"}


def kind(cards: CardSet | None, noun: str = "card") -> str:
    if cards is None or cards.label == ANY_CARD:
        return noun
    return set_in_words(cards.label) if cards.label.startswith("[") else cards.label.replace('"', "")


def with_article(words: str) -> str:
    if words.startswith("other "):
        return f"an{words}"
    return f"{'an' if words[:1].lower() in 'aeiou' else 'a'} {words}"


def one(cards: CardSet | None) -> str:
    return with_article(kind(cards))


def _noun(cards: CardsIn | On, is_plural: bool = False) -> str:
    """As in "other tapped Elf with mana value X". A name or a type is never made plural."""
    is_in_play = isinstance(cards, CardsIn) and cards.location == "play"
    plain = "permanent" if is_in_play else "spell" if isinstance(cards, On) and cards.event == "cast" else "card"
    before = [word for word in _BEFORE if word in cards.only]
    after = [words for word, words in _AFTER.items() if word in cards.only]
    return " ".join([*before, kind(cards.among, plain + "s" * is_plural), *after])


def _pronoun(cards: CardsIn | On) -> str:
    return next((words for word, words in _PRONOUNS.items() if word in cards.only), "")


def where(cards: CardsIn | On) -> str:
    """Blank for cards in play, and for one that is already known."""
    if isinstance(cards, On):
        return f" {_PAST.get(cards.event, cards.event)} this turn"
    if cards.location in ("play", "any") or cards.only & PRONOUNS:
        return ""
    return f" {'among' if cards.location == 'seen' else 'in'} {PLACES[cards.location]}"


def some(cards: CardsIn | On, amount: Amount = 1, optional: bool = False) -> str:
    """As in "it", "an Elf", "up to 2 cards" or "each Land"."""
    if pronoun := _pronoun(cards):
        return pronoun
    if amount == ALL:
        return f"any number of {_noun(cards, True)}" if optional else f"each {_noun(cards)}"
    if amount == 1 and not optional:
        return with_article(_noun(cards))
    return "up to " * optional + much(amount, _noun(cards), _noun(cards, True))


def much(amount: Amount, noun: str = "", nouns: str = "") -> str:
    """As in "2 cards", "X damage" or "1 life for each Elf"."""
    figure, each = split(amount)
    if isinstance(amount, Varying) and noun and figure == "1" and not _is_counted(amount.of):
        return f"{nouns or noun} equal to {number(amount.of)}"
    return f"{figure} {noun if figure == '1' else nouns or noun}".strip() + each


def split(amount: Amount) -> tuple[str, str]:
    """Its size with no sign, and the words that multiply it."""
    if isinstance(amount, int):
        return str(abs(amount)), ""
    if amount.times == 1 and amount.of in ("X", "that many"):
        return str(amount.of), ""
    if isinstance(amount.of, CardsIn | On) and _is_counted(amount.of):
        return str(amount.times), f" for each {_noun(amount.of)}{where(amount.of)}"
    return str(amount.times), " for each opponent" if amount.of == "opponents" else f" times {number(amount.of)}"


def is_negative(amount: Amount) -> bool:
    return amount < 0 if isinstance(amount, int) else amount.negated


def signed(amount: Amount) -> str:
    return f"{'-' if is_negative(amount) else '+'}{split(amount)[0]}"


def _is_counted(of: Quantity) -> bool:
    if isinstance(of, str):
        return of == "opponents"
    return not of.measure if isinstance(of, CardsIn) else of.event not in ("damage dealt", "life gained")


def number(of: Quantity) -> str:
    if isinstance(of, str):
        return _RESOURCES.get(of, of)
    if _is_counted(of):
        return f"the number of {_noun(of, True)}{where(of)}"
    if isinstance(of, On):
        return f"the {of.event} this turn"
    measure = str(of.measure)
    if len(measure) == 1:
        return f"your devotion to {{{measure}}}"
    whose = _pronoun(of) or f"{'your ' * (not where(of))}{_noun(of, True)}{where(of)}"
    if measure.endswith("s"):
        return f"the number of {measure} {'on' if 'counters' in measure else 'among'} {whose}"
    how = "greatest " if of.greatest else "" if _pronoun(of) else "total "
    return f"its {measure}" if whose == "it" else f"the {how}{measure} of {whose}"


def formula(amount: Amount) -> str:
    if isinstance(amount, int):
        return str(amount)
    text = f"{amount.times} times " * (amount.times != 1) + number(amount.of)
    text += f" {'plus' if amount.plus > 0 else 'minus'} {abs(amount.plus)}" * bool(amount.plus)
    return f"half of {text}" if amount.over == 2 else text


def conditions(checks: tuple[Check, ...], joint: str = " if ") -> str:
    return joint + listed([condition(check) for check in checks]) if checks else ""


def condition(check: Check) -> str:
    of, low, high = check.of, check.low, check.high
    if isinstance(of, str) and of in _ONLY_WHILE_NO:
        return _ONLY_WHILE_NO[of]
    if isinstance(of, CardsIn) and _pronoun(of) and of.measure in (None, "marked"):
        return f"{_pronoun(of)} is {'not ' * (high == 0)}{_state(of)}"
    if isinstance(of, str) or not _is_counted(of):
        return f"{number(of)} is {f'{low} or more' if high is None else high if low == high else f'{high} or less'}"
    if high is None and low == 1:
        cards = with_article(_noun(of).removeprefix("other "))
    else:
        count = low if high is None else "no" if high == 0 else f"{'exactly' if low else 'at most'} {high}"
        cards = f"{count} {_noun(of, (low if high is None else high) != 1)}"
    if isinstance(of, On):
        return f"{cards} {'' if of.event in _PAST else 'got '}{where(of).removeprefix(' that').strip()}"
    return f"you hold {cards}" if of.location == "hand" else f"you have {cards}{where(of)}"


def _state(card: CardsIn) -> str:
    """What is asked of one known card."""
    if card.measure:
        return card.measure
    words = _noun(card).replace("permanent", "card")
    place = "" if card.location == "any" else f"in {PLACES[card.location]}"
    if kind(card.among) == "card" and (place or words.endswith(" card")):
        return f"{words.removesuffix('card')}{place}".strip()
    return f"{with_article(words)} {place}".strip()


def mana(choices: ManaChoices) -> str:
    """`ITS_COLOURS` is left in braces, for whoever knows the card."""
    if choices == tuple((colour,) * len(choices[0]) for colour in ANY_COLOUR):
        return f"{len(choices[0])} mana of one colour"
    return " or ".join(map(bundle, choices))


def bundle(colours: tuple[str, ...]) -> str:
    if len(colours[0]) == 1:
        return "".join(f"{{{colour}}}" for colour in colours)
    if colours[0] == ANY_COLOUR:
        return f"{len(colours)} mana of any colour{'s' if len(colours) > 1 else ''}"
    return listed([f"{{{colour}}}" for colour in colours[0]], "or") or "1 mana"


def after_you(words: str) -> str:
    """From "discards a card" to "discard a card"."""
    return re.sub(r"^(\w+?)(?:(?<=[sc]h)es|s)\b", r"\1", words).replace("itself", "it")
