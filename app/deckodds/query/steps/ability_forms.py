"""The steps that give a card an ability, or another way to be paid for. Keywords are spelt out in primitives."""

from dataclasses import replace
from typing import Any

from deckodds.model.abilities import (
    ALL,
    IT,
    ITS_COLOURS,
    ITSELF,
    PRONOUNS,
    THAT,
    USE_UP,
    WHEN_CAST,
    Ability,
    Add,
    AddMana,
    Boost,
    CardsIn,
    Casting,
    Check,
    Choose,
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
    Varying,
    mana_ability,
)
from deckodds.model.mana import FREE
from deckodds.query.steps.effect_forms import COUNTERS, FOR_GOOD, KEYWORDS, STATS, counters
from deckodds.query.steps.phrases import EVENTS
from deckodds.query.steps.text import Heading, Setting, Step, StepText, form, having, of_play, of_way

_TAPS = r"taps?(?P<single> once)? for MANAPER(?: paying COSTS)?(?: only for SET)?IF"
_TIMES = {
    "at upkeep": "upkeep", "at combat": "combat", "after combat": "second main", "at end of turn": "end",
    "whenever you attack": "attack", "whenever you gain life": "life gained",
}  # fmt: skip
_ANYWHERE = CardsIn("any", only=IT)
_ITS_COUNTERS = replace(ITSELF, measure="counters")


def _taps_for(step: StepText) -> Step:
    paid, made = step.paid(), AddMana(step.mana(), step.amount(), step.among() if step.has("set") else None)
    ability = mana_ability(made, step.has("single"), paid.cost, step.checks(of_others=True))
    return _mana_or_not(replace(ability, further_costs=ability.further_costs + paid.further_costs))


def _mana_or_not(ability: Ability) -> Step:
    """Only an ability that costs no more than mana, life and the card itself is used in the middle of a payment."""
    is_simple = all(
        cost == USE_UP or (isinstance(cost, Add) and cost.resource == "life" and isinstance(cost.amount, int))
        for cost in ability.further_costs
    )
    return having(replace(ability, is_mana=is_simple, is_instant=not is_simple))


def _sacrifice_for(step: StepText) -> Step:
    return having(Ability((AddMana(step.mana()),), further_costs=(USE_UP,), is_mana=True))


def _use(step: StepText) -> Step:
    ability = replace(step.paid(), checks=step.checks(), once_a_turn=step.has("once"), is_instant=not step.has("slow"))
    return Heading(replace(ability, zone=step.word("zone") or "play"))


def _loyalty(step: StepText) -> Step:
    dying = _if(Check(_ITS_COUNTERS, 0, 0), Move("play", "graveyard", only=IT, is_destroyed=True))
    return Heading(Ability((dying,), further_costs=(Modify(ITSELF, "counters", step.amount()),), is_loyalty=True))


def _trigger(step: StepText, on: On, zone: Any = "play") -> Step:
    return Heading(Ability((), on, checks=step.checks(), once_a_turn=step.has("once"), zone=step.word("zone") or zone))


def _whenever(step: StepText) -> Step:
    cards, event = step.cards(), EVENTS[step.word("event")]
    is_in_graveyard = cards.only == IT and event in ("discarded", "milled")
    return _trigger(step, On(event, cards.among, cards.only), "graveyard" if is_in_graveyard else "play")  # type: ignore[arg-type]


def _whenever_it_arrives(step: StepText) -> Step:
    cards = step.cards()
    return Heading(Ability(trigger=On("enters" if cards.only else "arrival", cards.among, cards.only)))


def _if(check: Check, *effects: Effect) -> Choose:
    return Choose((Ability(effects, checks=(check,)), Ability()), forced=True)


def _saga(step: StepText) -> Step:
    *chapters, last = step.groups()
    chapters.append((*last, Move("play", "graveyard", only=IT)))
    options = [Ability(each, checks=(Check(_ITS_COUNTERS, at, at),)) for at, each in enumerate(chapters, 1)]
    reading = (Modify(ITSELF, "counters"), Choose((*options[1:], Ability()), forced=True))
    lore = of_way(abilities=(Ability(reading, On("turn")),), enters_with=(Modify(ITSELF, "counters"),))
    return Setting(lore.way, {"effects": chapters[0]})


