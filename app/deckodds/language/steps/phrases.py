"""The parts of a step in a player's words: its cards, numbers, conditions and mana, and what it changes."""

import re
from dataclasses import replace

from deckodds.language.steps.text import ANY_CARD, SIZE, masked, outside_brackets
from deckodds.language.words import listed
from deckodds.model.abilities import (
    ALL,
    IT,
    PRONOUNS,
    WHOLE_HAND,
    Add,
    Amount,
    CardsIn,
    Check,
    Modify,
    Move,
    On,
    Quantity,
    Varying,
)
from deckodds.model.condition import CardSet
from deckodds.model.mana import ANY_COLOUR, ManaChoices

_LIMIT = re.compile(r"(mv|power|toughness) *([<>]?=?) *(\d+)")
_LIMIT_WORDS = {"<=": "{} or less", ">=": "{} or more", "=": "{}", "<": "below {}", ">": "above {}"}
_WRAPPED = re.compile(r"[\[(]\0*[\])]")
_MAKES = re.compile(r"produces:(\w)")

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

_FOUND_TO = {
    "top": " and puts it on top",
    "play": " and puts it into play",
    "graveyard": " and puts it in the graveyard",
    "exile": " and exiles it",
    "seen": " and reveals it",
}
_FROM_THE_TOP = {"hand": "draws", "exile": "banishes the top", "graveyard": "mills", "seen": "looks at the top"}
_PLAYABLE = {0: "", 1: " to be played this turn", 2: " to be played by the end of your next turn"}
_CHOOSERS = {"you": "", "opponent": " of the opponent’s choice", "chance": " at random"}
_ADDED = {
    "land drops": "lets you play one more land",
    "draw bans": "stops further draws this turn",
    "wins": "wins the game",
    "losses": "loses the game",
    "extra turns": "gives you another turn",
    "combats": "gives you another combat",
    "skipped draws": "skips the turn’s draw",
    "graveyard bans": "exiles what would go to your graveyard this turn",
}


def _set_in_words(text: str) -> str:
    """A step's set, such as `[Creature and power>=3]`, as a player would say it."""
    text = _unwrapped(text)
    if len(choices := outside_brackets(text, " or ")) > 1:
        return listed([_set_in_words(choice) for choice in choices], "or")
    words, limits = [], []
    for term in map(_unwrapped, outside_brackets(text, " and ")):
        if (limit := _LIMIT.fullmatch(term)) and limit[2]:
            limits.append(f"with {limit[1].replace('mv', 'mana value')} {_LIMIT_WORDS[limit[2]].format(limit[3])}")
        elif all(_MAKES.fullmatch(choice) for choice in outside_brackets(term, " or ")):
            limits.append(f"that makes {listed([f'{{{colour}}}' for colour in _MAKES.findall(term)], 'or')}")
        elif term == text:
            words.append(re.sub("^not ", "non-", term).replace('"', ""))
        else:
            words.append(_set_in_words(term))
    # What a card is not goes before what it is, and a choice of types last.
    words = sorted(dict.fromkeys(words), key=lambda word: (" or " in word, not word.startswith("non-")))
    needs_a_noun = all(word.startswith("non-") for word in words)
    return " ".join([*words, *["card"] * (needs_a_noun and bool(limits)), *limits]) or "card"


def _unwrapped(text: str) -> str:
    while _WRAPPED.fullmatch(masked(text)):
        text = text[1:-1].strip()
    return text


def kind(cards: CardSet | None, noun: str = "card") -> str:
    if cards is None or cards.label == ANY_CARD:
        return noun
    return _set_in_words(cards.label) if cards.label.startswith("[") else cards.label.replace('"', "")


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


def as_cost(cost: Move | Modify | Add) -> str:
    return f"pays {much(cost.amount, cost.resource)}" if isinstance(cost, Add) else change(cost)


def change(effect: Move | Modify | Add) -> str:
    """A step that moves a card or changes a number. Any of these may be a cost."""
    if isinstance(effect, Move):
        tapped = " tapped" if effect.tapped else ""
        return _move(effect) + tapped + _PLAYABLE.get(effect.playable, " to be played later")
    return _modify(effect) if isinstance(effect, Modify) else _add(effect)


def _object(cards: CardsIn, amount: Amount, optional: bool = False) -> str:
    return "itself" if "it" in cards.only else some(cards, amount, optional)


