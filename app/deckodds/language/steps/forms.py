"""Every step: an example, its pattern and the primitives that it stands for. The first form that fits is meant."""

from dataclasses import replace
from typing import Any

from deckodds.errors import DeckoddsError
from deckodds.language.steps.text import EVENTS, SIZE, Step, StepText, form
from deckodds.model.abilities import (
    ALL,
    IT,
    ITS_COLOURS,
    ITSELF,
    THAT,
    TREASURE,
    USE_UP,
    WHEN_CAST,
    WHOLE_HAND,
    Ability,
    Add,
    AddMana,
    Amount,
    Become,
    Boost,
    CardsIn,
    Casting,
    Check,
    Choose,
    Create,
    Effect,
    Event,
    Grant,
    Later,
    Location,
    Modify,
    Move,
    Offer,
    On,
    Pick,
    Reduction,
    Repeat,
    Shuffle,
    Stat,
    Varying,
    Way,
    mana_ability,
)
from deckodds.model.condition import CardSet
from deckodds.model.mana import FREE

_KEYWORDS = "haste|double strike|lifelink|infect|vigilance"
_STATS = r"(?P<power>[+-](?:\d+|x))/(?P<toughness>[+-](?:\d+|x))"
_COUNTERS = r"(?P<kind>\+1/\+1 |-1/-1 )?counters?"
_FOR_GOOD = 100

_ZONES = "library|top|bottom|seen|hand|play|graveyard|exile|command"
_PLAYABLE = {"": 0, "this turn": 1, "until next turn": 2, "for good": _FOR_GOOD}
_MOVE = (
    r"move (?:(?:(?P<most>up to )?MANY )?)SET"
    rf"(?: from (?P<source>{_ZONES}))? to (?P<to>{_ZONES})(?P<tapped> tapped)?"
    r"(?: playable (?P<playable>this turn|until next turn|for good))?(?: by (?P<chooser>opponent|chance))?"
)
_MAKE = r"make AMOUNT(?P<tapped> tapped)?(?P<attacking> attacking)? (?P<token>.+?)(?P<on> attached to that)?PER"

_TAPS = r"taps?(?P<single> once)? for MANAPER(?: paying COSTS)?(?: only for SET)?IF"
_LIMITS = "(?: while in (?P<zone>graveyard))?ONCEIF"
_TIMES: dict[str, Event] = {
    "at upkeep": "upkeep", "at combat": "combat", "after combat": "second main", "at end of turn": "end",
    "whenever you attack": "attack", "whenever you gain life": "life gained",
}  # fmt: skip
_ANYWHERE = CardsIn("any", only=IT)
_ITS_COUNTERS = replace(ITSELF, measure="counters")


def _looking(cards: int, to: Location, most: int, among: CardSet | None = None, rest: Location = "top") -> list[Effect]:
    return [Move("top", to, most, among, optional=True, look=cards, rest=rest)] if cards else []


def _look(step: StepText) -> list[Effect]:
    rest: Location = "exile" if step.has("away") else "bottom"
    return _looking(step.number(), "hand", step.number("take"), step.among(), rest)


def _move(step: StepText) -> list[Effect]:
    move = step.moving(step.word("source"), step.word("to"), optional=step.has("most"), tapped=step.has("tapped"))
    move = replace(move, chooser=step.word("chooser") or "you", playable=_PLAYABLE[step.word("playable")])
    if move.source == "top" and move.target == "play":
        return [Move("top", "seen", move.amount), replace(move, source="seen")]
    move = replace(move, among=None) if move.source == "top" else move
    return [move, *[Shuffle()] * (move.target == "library")]


def _reveal_until(step: StepText) -> list[Effect]:
    """Afterwards `that` is the card that was found, if any was."""
    cards = step.cards()
    found = CardsIn("any", cards.among, cards.only | THAT)
    return [Repeat((Move("top", "seen"),), until=(Check(found),)), Pick(found)]


def _tap(step: StepText) -> list[Effect]:
    is_untap = step.has("un")
    number, cards = step.amount() if step.has("n") else ALL, step.permanents()
    cards = replace(cards, only=cards.only | {"tapped" if is_untap else "untapped"})
    return [Modify(cards, "tapped", -1 if is_untap else 1, number)]


def _counters(step: StepText, sign: int = 1) -> Modify:
    amount = step.amount(sign=-sign if step.word("kind").startswith("-") else sign)
    return Modify(step.permanents(), "+1/+1 counters" if step.has("kind") else "counters", amount)


def _pump(step: StepText) -> list[Effect]:
    amounts = [(stat, step.amount(stat)) for stat in SIZE]
    return [Modify(step.permanents(), stat, amount, lasting=step.has("lasting")) for stat, amount in amounts if amount]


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


def _having(ability: Ability) -> Way:
    return Way(abilities=(ability,))