def _boosts(step: StepText, *amounts: tuple[Any, Any]) -> Step:
    cards = step.cards() if step.has("set") else ITSELF
    cards = replace(cards, location="play") if cards.only & PRONOUNS else cards
    return having(*(Boost(cards, stat, amount, step.checks()) for stat, amount in amounts if amount))


def _attacks_for(step: StepText) -> Step:
    power = [Boost(ITSELF, "power", step.amount())] if step.amount() else []
    return having(Boost(ITSELF, "attacks", 1, step.checks()), *power)


def _equip(step: StepText) -> Step:
    creature = CardsIn("play", step.among() if step.has("set") else step.named("Creature"), frozenset({"other"}))
    return having(replace(step.paid(), effects=(Pick(creature, True), Modify(replace(ITSELF, only=THAT), "attached"))))


def _prowess(step: StepText) -> Step:
    pump = (Modify(ITSELF, "power"), Modify(ITSELF, "toughness"))
    return having(Ability(pump, On("cast", step.named("[not Creature]"))))


def _casting(step: StepText, name: str, zone: Any = "hand", **more: Any) -> Casting:
    paid = step.paid()
    cost = paid.cost or (None if "its cost" in step.word("costs") or not step.has("costs") else FREE)
    return replace(Casting(name, zone, cost, None, paid.further_costs, step.checks(), step.effects()), **more)


def _kicker(step: StepText) -> Step:
    return having(_casting(step, "kicker", cost=None, extra_cost=step.paid().cost, effects=(Add("X"),)))


def _from_hand(step: StepText, *effects: Effect) -> Ability:
    return replace(step.paid(), effects=(Move("hand", "exile", only=IT), *effects), zone="hand")


def _suspend(step: StepText) -> Step:
    casting = (Offer(replace(_ANYWHERE, location="exile")), Modify(_ANYWHERE, "haste", lasting=True))
    return having(_from_hand(step, Later("upkeep", casting, step.number())))


def _plot(step: StepText) -> Step:
    marking = Later("upkeep", (Modify(replace(_ANYWHERE, location="exile"), "marked"),))
    later = step.cost() if step.has("cost") else FREE
    is_marked = Check(replace(_ANYWHERE, measure="marked"))
    return having(_from_hand(step, marking), Casting("plot", "exile", later, checks=(is_marked,)))


def _madness(step: StepText) -> Step:
    offer = Offer(replace(_ANYWHERE, location="graveyard"), by_madness=True)
    return having(_casting(step, "madness", "madness"), Ability((offer,), On("discarded", only=IT), zone="graveyard"))


def _cascade(step: StepText) -> Step:
    found = CardsIn("any", step.named("[not Land]"), frozenset({"that", "within X"}))
    effects = (
        Add("X", Varying(replace(_ANYWHERE, measure="mana value"), plus=-1)),
        Repeat((Move("top", "seen"),), until=(Check(found),)),
        Move("seen", "exile", 1, found.among, only=found.only),
        Move("seen", "bottom", ALL),
        Offer(replace(found, location="exile")),
        Move("exile", "bottom", only=THAT),
    )
    return having(Ability(effects, WHEN_CAST))


def _reduction(step: StepText) -> Step:
    among = None if step.word("set") == "it" else step.among()
    return having(Reduction(among, step.amount(sign=-1 if step.has("more") else 1), step.checks()))


