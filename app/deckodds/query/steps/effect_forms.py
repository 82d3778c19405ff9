"""The steps that happen, each with an example. The first form that fits is the one meant."""

from dataclasses import replace
from typing import Any

from deckodds.model.abilities import (
    ALL,
    ITSELF,
    PRONOUNS,
    THAT,
    TREASURE,
    WHOLE_HAND,
    Ability,
    Add,
    AddMana,
    Become,
    CardsIn,
    Check,
    Choose,
    Create,
    Effect,
    Grant,
    Later,
    Location,
    Modify,
    Move,
    Offer,
    Pick,
    Repeat,
    Shuffle,
    Varying,
)
from deckodds.model.card_set import CardSet
from deckodds.query.steps.text import StepText, form

KEYWORDS = "haste|double strike|lifelink|infect|vigilance"
STATS = r"(?P<power>[+-](?:\d+|x))/(?P<toughness>[+-](?:\d+|x))"
COUNTERS = r"(?P<kind>\+1/\+1 |-1/-1 )?counters?"
FOR_GOOD = 100

_ZONES = "library|top|bottom|seen|hand|play|graveyard|exile|command"
_PLAYABLE = {"": 0, "this turn": 1, "until next turn": 2, "for good": FOR_GOOD}
_MOVE = (
    r"move (?:(?:(?P<most>up to )?MANY )?)SET"
    rf"(?: from (?P<source>{_ZONES}))? to (?P<to>{_ZONES})(?P<tapped> tapped)?"
    r"(?: playable (?P<playable>this turn|until next turn|for good))?(?: by (?P<chooser>opponent|chance))?"
)
_MAKE = r"make AMOUNT(?P<tapped> tapped)?(?P<attacking> attacking)? (?P<token>.+?)(?P<on> attached to that)?PER"


def _looking(cards: int, to: Location, most: int, among: CardSet | None = None, rest: Location = "top") -> list[Effect]:
    return [Move("top", to, most, among, optional=True, look=cards, rest=rest)] if cards else []


def _look(step: StepText) -> list[Effect]:
    rest: Location = "exile" if step.has("away") else "bottom"
    return _looking(step.number(), "hand", step.number("take"), step.among(), rest)


def _search(step: StepText) -> list[Effect]:
    return [step.moving("library", step.word("to") or "hand", optional=True, tapped=step.has("tapped"))]


def _move(step: StepText) -> list[Effect]:
    move = step.moving(step.word("source"), step.word("to"), optional=step.has("most"), tapped=step.has("tapped"))
    move = replace(move, chooser=step.word("chooser") or "you", playable=_PLAYABLE[step.word("playable")])
    if move.source == "top" and move.target == "play":
        return [Move("top", "seen", move.amount), replace(move, source="seen")]
    move = replace(move, among=None) if move.source == "top" else move
    return [move, *[Shuffle()] * (move.target == "library")]


def _reveal_until(step: StepText) -> list[Effect]:
    """Afterwards `that` is the card that was found, if any was."""
    cards = step.cards("any")
    found = replace(cards, only=cards.only | THAT)
    return [Repeat((Move("top", "seen"),), until=(Check(found),)), Pick(found)]


def _modify(step: StepText, change: Any, amount: Any = 1, **more: Any) -> Modify:
    cards = step.cards()
    return Modify(replace(cards, location="play") if cards.only & PRONOUNS else cards, change, amount, **more)


def _tap(step: StepText) -> list[Effect]:
    is_untap = step.has("un")
    modify = _modify(step, "tapped", -1 if is_untap else 1, number=step.amount() if step.has("n") else ALL)
    only: Any = modify.cards.only | {"tapped" if is_untap else "untapped"}
    return [replace(modify, cards=replace(modify.cards, only=only))]


def counters(step: StepText, sign: int = 1) -> Modify:
    amount = step.amount(sign=-sign if step.word("kind").startswith("-") else sign)
    return _modify(step, "+1/+1 counters" if step.has("kind") else "counters", amount)


def _pump(step: StepText) -> list[Effect]:
    amounts = [(stat, step.amount(stat)) for stat in ("power", "toughness")]
    return [_modify(step, stat, amount, lasting=step.has("lasting")) for stat, amount in amounts if amount]


