"""What a card does, in a player's words."""

from itertools import groupby

from deckodds.model.abilities import (
    ANY_COLOUR,
    ITS_COLOURS,
    Ability,
    Add,
    AddMana,
    CardsIn,
    Check,
    Create,
    Effect,
    ManaChoices,
    Move,
    Shuffle,
    Varying,
    Way,
    mana_made,
)
from deckodds.model.card import Card
from deckodds.model.card_set import CardSet
from deckodds.query.steps.phrases import ANY_CARD
from deckodds.query.steps.ways import ways_without_a_deck
from deckodds.query.words import listed, plural
from deckodds.wording.sets import set_in_words

_FOUND_TO = {
    "top": " and puts it on top",
    "play": " and puts it into play",
    "graveyard": " and puts it in the graveyard",
}
_ADDED = {"land drops": "lets you play one more land", "draw bans": "stops further draws this turn"}
_ONLY_WHILE_NO = {"plays": "only as the turn’s first play", "cards drawn": "only before any card has drawn this turn"}


def describe_steps(card: Card) -> str:
    """A sentence for each way to play it. Blank if it has no steps, or none that can be read."""
    sentences = [_way(way, card) for way in ways_without_a_deck(card.does or "")]
    text = ". Or: ".join(filter(None, sentences))
    return text and f"{text[0].upper()}{text[1:]}."


def _way(way: Way, card: Card) -> str:
    play = way.play
    if play.cost and way == Way(Ability(cost=play.cost)):
        return f"cast for {play.cost}, with none of that"
    clauses = []
    if way.as_land:
        clauses.append("played as a land")
    if play.cost:
        clauses.append(f"discarded for {play.cost}" if way.cycles else f"cast for {play.cost}")
    clauses += [f"as a cost it {_move(cost)}" for cost in play.further_costs]
    if way.host:
        clauses.append(f"goes on {_one(way.host)}" if way.mana_abilities else f"needs {_one(way.host)} in play")
    if way.enters_tapped:
        clauses.append("enters tapped")
    elif way.untapped_if:
        clauses.append(f"enters tapped unless {_check(way.untapped_if)}")
    clauses += [" or ".join(_taps(ability, card) for ability in way.mana_abilities), _in_order(play.effects, card)]
    clauses += [f"makes each {_kind(cut.among)} cost {cut.less} less" for cut in way.reductions]
    clauses += [_later(ability, card) for ability in way.abilities if not ability.is_mana]
    clauses += ["one copy a turn"] * play.once_a_turn + [_check(check) for check in play.checks]
    return "; ".join(filter(None, clauses))


def _later(ability: Ability, card: Card) -> str:
    does = _in_order(ability.effects, card)
    if ability.trigger is None:
        price = f"pay {ability.cost} and " if ability.cost and ability.cost.mana_value else ""
        return f"when you {price}give it up, it {does or 'leaves'}"
    if (cards := ability.trigger.among) is None:
        return f"on each later turn it {does}"
    verb = "is cast" if "Instant" in cards.label or "Sorcery" in cards.label else "enters"
    return f"whenever {_one(cards)} {verb} it {does}"


def _in_order(effects: tuple[Effect, ...], card: Card) -> str:
    runs = [(words, len(list(run))) for words, run in groupby(_effect(effect, card) for effect in effects)]
    text = ", then ".join(words if times == 1 else f"{words} ({times} times)" for words, times in runs)
    return text.replace("into the deck, then shuffles", "into the deck")


def _effect(effect: Effect, card: Card) -> str:
    match effect:
        case Move():
            return _move(effect)
        case AddMana(mana):
            return f"adds {_mana(mana, card)}"
        case Create(token, int(count)):
            return f"makes {plural(count, token.name)}"
        case Shuffle(optional):
            return "may shuffle" if optional else "shuffles"
        case Add(resource):
            return _ADDED[resource]
    raise NotImplementedError(effect)


def _move(move: Move) -> str:
    tapped = " tapped" if move.tapped else ""
    match move:
        case Move("top", "hand", int(take), among, look=cards) if cards:
            taken = str(take) if _kind(among) == "card" else _some(take, among)
            return f"looks at the top {cards} and takes {taken}{', losing the rest' if move.rest == 'exile' else ''}"
        case Move("top", "top", look=cards):
            return f"puts the top {cards} in any order"
        case Move("top", "bottom" | "graveyard", look=cards) if cards:
            return f"{'scries' if move.target == 'bottom' else 'surveils'} {cards}"
        case Move("top", "hand", Varying(plus=size)):
            return f"draws until you hold {size}"
        case Move("top", "hand" | "exile", int(cards)):
            return f"{'draws' if move.draws else 'banishes the top'} {plural(cards, 'card')}"
        case Move("library", target, among=among):
            found = ANY_CARD if _kind(among) == "card" else _one(among)
            return f"searches for {found}{_FOUND_TO.get(target, '')}{tapped}"
        case Move("hand", "play", among=among):
            return f"may put {_one(among)} from your hand into play{tapped}"
        case Move("hand", "top", int(cards)):
            return f"puts {plural(cards, 'card')} back on top"
        case Move("hand", target, Varying()):
            return "shuffles your hand into the deck" if target == "library" else "discards your hand"
        case Move(source, "graveyard", int(cards), among):
            return f"{'discards' if source == 'hand' else 'sacrifices'} {_some(cards, among)}"
        case Move("play", "hand", among=among):
            return f"returns {_one(among)} to your hand"
    raise NotImplementedError(move)


def _taps(ability: Ability, card: Card) -> str:
    made = mana_made(ability)
    text = f"taps {'once ' if ability.further_costs else ''}for {_mana(made.mana, card)}"
    if isinstance(made.times, Varying) and isinstance(made.times.of, CardsIn):
        text += f" for each {_kind(made.times.of.among)}"
    if ability.cost:
        text += f" if you pay {ability.cost}"
    if made.only_for:
        text += f" to cast {_one(made.only_for)}"
    return f"{text} while {listed([_check(check) for check in ability.checks])}" if ability.checks else text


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


def _check(check: Check) -> str:
    if not isinstance(check.of, CardsIn):
        return _ONLY_WHILE_NO[check.of]
    where, among = "you hold" if check.of.location == "hand" else "you have", check.of.among
    if check.high is not None:
        return f"{where} at most {check.high} other {_kind(among)}"
    return f"{where} {_one(among) if check.low == 1 else f'{check.low} other {_kind(among)}'}"


def _kind(cards: CardSet | None) -> str:
    if cards is None or cards.label == ANY_CARD:
        return "card"
    return set_in_words(cards.label) if cards.label.startswith("[") else cards.label.replace('"', "")


def _one(cards: CardSet | None) -> str:
    kind = _kind(cards)
    return f"{'an' if kind[0].lower() in 'aeiou' else 'a'} {kind}"


def _some(count: int, cards: CardSet | None) -> str:
    if count == 1:
        return _one(cards)
    return plural(count, "card") if _kind(cards) == "card" else f"{count} {_kind(cards)}"


def assumed_when_played(card: Card) -> str:
    """A land's `assumption` is made for lands alone. Played, its steps say instead what it makes and how it enters."""
    ways = ways_without_a_deck(card.does or "")
    is_played = any(way.mana_abilities or way.searches or way.enters_tapped or way.untapped_if for way in ways)
    return "" if is_played else card.assumption