def _move(move: Move) -> str:
    match move:
        case Move("top", "hand", int(take), among, look=look) if look:
            taken = str(take) if kind(among) == "card" else some(move.cards, take)
            return f"looks at the top {look} and takes {taken}{', losing the rest' if move.rest == 'exile' else ''}"
        case Move("top", "top", look=look):
            return f"puts the top {look} in any order"
        case Move("top", "bottom" | "graveyard", look=look) if look:
            return f"{'scries' if move.target == 'bottom' else 'surveils'} {look}"
        case Move("top", "hand", Varying(times=-1, plus=size)):
            return f"draws until you hold {size}"
        case Move("top", target, amount) if target in _FROM_THE_TOP:
            cards = "your whole library" if amount == ALL else much(amount, "card", "cards")
            return f"{_FROM_THE_TOP[target].removesuffix(' the top' * (amount == ALL))} {cards}"
        case Move("library", target, amount) if amount != ALL and target in (*_FOUND_TO, "hand"):
            found, then = some(move.cards, amount, move.optional and amount != 1), _FOUND_TO.get(target, "")
            then = then if amount == 1 else then.replace(" it", " them")
            return f"searches for {ANY_CARD if found == 'a card' else found}{then}"
        case Move("hand", "top", int(amount)) if kind(move.among) == "card" and not move.only and amount != ALL:
            return f"puts {much(amount, 'card', 'cards')} back on top"
        case Move("hand", "library" | "graveyard", amount) if amount == WHOLE_HAND:
            return "shuffles your hand into the deck" if move.target == "library" else "discards your hand"
    return _picked_move(move)


def _picked_move(move: Move) -> str:
    may = move.optional and move.amount == 1
    cards = _object(move.cards, move.amount, move.optional and not may) + _CHOOSERS[move.chooser]
    origin = f" from {PLACES[move.source]}" if where(move.cards) else ""
    if move.source == "seen" and cards == "each card":
        cards, origin = "the rest", ""
    if move.target in ("graveyard", "played") and move.source in ("hand", "play"):
        verb = "discard" if move.source == "hand" else "destroy" if move.is_destroyed else "sacrifice"
        rest = cards
    elif move.target in ("exile", "seen"):
        verb, rest = "exile" if move.target == "exile" else "reveal", cards + origin
    elif move.source in ("play", "graveyard") and move.target in ("hand", "play"):
        verb, rest = "return", f"{cards}{origin} to {PLACES[move.target]}"
    else:
        place = {"top": "on top", "bottom": "on the bottom"}.get(move.target) or f"into {PLACES[move.target]}"
        verb, rest = "put", f"{cards}{origin} {place}"
    return f"may {verb} {rest}" if may else f"{verb}s {rest}"


def _modify(modify: Modify) -> str:
    cards, is_less = modify.cards, is_negative(modify.amount)
    if modify.change == "tapped":
        cards = replace(cards, only=cards.only - {"tapped", "untapped"})
        return f"{'untaps' if is_less else 'taps'} {_object(cards, modify.number)}"
    whom = _object(cards, modify.number) + where(cards)
    match modify.change:
        case "counters" if is_less:
            return f"removes {counters(modify)} from {whom}"
        case "counters" | "+1/+1 counters":
            return f"puts {counters(modify)} on {whom}"
        case "power" | "toughness":
            return pump(modify, {modify.change: modify.amount})
        case "attached":
            return f"goes on {whom}"
        case "frozen":
            return f"keeps {whom} from untapping next turn"
        case "marked":
            return f"marks {whom}"
    gift = f"lets {whom} attack" if modify.change == "attacks" else f"gives {whom} {modify.change}"
    return gift.replace("lets itself", "can") + " this turn" * (not modify.lasting)


def counters(modify: Modify) -> str:
    stats = "" if modify.change == "counters" else "-1/-1 " if is_negative(modify.amount) else "+1/+1 "
    return much(modify.amount, f"{stats}counter", f"{stats}counters")


def pump(modify: Modify, amounts: dict[str, Amount]) -> str:
    verb = "gets" if modify.cards.only == IT else f"gives {some(modify.cards, modify.number)}"
    return f"{verb} {power_and_toughness(amounts)}{' this turn' * (not modify.lasting)}"


def power_and_toughness(amounts: dict[str, Amount]) -> str:
    both = [amounts.get(stat, 0) for stat in SIZE]
    return "/".join(map(signed, both)) + max(split(amount)[1] for amount in both)


def _add(add: Add) -> str:
    match add.resource:
        case "X":
            return f"takes X to be {formula(add.amount)}"
        case "damage":
            return f"deals {much(add.amount, 'damage')}"
        case "poison":
            return f"gives {much(add.amount, 'poison counter', 'poison counters')}"
        case "life" | "energy":
            return f"{'loses' if is_negative(add.amount) else 'gains'} you {much(add.amount, add.resource)}"
    return _ADDED.get(add.resource) or f"adds {much(add.amount)} to {add.resource}"