def _taps_for(step: StepText) -> Step:
    paid, made = step.paid(), AddMana(step.mana(), step.amount(), step.among() if step.has("set") else None)
    ability = mana_ability(made, step.has("single"), paid.cost, step.checks(of_others=True))
    costs = ability.further_costs + paid.further_costs
    # Only an ability that costs no more than mana, life and the card itself is used in the middle of a payment.
    is_simple = all(
        cost == USE_UP or (isinstance(cost, Add) and cost.resource == "life" and isinstance(cost.amount, int))
        for cost in costs
    )
    return _having(replace(ability, further_costs=costs, is_mana=is_simple, is_instant=not is_simple))


def _sacrifice_for(step: StepText) -> Step:
    return _having(Ability((AddMana(step.mana()),), further_costs=(USE_UP,), is_mana=True))


def _use(step: StepText) -> Step:
    ability = replace(step.paid(), checks=step.checks(), once_a_turn=step.has("once"), is_instant=not step.has("slow"))
    return replace(ability, zone=step.word("zone") or "play")


def _loyalty(step: StepText) -> Step:
    dying = _if(Check(_ITS_COUNTERS, 0, 0), Move("play", "graveyard", only=IT, is_destroyed=True))
    return Ability((dying,), further_costs=(Modify(ITSELF, "counters", step.amount()),), is_loyalty=True)


def _trigger(step: StepText, on: On, zone: Any = "play") -> Step:
    return Ability((), on, checks=step.checks(), once_a_turn=step.has("once"), zone=step.word("zone") or zone)


def _whenever(step: StepText) -> Step:
    cards, event = step.cards(), EVENTS[step.word("event")]
    is_in_graveyard = cards.only == IT and event in ("discarded", "milled")
    return _trigger(step, On(event, cards.among, cards.only), "graveyard" if is_in_graveyard else "play")


def _whenever_it_arrives(step: StepText) -> Step:
    cards = step.cards()
    return Ability(trigger=On("enters" if cards.only else "arrival", cards.among, cards.only))


def _if(check: Check, *effects: Effect) -> Choose:
    return Choose((Ability(effects, checks=(check,)), Ability()), forced=True)


def _saga(step: StepText) -> Step:
    *chapters, last = step.groups()
    chapters.append((*last, Move("play", "graveyard", only=IT)))
    options = [Ability(each, checks=(Check(_ITS_COUNTERS, at, at),)) for at, each in enumerate(chapters, 1)]
    lore = Modify(ITSELF, "counters")
    reading = (lore, Choose((*options[1:], Ability()), forced=True))
    return Way(Ability(chapters[0]), abilities=(Ability(reading, On("turn")),), enters_with=(lore,))


def _boosts(step: StepText, amounts: dict[Stat, Amount]) -> Step:
    cards = step.permanents() if step.has("set") else ITSELF
    return Way(boosts=tuple(Boost(cards, stat, amount, step.checks()) for stat, amount in amounts.items() if amount))


def _attacks_for(step: StepText) -> Step:
    power = [Boost(ITSELF, "power", step.amount())] if step.amount() else []
    return Way(boosts=(Boost(ITSELF, "attacks", 1, step.checks()), *power))


def _equip(step: StepText) -> Step:
    creature = CardsIn("play", step.among() if step.has("set") else step.find_set("Creature"), frozenset({"other"}))
    return _having(replace(step.paid(), effects=(Pick(creature, True), Modify(replace(ITSELF, only=THAT), "attached"))))


def _prowess(step: StepText) -> Step:
    pump = (Modify(ITSELF, "power"), Modify(ITSELF, "toughness"))
    return _having(Ability(pump, On("cast", step.find_set("[not Creature]"))))


def _casting(step: StepText, name: str, zone: Any = "hand", **more: Any) -> Way:
    paid = step.paid()
    cost = paid.cost or (None if "its cost" in step.word("costs") or not step.has("costs") else FREE)
    casting = Casting(name, zone, cost, None, paid.further_costs, step.checks(), step.effects())
    return Way(castings=(replace(casting, **more),))


def _kicker(step: StepText) -> Step:
    return _casting(step, "kicker", cost=None, extra_cost=step.paid().cost, effects=(Add("X"),))


def _further_cost(step: StepText) -> Step:
    paid = step.paid()
    if paid.cost or paid.taps:
        message = "“as a cost” takes life or cards, as in “as a cost 2 life”. For mana, write “costing 2G”."
        raise DeckoddsError("bad_input", message)
    return Way(Ability(further_costs=paid.further_costs))


def _from_hand(step: StepText, *effects: Effect) -> Ability:
    return replace(step.paid(), effects=(Move("hand", "exile", only=IT), *effects), zone="hand")