def _make(step: StepText) -> list[Effect]:
    token = None if step.word("token") in ("copy of that", "copies of that") else step.token()
    token = TREASURE if token and token.name == TREASURE.name and not token.does else token
    return [Create(token, step.amount(), step.has("tapped"), step.has("attacking"), step.has("on"))]


def _count(step: StepText) -> list[Effect]:
    if not step.has("of"):
        return [Add("X", step.number())]
    plus = step.number("plus") * (-1 if step.word("sign") == "minus" else 1) if step.has("plus") else 0
    return [Add("X", Varying(step.quantity("of"), step.number(), plus, 2 if step.has("half") else 1))]


def _either(step: StepText, first: Ability, forced: bool = False) -> list[Effect]:
    return [Choose((replace(first, effects=step.effects()), Ability(step.effects("otherwise"))), forced)]


def _later(step: StepText) -> list[Effect]:
    return [Later("end" if step.has("end") else "upkeep", step.effects(), step.number())]


EFFECT_FORMS = (
    form("if 7 any card in graveyard (add BB)", "if HAVING STEPSELSE",
         lambda s: _either(s, Ability(checks=s.checks()), True)),
    form("may pay 2 (draw 1)", "may(?: pay COSTS)? STEPSELSE", lambda s: _either(s, s.paid())),
    form("choose (draw 1) or (deal 3)", "choose GROUPS", lambda s: [Choose(tuple(map(Ability, s.groups())))]),
    form("repeat 2 (draw 1)", "repeat AMOUNTPER STEPS", lambda s: [Repeat(s.effects(), s.amount())]),
    form("repeat (mill 1) until that is Land", "repeat STEPS until HAVING",
         lambda s: [Repeat(s.effects(), None, s.checks())]),
    form("next upkeep (draw 1)", r"(?:next upkeep|in N upkeeps|(?P<end>next end step)) STEPS", _later),
    form("this turn Land have (taps for B)", "this turn SET have STEPS", lambda s: [Grant(s.among(), s.gift())]),
    form("make 2 1/1 Goblin Creature", _MAKE, _make),
    form("become a copy of that", "become a copy of that(?P<anew> anew)?", lambda s: [Become(None, s.has("anew"))]),
    form("become 2/2 Wolf Creature", "become (?P<token>.+?)(?P<anew> anew)?",
         lambda s: [Become(s.token(), s.has("anew"))]),
    form("add BBB", "adds? (?P<x>x times )?MANAPER(?: only for SET)?", lambda s: [
        AddMana(s.mana(), Varying("X") if s.has("x") else s.amount(), s.among() if s.has("set") else None)
    ]),
    form("treasure 1", "treasure AMOUNTPER", lambda s: [Create(TREASURE, s.amount())]),
    form("draw until 6", "draw until N", lambda s: [Move("top", "hand", Varying(CardsIn("hand"), -1, s.number()))]),
    form("draw 1", "draws? AMOUNTPER", lambda s: [Move("top", "hand", s.amount())]),
    form("scry 1", "scry N", lambda s: _looking(s.number(), "bottom", s.number())),
    form("surveil 1", "surveil N", lambda s: _looking(s.number(), "graveyard", s.number())),
    form("reorder 3", "reorder N(?P<or> or shuffle)?", lambda s: [
        *_looking(s.number(), "top", 0), *[Shuffle(optional=True)] * s.has("or")
    ]),
    form("look 4 take 1", r"look N take (?P<take>\d+)(?: SET)??(?P<away> and banish the rest)?", _look),
    form("see 3", "see AMOUNTPER", lambda s: [Move("top", "seen", s.amount())]),
    form("reveal until Land", "reveal until SET", _reveal_until),
    form("mill 3", "mill AMOUNTPER", lambda s: [Move("top", "graveyard", s.amount())]),
    form("banish 10", "banish AMOUNTPER", lambda s: [Move("top", "exile", s.amount())]),
    form("search any card", "search SET(?: to (?P<to>hand|top|play|graveyard)(?P<tapped>(?<=play) tapped)?)?", _search),
    form("move 1 Creature from hand to play", _MOVE, _move),
    form("put back 2", "put back N", lambda s: [Move("hand", "top", s.number())]),
    form("put Land into play", "put SET into play(?P<tapped> tapped)?", lambda s: [
        s.moving("hand", "play", optional=True, tapped=s.has("tapped"))
    ]),
    form("discard hand", "discard hand", lambda _: [Move("hand", "graveyard", WHOLE_HAND)]),
    form("discard 1 at random", "discard N at random", lambda s: [s.moving("hand", "graveyard", chooser="chance")]),
    form("discard it", "discard WHO", lambda s: [s.moving("hand", "graveyard")]),
    form("discard 1", "discard AMOUNT(?: SET)?", lambda s: [s.moving("hand", "graveyard")]),
    form("sacrifice it", "sacrifice WHO", lambda s: [s.moving("play", "graveyard")]),
    form("sacrifice 1 Land", "sacrifice MANY(?: SET)?", lambda s: [s.moving("play", "graveyard")]),
    form("destroy all Creature", "destroy (?:MANY )?SET", lambda s: [s.moving("play", "graveyard", is_destroyed=True)]),
    form("exile it", "exile WHO", lambda s: [s.moving("any", "exile")]),
    form("exile 3 from graveyard", "exile MANY(?: SET)? from (?P<source>hand|graveyard)", lambda s: [
        s.moving(s.word("source"), "exile")
    ]),
    form("return Creature from graveyard", "return SET from graveyard(?P<play> to play(?P<tapped> tapped)?)?",
         lambda s: [
        s.moving("graveyard", "play" if s.has("play") else "hand", tapped=s.has("tapped"))
    ]),
    form("return Land", "return SET", lambda s: [s.moving("play", "hand")]),
    form("shuffle hand", "shuffle hand", lambda _: [Move("hand", "library", WHOLE_HAND), Shuffle()]),
    form("shuffle", "shuffle", lambda _: [Shuffle()]),
    form("target Creature", "(?:(?P<target>target)|pick)(?P<most> up to 1)? SET", lambda s: [
        Pick(s.cards(), s.has("target"), s.has("most"))
    ]),
    form("name a card", "name a card", lambda _: [Pick(CardsIn("library"), optional=True, names_it=True)]),
    form("cast that for free", "cast SET for free", lambda s: [Offer(s.cards())]),
    form("deal 3", "deals? AMOUNT(?: damage)?PER", lambda s: [Add("damage", s.amount())]),
    form("poison 1", "poison AMOUNTPER", lambda s: [Add("poison", s.amount())]),
    form("gain 3 life", "(?:gain|(?P<lose>lose)) AMOUNT (?P<what>life|energy)PER", lambda s: [
        Add(s.word("what"), s.amount(sign=-1 if s.has("lose") else 1))
    ]),
    form("win", "win", lambda _: [Add("wins")]),
    form("lose", "lose", lambda _: [Add("losses")]),
    form("count Elf", r"count (?P<n>\d+)", _count),
    form("count Elf", r"count (?P<half>half )?(?:N per )?(?P<of>.+?)(?: (?P<sign>plus|minus) (?P<plus>\d+))?", _count),
    form("put 1 +1/+1 counter on it", f"put AMOUNT {COUNTERS} on SETPER", lambda s: [counters(s)]),
    form("remove 1 counter from it", f"remove AMOUNT {COUNTERS} from SETPER", lambda s: [counters(s, -1)]),
    form("pump that +3/+3", f"pump SET {STATS}PER(?P<lasting> for good)?", _pump),
    form("give that haste", f"give SET (?P<word>{KEYWORDS}|attacks)(?P<lasting> for good)?", lambda s: [
        _modify(s, s.word("word"), lasting=s.has("lasting"))
    ]),
    form("untap 1 Land", "(?P<un>un)?tap (?:MANY )?SET", _tap),
    form("freeze it", "freeze SET", lambda s: [_modify(s, "frozen")]),
    form("mark it", "mark SET", lambda s: [Modify(s.cards(), "marked")]),
    form("attach to that", "attach to that", lambda _: [Modify(replace(ITSELF, only=THAT), "attached")]),
    form("extra land", "extra land", lambda _: [Add("land drops")]),
    form("extra combat", "extra combat", lambda _: [Add("combats")]),
    form("extra turn", "extra turn", lambda _: [Add("extra turns")]),
    form("skip the draw", "skip the draw", lambda _: [Add("skipped draws")]),
    form("no more draws", "no more draws", lambda _: [Add("draw bans")]),
    form("no graveyard this turn", "no graveyard this turn", lambda _: [Add("graveyard bans")]),
)  # fmt: skip
