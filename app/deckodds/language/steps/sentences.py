"""What a card does, in a player's words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import assert_never

from deckodds.language.steps import phrases as say
from deckodds.language.steps.text import SIZE
from deckodds.language.steps.ways import ways_without_a_deck
from deckodds.language.words import listed
from deckodds.model.abilities import (
    ALL,
    IT,
    ITS_COLOURS,
    ITSELF,
    TREASURE,
    USE_UP,
    Ability,
    Add,
    AddMana,
    Amount,
    Become,
    Boost,
    Casting,
    Check,
    Choose,
    Create,
    Effect,
    Grant,
    Later,
    Modify,
    Move,
    Offer,
    On,
    Pick,
    Reduction,
    Repeat,
    Shuffle,
    Token,
    Varying,
    Way,
    mana_made,
)
from deckodds.model.deck import Card
from deckodds.model.mana import COLOUR_NAMES, Cost

_TIMES = {
    "upkeep": "at your upkeep", "turn": "on each later turn", "combat": "before each combat", "end": "at end of turn",
    "second main": "after combat", "attack": "whenever you attack", "life gained": "whenever you gain life",
    "damage dealt": "whenever you deal damage",
}  # fmt: skip
_EVENTS = {
    "enters": "enters", "dies": "dies", "leaves": "leaves play", "attacks": "attacks", "hits": "deals combat damage"
}  # fmt: skip
_CASTINGS = {
    "kicker": "is kicked", "madness": "may be cast when discarded", "plot": "it is then cast on a later turn",
    "instead": "may instead be cast", "flashback": "may be cast once from your graveyard",
}  # fmt: skip
_KEYWORDS = {ways_without_a_deck(word)[0].abilities[0]: word for word in ("prowess", "cascade")}


def describe_steps(card: Card) -> str:
    """A sentence for each way to play it. Blank if it has no steps, or none that can be read."""
    text = ". Or: ".join(filter(None, map(_way, ways_without_a_deck(card.does or ""))))
    text = text.replace(f"{{{ITS_COLOURS}}}", say.bundle((card.produces or "",)))
    return text and f"{text[0].upper()}{text[1:]}."


def assumed_when_played(card: Card) -> str:
    """A land's `assumption` is made for lands alone. Played, its steps say instead what it makes and how it enters."""
    ways = ways_without_a_deck(card.does or "")
    is_played = any(way.mana_abilities or way.searches or way.enters_tapped or way.untapped_if for way in ways)
    return "" if is_played else card.assumption


def _way(way: Way) -> str:
    if way.play.cost and way == Way(Ability(cost=way.play.cost)):
        return f"cast for {way.play.cost}, with none of that"
    text = "; ".join(filter(None, _clauses(way)))
    is_kicked = any(casting.name == "kicker" for casting in way.castings)
    return text.replace(say.condition(Check("X")), "it was kicked") if is_kicked else text


def _clauses(way: Way) -> Iterator[str]:
    play, chapters = way.play, _chapters(way)
    yield "played as a land" * way.as_land
    if way.cycles and play.further_costs:
        yield f"discarded if you {_price(play)}"
    else:
        half = f" as {say.with_article(' '.join(way.types))}" if way.types else ""
        if half or play.cost:
            yield f"{'discarded' if way.cycles else 'cast'}{half}{f' for {play.cost}' if play.cost else ''}"
        yield from (f"as a cost it {say.as_cost(cost)}" for cost in play.further_costs)
    yield "has nothing to aim at, so is cast only if you ask" * (not way.is_cast)
    if way.host:
        yield f"goes on {say.one(way.host)}" if way.mana_abilities else f"needs {say.one(way.host)} in play"
    if way.enters_tapped:
        yield "enters tapped"
    elif way.untapped_if:
        yield f"enters tapped unless {say.condition(way.untapped_if)}"
    yield "enters untapped" * way.enters_untapped
    yield from (f"enters with {say.counters(each)}" for each in way.enters_with if not chapters)
    yield from _boosts(way.boosts)
    yield " or ".join(map(_taps, way.mana_abilities))
    if way.extra_mana:
        more = "1 more mana" if way.extra_mana == ((ITS_COLOURS,),) else f"{say.mana(way.extra_mana)} more"
        yield f"makes {more} when tapped for mana"
    yield f"chapter 1: {_in_order(play.effects) or 'nothing'}" if chapters else _in_order(play.effects)
    yield from (f"chapter {at}: {_in_order(each.effects) or 'nothing'}" for at, each in enumerate(chapters, 2))
    yield from map(_reduction, way.reductions)
    yield from map(_grant, way.grants)
    yield from (_ability(each) for each in way.abilities if not (each.is_mana or _chapters_of(each)))
    yield from map(_casting, way.castings)
    yield from sorted(way.helpers)
    yield "one copy a turn" * play.once_a_turn
    yield from (text if text.startswith("only") else f"only if {text}" for text in map(say.condition, play.checks))


def _chapters(way: Way) -> list[Ability]:
    """A Saga's, from the second."""
    return [chapter for ability in way.abilities for chapter in _chapters_of(ability)]