def _suspend(step: StepText) -> Step:
    casting = (Offer(replace(_ANYWHERE, location="exile")), Modify(_ANYWHERE, "haste", lasting=True))
    return _having(_from_hand(step, Later("upkeep", casting, step.number())))


def _plot(step: StepText) -> Step:
    marking = Later("upkeep", (Modify(replace(_ANYWHERE, location="exile"), "marked"),))
    later = step.cost() if step.has("cost") else FREE
    is_marked = Check(replace(_ANYWHERE, measure="marked"))
    return Way(abilities=(_from_hand(step, marking),), castings=(Casting("plot", "exile", later, checks=(is_marked,)),))


def _madness(step: StepText) -> Step:
    offer = Offer(replace(_ANYWHERE, location="graveyard"), by_madness=True)
    trigger = Ability((offer,), On("discarded", only=IT), zone="graveyard")
    return replace(_casting(step, "madness", "madness"), abilities=(trigger,))


def _cascade(step: StepText) -> Step:
    found = CardsIn("any", step.find_set("[not Land]"), frozenset({"that", "within X"}))
    effects = (
        Add("X", Varying(replace(_ANYWHERE, measure="mana value"), plus=-1)),
        Repeat((Move("top", "seen"),), until=(Check(found),)),
        Move("seen", "exile", 1, found.among, only=found.only),
        Move("seen", "bottom", ALL),
        Offer(replace(found, location="exile")),
        Move("exile", "bottom", only=THAT),
    )
    return _having(Ability(effects, WHEN_CAST))


def _reduction(step: StepText) -> Step:
    among = None if step.word("set") == "it" else step.among()
    return Way(reductions=(Reduction(among, step.amount(sign=-1 if step.has("more") else 1), step.checks()),))


