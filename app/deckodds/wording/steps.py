"""What a card does, in a player's words."""

from itertools import groupby

from deckodds.model import steps
from deckodds.model.card import Card
from deckodds.model.card_set import CardSet
from deckodds.model.steps import ANY_COLOUR, ITS_COLOURS, Effect, Having, ManaChoices, TapsFor, Way
from deckodds.query.step_forms import ANY_CARD
from deckodds.query.steps import ways_without_a_deck
from deckodds.query.words import listed, plural
from deckodds.wording.sets import set_in_words

_FOUND_TO = {
    "hand": "",
    "top": " and puts it on top",
    "play": " and puts it into play",
    "play tapped": " and puts it into play tapped",
    "graveyard": " and puts it in the graveyard",
}
_PLAIN_EFFECTS: dict[type, str] = {
    steps.DiscardHand: "discards your hand",
    steps.ShuffleHand: "shuffles your hand into the deck",
    steps.Shuffle: "shuffles",
    steps.ExtraLand: "lets you play one more land",
    steps.NoMoreDraws: "stops further draws this turn",
}


def describe_steps(card: Card) -> str:
    """A sentence for each way to play it. Blank if it has no steps, or none that can be read."""
    sentences = [_way(way, card) for way in ways_without_a_deck(card.does or "")]
    text = ". Or: ".join(filter(None, sentences))
    return text and f"{text[0].upper()}{text[1:]}."


def _way(way: Way, card: Card) -> str:
    if way.cost and way == Way(cost=way.cost):
        return f"cast for {way.cost}, with none of that"
    clauses = []
    if way.as_land:
        clauses.append("played as a land")
    if way.cost:
        clauses.append(f"discarded for {way.cost}" if way.cycles else f"cast for {way.cost}")
    if way.extra_cost:
        clauses.append(f"as a cost it {_effect(way.extra_cost, card)}")
    if way.enchants:
        clauses.append(f"goes on {_one(way.enchants)}" if way.taps else f"needs {_one(way.enchants)} in play")
    if way.enters_tapped:
        clauses.append("enters tapped")
    elif way.untapped_if:
        clauses.append(f"enters tapped unless {_having(way.untapped_if)}")
    clauses += [" or ".join(_taps(tap, card) for tap in way.taps), _in_order(way.effects, card)]
    clauses += [f"makes each {_kind(cut.among)} cost {cut.less} less" for cut in way.reductions]
    if way.each_turn:
        clauses.append(f"on each later turn it {_in_order(way.each_turn, card)}")
    if way.whenever:
        verb = "is cast" if "Instant" in way.whenever.label or "Sorcery" in way.whenever.label else "enters"
        clauses.append(f"whenever {_one(way.whenever)} {verb} it {_in_order(way.triggered, card)}")
    if way.pay:
        price = f"pay {way.pay} and " if way.pay.mana_value else ""
        clauses.append(f"when you {price}give it up, it {_in_order(way.once_paid, card) or 'leaves'}")
    limits = {"one copy a turn": way.once_a_turn, "only as the turn’s first play": way.first_play}
    limits["only before any card has drawn this turn"] = way.before_drawing
    return "; ".join(filter(None, [*clauses, *(words for words, holds in limits.items() if holds)]))


def _in_order(effects: tuple[Effect, ...], card: Card) -> str:
    runs = [(words, len(list(run))) for words, run in groupby(_effect(effect, card) for effect in effects)]
    return ", then ".join(words if times == 1 else f"{words} ({times} times)" for words, times in runs)


def _effect(effect: Effect, card: Card) -> str:
    match effect:
        case steps.AddMana(mana):
            return f"adds {_mana(mana, card)}"
        case steps.MakeTreasure(count):
            return f"makes {plural(count, 'Treasure')}"
        case steps.Draw(cards):
            return f"draws {plural(cards, 'card')}"
        case steps.DrawUntil(size):
            return f"draws until you hold {size}"
        case steps.Scry(cards, banishes):
            return f"{'surveils' if banishes else 'scries'} {cards}"
        case steps.Reorder(cards, may_shuffle):
            return f"puts the top {cards} in any order{' or shuffles' if may_shuffle else ''}"
        case steps.Look(cards, take, among, banishes):
            taken = str(take) if among.label == ANY_CARD else _some(take, among)
            return f"looks at the top {cards} and takes {taken}{', losing the rest' if banishes else ''}"
        case steps.Search(among, to):
            return f"searches for {ANY_CARD if among.label == ANY_CARD else _one(among)}{_FOUND_TO[to]}"
        case steps.PutIntoPlay(among, tapped):
            return f"may put {_one(among)} from your hand into play{' tapped' if tapped else ''}"
        case steps.PutBack(cards):
            return f"puts {plural(cards, 'card')} back on top"
        case steps.Discard(cards, among):
            return f"discards {_some(cards, among)}"
        case steps.Sacrifice(cards, among):
            return f"sacrifices {_some(cards, among)}"
        case steps.ReturnToHand(among):
            return f"returns {_one(among)} to your hand"
        case steps.Banish(cards):
            return f"banishes the top {plural(cards, 'card')}"
    return _PLAIN_EFFECTS[type(effect)]


def _taps(tap: TapsFor, card: Card) -> str:
    text = f"taps {'once ' if tap.once else ''}for {_mana(tap.mana, card)}"
    if tap.per:
        text += f" for each {_kind(tap.per)}"
    if tap.paying:
        text += f" if you pay {tap.paying}"
    if tap.only_for:
        text += f" to cast {_one(tap.only_for)}"
    return f"{text} while {listed([_having(need) for need in tap.needs])}" if tap.needs else text


def _mana(mana: ManaChoices, card: Card) -> str:
    if mana == tuple((colour,) * len(mana[0]) for colour in ANY_COLOUR):
        return f"{len(mana[0])} mana of one colour"
    return " or ".join(_bundle(bundle, card) for bundle in mana)


def _bundle(bundle: tuple[str, ...], card: Card) -> str:
    colours = card.produces or "" if bundle[0] == ITS_COLOURS else bundle[0]
    if len(colours) == 1:
        return "".join(f"{{{colours if one == ITS_COLOURS else one}}}" for one in bundle)
    if colours == ANY_COLOUR:
        return f"{len(bundle)} mana of any colour{'s' if len(bundle) > 1 else ''}"
    return listed([f"{{{colour}}}" for colour in colours], "or") or "1 mana"


def _having(having: Having) -> str:
    where = "you hold" if having.in_hand else "you have"
    if having.high is not None:
        return f"{where} at most {having.high} other {_kind(having.among)}"
    return f"{where} {_one(having.among) if having.low == 1 else f'{having.low} other {_kind(having.among)}'}"


def _kind(cards: CardSet) -> str:
    if cards.label == ANY_CARD:
        return "card"
    return set_in_words(cards.label) if cards.label.startswith("[") else cards.label.replace('"', "")


def _one(cards: CardSet) -> str:
    kind = _kind(cards)
    return f"{'an' if kind[0].lower() in 'aeiou' else 'a'} {kind}"


def _some(count: int, cards: CardSet) -> str:
    if count == 1:
        return _one(cards)
    return plural(count, "card") if cards.label == ANY_CARD else f"{count} {_kind(cards)}"


def assumed_when_played(card: Card) -> str:
    """A land's `assumption` is made for lands alone. Played, its steps say instead what it makes and how it enters."""
    ways = ways_without_a_deck(card.does or "")
    is_played = any(way.taps or way.searches or way.enters_tapped or way.untapped_if for way in ways)
    return "" if is_played else card.assumption