def _chapters_of(ability: Ability) -> tuple[Ability, ...]:
    match ability:
        case Ability((lore, Choose(options, True)), On("turn")) if lore == Modify(ITSELF, "counters"):
            reads = [(Check(replace(ITSELF, measure="counters"), at, at),) for at in range(2, len(options) + 1)]
            return options[:-1] if [option.checks for option in options[:-1]] == reads else ()
    return ()


def _boosts(boosts: Sequence[Boost]) -> Iterator[str]:
    """The first power that follows `attacks` is the card's own."""
    waiting = list(boosts)
    while waiting:
        boost = waiting.pop(0)
        amounts: dict[str, Amount] = {boost.stat: boost.amount}
        after = waiting[0] if waiting and waiting[0].cards == boost.cards else None
        is_size = after and (boost.stat, after.stat, after.checks) == (*SIZE, boost.checks)
        if after and (is_size or (boost.stat, after.stat, after.checks) == ("attacks", "power", ())):
            amounts[after.stat] = waiting.pop(0).amount
        whom = "" if boost.cards.only == IT else f"{say.some(boost.cards, ALL)} "
        if boost.stat == "attacks":
            words = f"attacks for {say.formula(amounts.get('power', 0))}"
        elif boost.stat in SIZE:
            words = f"gets {say.power_and_toughness(amounts)}"
        else:
            words = "does not untap" if boost.stat == "frozen" else "has " * bool(whom) + boost.stat
        yield whom + words + say.conditions(boost.checks, " while ")


def _reduction(cut: Reduction) -> str:
    figure, each = say.split(cut.less)
    verb = f"makes each {say.kind(cut.among)} cost" if cut.among else "costs"
    return f"{verb} {figure} {'more' if say.is_negative(cut.less) else 'less'}{each}{say.conditions(cut.checks)}"


def _grant(grant: Grant) -> str:
    return f"gives each {say.kind(grant.among)} “{_way(grant.gift)}”"


def _price(ability: Ability | Casting, cost: Cost | None = None) -> str:
    """To follow "you". Blank if it is free."""
    cost = cost or ability.cost
    parts = [f"pay {cost}"] if cost and str(cost) != "{0}" else []
    parts += ["tap it"] * (isinstance(ability, Ability) and ability.must_be_ready)
    parts += ["give it up" if each == USE_UP else say.after_you(say.as_cost(each)) for each in ability.further_costs]
    return listed(parts)


def _taps(ability: Ability) -> str:
    made, is_single = mana_made(ability), USE_UP in ability.further_costs
    verb = "is sacrificed" if not ability.taps else "taps once" if is_single else "taps"
    others = tuple(cost for cost in ability.further_costs if cost != USE_UP)
    price = _price(Ability(cost=ability.cost, further_costs=others))
    text = f"{verb} for {_mana(replace(made, only_for=None))}{price and f' if you {price}'}"
    return text + _only_for(made) + say.conditions(ability.checks, " while ")


def _mana(made: AddMana) -> str:
    figure, each = say.split(made.times)
    return f"{say.mana(made.mana)}{f' times {figure}' * (figure != '1')}{each}{_only_for(made)}"


def _only_for(made: AddMana) -> str:
    return f" to cast {say.one(made.only_for)}" if made.only_for else ""


def _ability(ability: Ability) -> str:
    if ability in _KEYWORDS:
        return _KEYWORDS[ability]
    does, price = _in_order(ability.effects), _price(ability)
    paying = price and f" if you {price}"
    match ability:
        case Ability((Offer(by_madness=True),)):
            return ""
        case Ability((Move("hand", "exile"), Later(_, (Offer(), _), turns)), None):
            return f"suspend {turns}{paying}"
        case Ability((Move("hand", "exile"), Later(_, (Modify(change="marked"),))), None):
            return f"may be set aside{paying}"
        case Ability((Pick(cards), Modify(change="attached")), None, checks=()):
            return f"equips {say.one(cards.among)}{paying}"
        case Ability((_, *effects), further_costs=(Modify(amount=amount),), is_loyalty=True):
            return f"loyalty {say.signed(amount)}: {_in_order(effects) or 'nothing'}"
    limits = "" if ability.zone == "play" else f" while it is in {say.PLACES[ability.zone]}"
    limits += say.conditions(ability.checks) + ", once a turn" * ability.once_a_turn
    if (on := ability.trigger) is None:
        idle = "leaves" if USE_UP in ability.further_costs else "does nothing"
        return f"when you {price or 'like'}{limits}, it {does or idle}"
    if on.event == "arrival":
        verb = "is cast" if any(word in say.kind(on.among) for word in ("Instant", "Sorcery")) else "enters"
        return f"whenever {say.one(on.among)} {verb} it {does}"
    when = _TIMES.get(on.event) or f"whenever {say.some(on)} {_EVENTS.get(on.event, f'is {on.event}')}"
    return f"{when}{limits}{' it' if on.event == 'turn' else ','} {does}"