FORMS = (
    # These steps happen.
    form("if 7 any card in graveyard (add BB)", "if HAVING STEPSELSE",
         lambda s: _either(s, Ability(checks=s.checks()), True)),
    form("may pay 2 (draw 1)", "may(?: pay COSTS)? STEPSELSE", lambda s: _either(s, s.paid())),
    form("choose (draw 1) or (deal 3)", "choose GROUPS", lambda s: [Choose(tuple(map(Ability, s.groups())))]),
    form("repeat 2 (draw 1)", "repeat AMOUNTPER STEPS", lambda s: [Repeat(s.effects(), s.amount())]),
    form("repeat (mill 1) until that is Land", "repeat STEPS until HAVING",
         lambda s: [Repeat(s.effects(), None, s.checks())]),
    form("next upkeep (draw 1)", r"(?:next upkeep|in N upkeeps|(?P<end>next end step)) STEPS",
         lambda s: [Later("end" if s.has("end") else "upkeep", s.effects(), s.number())]),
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
    form("search any card", "search SET(?: to (?P<to>hand|top|play|graveyard)(?P<tapped>(?<=play) tapped)?)?",
         lambda s: [s.moving("library", s.word("to") or "hand", optional=True, tapped=s.has("tapped"))]),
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
         lambda s: [s.moving("graveyard", "play" if s.has("play") else "hand", tapped=s.has("tapped"))]),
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
    form("put 1 +1/+1 counter on it", f"put AMOUNT {_COUNTERS} on SETPER", lambda s: [_counters(s)]),
    form("remove 1 counter from it", f"remove AMOUNT {_COUNTERS} from SETPER", lambda s: [_counters(s, -1)]),
    form("pump that +3/+3", f"pump SET {_STATS}PER(?P<lasting> for good)?", _pump),
    form("give that haste", f"give SET (?P<word>{_KEYWORDS}|attacks)(?P<lasting> for good)?", lambda s: [
        Modify(s.permanents(), s.word("word"), lasting=s.has("lasting"))
    ]),
    form("untap 1 Land", "(?P<un>un)?tap (?:MANY )?SET", _tap),
    form("freeze it", "freeze SET", lambda s: [Modify(s.permanents(), "frozen")]),
    form("mark it", "mark SET", lambda s: [Modify(s.cards(), "marked")]),
    form("attach to that", "attach to that", lambda _: [Modify(replace(ITSELF, only=THAT), "attached")]),
    form("extra land", "extra land", lambda _: [Add("land drops")]),
    form("extra combat", "extra combat", lambda _: [Add("combats")]),
    form("extra turn", "extra turn", lambda _: [Add("extra turns")]),
    form("skip the draw", "skip the draw", lambda _: [Add("skipped draws")]),
    form("no more draws", "no more draws", lambda _: [Add("draw bans")]),
    form("no graveyard this turn", "no graveyard this turn", lambda _: [Add("graveyard bans")]),
    # These give the card an ability or another way to be paid for. Keywords are spelt out in primitives.
    form("Land have (taps for any)", "(?!this turn )SET have STEPS",
         lambda s: Way(grants=(Grant(s.among(), s.gift()),))),
    form("taps for G", _TAPS, _taps_for),
    form("sacrifice for C", "sacrifice for MANA", _sacrifice_for),
    form("pay 2", "pay COST", lambda s: Ability(cost=s.cost(), taps=True, further_costs=(USE_UP,))),
    form("use 2 and tap", "use COSTS(?: while in (?P<zone>hand|graveyard))?(?P<slow> as a sorcery)?ONCEIF", _use),
    form("loyalty +1", r"loyalty (?P<n>[+-]?\d+|-x)", _loyalty),
    form("each turn", "each turn", lambda _: Ability(trigger=On("turn"))),
    form("whenever Land enters", "whenever SET (?:enters|is played)", _whenever_it_arrives),
    form("at upkeep", f"(?P<time>{'|'.join(_TIMES)}){_LIMITS}", lambda s: _trigger(s, On(_TIMES[s.word("time")]))),
    form("whenever it attacks", f"when(?:ever)? SET (?P<event>{'|'.join(EVENTS)}){_LIMITS}", _whenever),
    form("saga (draw 1) (deal 2)", "saga GROUPS", _saga),
    form("attacks for 2", "attacks for NPERIF", _attacks_for),
    form("cannot attack", "cannot attack", lambda _: Way()),
    form("haste", f"(?:SET (?:has|have) )?(?P<word>{_KEYWORDS})IF", lambda s: _boosts(s, {s.word("word"): 1})),
    form("other Elf get +1/+1", f"SET gets? {_STATS}PERIF",
         lambda s: _boosts(s, {stat: s.amount(stat) for stat in SIZE})),
    form("it does not untap", "SET do(?:es)? not untapIF", lambda s: _boosts(s, {"frozen": 1})),
    form("enters with 2 counters", f"enters with AMOUNT {_COUNTERS}PER", lambda s: Way(
        enters_with=(replace(_counters(s), cards=ITSELF),)
    )),
    form("equip 2", "equip COSTS(?: onto SET)?", _equip),
    form("prowess", "prowess", _prowess),
    form("cascade", "cascade", _cascade),
    form("convoke", "(?P<word>convoke|improvise|delve)", lambda s: Way(helpers=frozenset({s.word("word")}))),
    form("instead 2 life", "instead COSTSIF(?: STEPS)?", lambda s: _casting(s, "instead")),
    form("kicker 2", "kicker COSTS", _kicker),
    form("flashback 2R", "flashback COSTSIF(?: STEPS)?", lambda s: _casting(s, "flashback", "graveyard", exiles=True)),
    form("escape 2R", "escape COSTSIF(?: STEPS)?", lambda s: _casting(s, "escape", "graveyard")),
    form("madness R", "madness COSTS", _madness),
    form("suspend 1 for R", "suspend N for COSTS", _suspend),
    form("plot 1R", "plot COSTS(?: then COST)?", _plot),
    form("adventure", "adventure", lambda _: [Move("any", "exile", only=IT, playable=_FOR_GOOD)]),
    form("as a cost 2 life", "as a cost COSTS", _further_cost),
    form("only if Artifact", "only if HAVING", lambda s: Way(Ability(checks=s.checks()))),
    form("not cast", "not cast", lambda _: Way(is_cast=False)),
    form("as Sorcery", r"as (?!a land$)(?P<token>[\w' -]+)", lambda s: Way(types=s.token().types)),
    form("tapped unless 2 Land", "tapped unless HAVING", lambda s: Way(untapped_if=s.checks(of_others=True)[0])),
    form("enters tapped", "(?:enters )?tapped", lambda _: Way(enters_tapped=True)),
    form("enters untapped", "enters untapped", lambda _: Way(enters_untapped=True)),
    form("extra mana G", "extra mana(?: MANA)?", lambda s: Way(
        extra_mana=s.mana() if s.has("mana") else ((ITS_COLOURS,),)
    )),
    form("enchant Forest", "(?:enchant|needs) SET", lambda s: Way(host=s.among())),
    form("cycle 2", "cycle COSTS", lambda s: Way(
        Ability(cost=s.paid().cost or FREE, further_costs=s.paid().further_costs), cycles=True
    )),
    form("costing 4G", "costing COST", lambda s: Way(Ability(cost=s.cost()))),
    form("as a land", "as a land", lambda _: Way(as_land=True)),
    form("once a turn", "once (?:a|per) turn", lambda _: Way(Ability(once_a_turn=True))),
    form("first play", "first play", lambda _: Way(Ability(checks=(Check("plays", 0, 0),)))),
    form("before drawing", "before drawing", lambda _: Way(Ability(checks=(Check("cards drawn", 0, 0),)))),
    form("Dragon costs 1 less", "SET costs? N (?:less|(?P<more>more))PERIF", _reduction),
)  # fmt: skip
