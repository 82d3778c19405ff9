"""The steps that move a card or change a number, in a player's words. Any of them may be a cost."""

from dataclasses import replace

from deckodds.model.abilities import ALL, IT, WHOLE_HAND, Add, Amount, CardsIn, Modify, Move, Varying
from deckodds.query.steps.phrases import ANY_CARD
from deckodds.wording.step_phrases import PLACES, formula, is_negative, kind, much, signed, some, split, where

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


def as_cost(cost: Move | Modify | Add) -> str:
    return f"pays {much(cost.amount, cost.resource)}" if isinstance(cost, Add) else change(cost)


def change(effect: Move | Modify | Add) -> str:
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
    both = [amounts.get(stat, 0) for stat in ("power", "toughness")]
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