ABILITY_FORMS = (
    form("Land have (taps for any)", "(?!this turn )SET have STEPS", lambda s: having(Grant(s.among(), s.gift()))),
    form("taps for G", _TAPS, _taps_for),
    form("sacrifice for C", "sacrifice for MANA", _sacrifice_for),
    form("pay 2", "pay COST", lambda s: Heading(Ability(cost=s.cost(), taps=True, further_costs=(USE_UP,)))),
    form("use 2 and tap", "use COSTS(?: while in (?P<zone>hand|graveyard))?(?P<slow> as a sorcery)?ONCEIF", _use),
    form("loyalty +1", r"loyalty (?P<n>[+-]?\d+|-x)", _loyalty),
    form("each turn", "each turn", lambda _: Heading(Ability(trigger=On("turn")))),
    form("whenever Land enters", "whenever SET (?:enters|is played)", _whenever_it_arrives),
    form("at upkeep", f"(?P<time>{'|'.join(_TIMES)})(?: while in (?P<zone>graveyard))?ONCEIF", lambda s: _trigger(
        s, On(_TIMES[s.word("time")])  # type: ignore[arg-type]
    )),
    form("whenever it attacks",
         f"when(?:ever)? SET (?P<event>{'|'.join(EVENTS)})(?: while in (?P<zone>graveyard))?ONCEIF", _whenever),
    form("saga (draw 1) (deal 2)", "saga GROUPS", _saga),
    form("attacks for 2", "attacks for NPERIF", _attacks_for),
    form("cannot attack", "cannot attack", lambda _: of_way()),
    form("haste", f"(?:SET (?:has|have) )?(?P<word>{KEYWORDS})IF", lambda s: _boosts(s, (s.word("word"), 1))),
    form("other Elf get +1/+1", f"SET gets? {STATS}PERIF", lambda s: _boosts(
        s, ("power", s.amount("power")), ("toughness", s.amount("toughness"))
    )),
    form("it does not untap", "SET do(?:es)? not untapIF", lambda s: _boosts(s, ("frozen", 1))),
    form("enters with 2 counters", f"enters with AMOUNT {COUNTERS}PER", lambda s: of_way(
        enters_with=(replace(counters(s), cards=ITSELF),)
    )),
    form("equip 2", "equip COSTS(?: onto SET)?", _equip),
    form("prowess", "prowess", _prowess),
    form("cascade", "cascade", _cascade),
    form("convoke", "(?P<word>convoke|improvise|delve)", lambda s: of_way(helpers=frozenset({s.word("word")}))),
    form("instead 2 life", "instead COSTSIF(?: STEPS)?", lambda s: having(_casting(s, "instead"))),
    form("kicker 2", "kicker COSTS", _kicker),
    form("flashback 2R", "flashback COSTSIF(?: STEPS)?",
         lambda s: having(_casting(s, "flashback", "graveyard", exiles=True))),
    form("escape 2R", "escape COSTSIF(?: STEPS)?", lambda s: having(_casting(s, "escape", "graveyard"))),
    form("madness R", "madness COSTS", _madness),
    form("suspend 1 for R", "suspend N for COSTS", _suspend),
    form("plot 1R", "plot COSTS(?: then COST)?", _plot),
    form("adventure", "adventure", lambda _: [Move("any", "exile", only=IT, playable=FOR_GOOD)]),
    form("as a cost 2 life", "as a cost COSTS", lambda s: of_play(further_costs=s.paid().further_costs)),
    form("only if Artifact", "only if HAVING", lambda s: of_play(checks=s.checks())),
    form("not cast", "not cast", lambda _: of_way(is_cast=False)),
    form("as Sorcery", r"as (?!a land$)(?P<token>[\w' -]+)", lambda s: of_way(types=s.token().types)),
    form("tapped unless 2 Land", "tapped unless HAVING", lambda s: of_way(untapped_if=s.checks(of_others=True)[0])),
    form("enters tapped", "(?:enters )?tapped", lambda _: of_way(enters_tapped=True)),
    form("enters untapped", "enters untapped", lambda _: of_way(enters_untapped=True)),
    form("extra mana G", "extra mana(?: MANA)?", lambda s: of_way(
        extra_mana=s.mana() if s.has("mana") else ((ITS_COLOURS,),)
    )),
    form("enchant Forest", "(?:enchant|needs) SET", lambda s: of_way(host=s.among())),
    form("cycle 2", "cycle COSTS", lambda s: Setting(
        {"cycles": True}, {"cost": s.paid().cost or FREE, "further_costs": s.paid().further_costs}
    )),
    form("costing 4G", "costing COST", lambda s: of_play(cost=s.cost())),
    form("as a land", "as a land", lambda _: of_way(as_land=True)),
    form("once a turn", "once (?:a|per) turn", lambda _: of_play(once_a_turn=True)),
    form("first play", "first play", lambda _: of_play(checks=(Check("plays", 0, 0),))),
    form("before drawing", "before drawing", lambda _: of_play(checks=(Check("cards drawn", 0, 0),))),
    form("Dragon costs 1 less", "SET costs? N (?:less|(?P<more>more))PERIF", _reduction),
)  # fmt: skip