def _casting(casting: Casting) -> str:
    price, does = _price(casting, casting.extra_cost), _in_order(casting.effects)
    if casting.cost is None and casting.name != "kicker":
        price = "pay its cost" + (price and f" and {price}")
    how = _CASTINGS.get(casting.name, "may be played from your graveyard")
    text = f"{how} if you {price}" if price else f"{how} for free"
    text += "" if casting.name == "plot" else say.conditions(casting.checks, " while ")
    return f"{text}, and then {does}" if does and casting.name != "kicker" else text


def _in_order(effects: Sequence[Effect]) -> str:
    runs = [(words, len(list(run))) for words, run in groupby(_effects(effects))]
    text = ", then ".join(words if times == 1 else f"{words} ({times} times)" for words, times in runs)
    return text.replace("into the deck, then shuffles", "into the deck")


def _grouped(effects: Sequence[Effect], when: str = "") -> str:
    """In brackets if there are several, so that the words round them hold for all. `when` starts with a space."""
    text = _in_order(effects) or "does nothing"
    return f"{when} ({text})".lstrip() if ", then" in text or ", or else" in text else text + when


def _effects(effects: Sequence[Effect]) -> Iterator[str]:
    """Two effects that one step wrote are said as one."""
    waiting = list(effects)
    while waiting:
        match waiting:
            case [Modify(cards, "power") as first, Modify(same, "toughness") as second, *rest] if cards == same:
                yield say.pump(first, {"power": first.amount, "toughness": second.amount})
            case [Repeat((Move("top", "seen"),), None, (_,)), Pick(found), *rest] if "that" in found.only:
                yield f"reveals cards until it finds {say.some(replace(found, only=found.only - {'that'}))}"
            case [Pick(cards, True), Modify(change="attached"), *rest]:
                yield f"goes on {say.some(cards)}{say.where(cards)}"
            case [effect, *rest]:
                yield _effect(effect)
        waiting = rest


def _effect(effect: Effect) -> str:
    match effect:
        case Move() | Modify() | Add():
            return say.change(effect)
        case AddMana():
            return f"adds {_mana(effect)}"
        case Shuffle(optional):
            return "may shuffle" if optional else "shuffles"
        case Pick(names_it=True):
            return "names a card"
        case Pick(cards, is_target, optional):
            return f"{'targets' if is_target else 'picks'} {say.some(cards, 1, optional)}{say.where(cards)}"
        case Create():
            return _create(effect)
        case Become(face):
            return f"becomes {say.with_article(_token(face)) + _token_does(face) if face else 'a copy of that card'}"
        case Choose():
            return _choice(effect)
        case Repeat(effects, None, until):
            return _grouped(effects, say.conditions(until, " again and again until "))
        case Repeat(effects, Varying(times=1) as times) if say.split(times)[1].startswith(" for"):
            return _grouped(effects, say.split(times)[1])
        case Repeat(effects, times):
            return _grouped(effects, f" {say.much(times or 0, 'time', 'times')}")
        case Later(event, effects, turns):
            when = "the next end step" if event == "end" else "your next upkeep"
            return f"{f'at {when}' if turns == 1 else f'{turns} upkeeps later'} {_grouped(effects)}"
        case Offer(cards):
            return f"may cast {say.some(cards)}{say.where(cards)} for free"
        case Grant():
            return f"{_grant(effect)} this turn"
    assert_never(effect)


def _choice(choice: Choose) -> str:
    first, *others = choice.options
    if len(others) != 1 or not (choice.forced or _price(first) or not others[0].effects):
        return "either " * bool(others) + " or ".join(_grouped(option.effects) for option in choice.options)
    when = say.conditions(first.checks) or f" if you {_price(first) or 'like'}"
    otherwise = _grouped(others[0].effects) if others[0].effects else ""
    if otherwise and not first.effects:
        return f"{otherwise} unless{when.removeprefix(' if')}"
    return f"{_grouped(first.effects, when)}{otherwise and f', or else {otherwise}'}"


def _create(create: Create) -> str:
    token = create.token
    state = "tapped " * create.tapped + "attacking " * create.attacking
    name, names = (_token(token), f"{_token(token)} tokens") if token else ("copy of that card", "copies of that card")
    names = "Treasures" if token == TREASURE else names
    made = (
        say.with_article(state + name) if create.amount == 1 else say.much(create.amount, state + name, state + names)
    )
    return f"makes {made}{_token_does(token) if token else ''}{' on that card' * create.attached}"


def _token(token: Token) -> str:
    size = [] if token.power is None else [f"{token.power}/{token.toughness}"]
    return " ".join([*size, *(COLOUR_NAMES[colour] for colour in token.colours), token.name])


def _token_does(token: Token) -> str:
    """What its name and size do not already say."""
    clauses = [clause for way in ways_without_a_deck(token.does) for clause in _clauses(way) if clause]
    text = "; ".join(clause for clause in clauses if clause != f"attacks for {token.power}")
    return f" ({text})" if text and token != TREASURE else ""
