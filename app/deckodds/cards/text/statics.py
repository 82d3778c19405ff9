"""Static abilities: how a card enters or is paid for, and what holds while it is in play."""

import re

from deckodds.cards.text.card_phrases import cards_in, is_simple, might_be_itself, read_set
from deckodds.cards.text.clauses import on_whoever
from deckodds.cards.text.grammar import Build, Patterns, Scope, given, joined, need, noting, slot, split
from deckodds.cards.text.phrases import ALWAYS, NEVER, guarded, only_if, read_payment, read_payments
from deckodds.cards.text.unread import IDLE_SENTENCE
from deckodds.model.mana import LAND_TYPE_COLOURS

POWER = "POWER"
"""Stands for the card's printed power in `attacks for`."""


def _boost(scope: Scope, who: str, stats: str = "", each: str = "", keywords: str = "") -> str:
    need(not scope.before and who != "that")
    is_one = who in ("it", "host")
    # A number is judged for the card that gives the boost, so "it" and "other" cannot follow each that gets it.
    need(is_one or not re.search(r"\b(?:it|other)\b", each))
    gets = stats and f"{who} get{'s' * is_one} {stats}{each and f' per {each}'}"
    has = "" if who == "it" else f"{who} {'has' if is_one else 'have'} "
    return joined(gets, *(has + word for word in keywords.split(",") if word))


def _boost_by(scope: Scope, who: str, signs: str, number: str) -> str:
    need(is_simple(number))
    return _boost(scope, who, signs.replace("X", "1"), number)


def _while(scope: Scope, condition: str, words: str) -> str:
    steps = read_static(re.sub(r"^it\b", "~" if scope.it == "it" else "enchanted creature", words), scope)
    return "" if condition == NEVER else joined(*(only_if(step, condition) for step in split(steps)))


def _idle_while(scope: Scope, words: str) -> str:
    """Whatever the condition is."""
    need(not read_static(re.sub(r"^it\b", "~", words), scope))
    return ""


def _tapped_unless(scope: Scope, condition: str) -> str:
    if condition in (ALWAYS, NEVER):
        return "enters tapped" * (condition == NEVER)
    need(not re.search(r" and (?![^\[]*\])", condition))
    return f"tapped unless {condition.replace('other ', '')}"


def _star_power(scope: Scope, both: str, number: str) -> str:
    need(is_simple(number))
    return joined(f"attacks for 1 per {number}", both and f"it gets +0/+1 per {number}")


def _grant(scope: Scope, words: str, gift: str, keywords: str = "") -> str:
    cards = cards_in(re.sub(r"(?i)^(?:all|each) ", "", words), scope)
    need(
        not cards.zone
        and (not cards.before or (cards.before == ("other",) and not might_be_itself(cards.among, scope)))
    )
    return joined(gift and f"{cards.among} have ({gift})", _boost(scope, cards.among, keywords=keywords))


def _host_gift(scope: Scope, kind: str, stats: str, keywords: str, gift: str) -> str:
    """An Equipment or an Aura does itself what its host would. It cannot tell whether a creature is ready to tap."""
    gift = re.sub(
        r"^taps for ([^,]+?)(?: paying (\w+ life))?$",
        lambda tap: f"use tap{f' and {tap[2]}' if tap[2] else ''}, add {tap[1]}",
        gift,
    )
    heading, *steps = split(gift) or [""]
    need(
        re.fullmatch(r"whenever it (?:attacks|hits)|at upkeep|each turn|use .*|", heading)
        and not re.search(r"\(.*\bit\b|, (?:use|when)", gift)
    )
    need(kind == "land" or not re.search(r"\btap\b", heading))
    heading = re.sub(r"\btap\b(?! \d)", "tap host", re.sub(r"\bit\b", "host", heading))
    heading = heading if heading.startswith("whenever") or not heading else only_if(heading, "host")
    return joined(
        _boost(scope, "host", stats, keywords=keywords), heading, *(re.sub(r"\bit\b", "host", step) for step in steps)
    )


def _more_counters(scope: Scope, words: str, k: str, each: str) -> str:
    cards = cards_in(re.sub(r"(?i)^each ", "", words), scope)
    cards = cards._replace(before=tuple(dict.fromkeys(("other", *cards.before))))
    return f"whenever {cards} enters, put {k} +1/+1 counters on that{each and f' per {each}'}"


def _cheaper(scope: Scope, words: str, limit: str, k: str, way: str, each: str) -> str:
    among = read_set(words.replace("Spells", "spells") + limit, scope)
    return f"{among} costs {k} {way}{each and f' per {each}'}"


def _other_price(scope: Scope, condition: str, words: str = "{0}") -> str:
    return "" if condition == NEVER else only_if(f"instead {read_payment(words, scope)}", condition)


def _further_price(scope: Scope, words: str) -> str:
    payments = read_payments(words, scope)
    usable = [payment for payment in payments if not re.match(r"[\d{WUBRGCX]\S*(?: and|$)", payment)]
    need(usable)
    if usable != payments:
        scope.note("paying its additional cost in mana")
    return "; ".join(f"as a cost {payment}" for payment in usable)


def _entering_with(scope: Scope, tapped: str, n: str, counters: str, each: str) -> str:
    return joined(tapped and "enters tapped", f"enters with {n} {counters}{each and f' per {each}'}")


def _entering_if(scope: Scope, condition: str, k: str, counters: str) -> str:
    return guarded(f"put {k} {counters} on it", condition)


def _copying(scope: Scope, words: str, changes: str) -> str:
    if changes:
        need(not re.search(r"\d/\d|§|isn't|loses", changes))
        scope.note("how its copy differs")
    cards = cards_in(words, scope)
    return f"pick up to 1 other {cards}, if that is {cards.among} (become a copy of that anew)"


def _every_land(scope: Scope, kind: str) -> str:
    scope.note(f"that other lands have the type {kind}")
    return f"Land have (taps for {LAND_TYPE_COLOURS[kind]})"


_AND_IDLE = (
    r"(?:,? and (?:can't be blocked[^.]*|can't block|attacks each combat if able|must be blocked if able|is goaded"
    r"|loses flying))?"
)
_ENTERING: dict[str, Build] = {
    r"~ enters tapped": "enters tapped",
    r"as ~ enters, you may pay <k> life\. If you don't, it enters tapped": "as a cost {k} life; enters tapped",
    r"as ~ enters, you may reveal an? <set> from your hand\. If you don't, (?:~|it) enters tapped": (
        "tapped unless {set} in hand"
    ),
    r"as ~ enters, you may reveal an? <set> from your hand\. ~ enters tapped unless you revealed [^.]+": (
        "tapped unless {set} in hand; tapped unless {set}"
    ),
    r"~ enters tapped unless it's your first, second, or third turn of the game": "tapped unless at most 2 Land",
    r"if you control two or more other lands, ~ enters tapped": "tapped unless at most 1 Land",
    r"~ enters tapped unless <condition>": _tapped_unless,
    r"~ enters tapped unless [^.]+": noting("enters tapped", "when it enters untapped"),
    r"~ enters (?P<tapped>tapped (?:and )?)?with <n> <counters> on it(?: for each <each>)?": _entering_with,
    r"~ enters with (?:X <counters> on it, where X is|a number of <counters2> on it equal to) <number>": (
        lambda scope, counters, counters2, number: given(
            is_simple(number), _entering_with(scope, "", "1", counters + counters2, number)
        )
    ),
    r"if <condition>, (?:~|it) enters with <k> <counters> on it": _entering_if,
    r"~ enters with <k> <counters> on it if <condition>": _entering_if,
    r"as (?:~|it) enters, choose (?:a creature type|a color(?: other than \w+)?|an opponent|a player"
    r"|a (?:nonland )?card name)": "",
    r"if ~ would enter, (?:you may )?<payment> instead\. If you do, put ~ onto the battlefield\. If you don't, put it "
    r"into its owner's graveyard": (
        "as a cost {payment}"
    ),
    r"you may have ~ enter as a copy of (?:any|an?) (?P<words>[^.]+?)(?P<changes>, except [^.]+)?": _copying,
}  # fmt: skip
_PAYING: dict[str, Build] = {
    r"as an additional cost to cast ~, (?P<words>[^.]+)": _further_price,
    r"(?:if <condition>, )?you may (?P<words>[^.]+) rather than pay ~'s mana cost": _other_price,
    r"(?:if <condition>, )?you may cast ~ without paying its mana cost": _other_price,
    r"~ costs \{<k>\} (?P<way>less|more) to cast for each <each>": "it costs {k} {way} per {each}",
    r"~ costs \{X\} less to cast, where X is <number>": (
        lambda _, number: given(is_simple(number), f"it costs 1 less per {number}")
    ),
    r"~ costs \{<k>\} less to cast": "it costs {k} less",
    r"~ costs \{\d\} less to cast if it targets [^.]+": "",
    r"(?P<words>[^.]*?spells)(?: you cast)?(?P<limit> (?:of the chosen type|with [^.]+?))?(?: you cast)? cost \{<k>\} "
    r"(?P<way>less|more) to cast(?: for each <each>)?": _cheaper,
    r"you may cast ~ from your graveyard": "escape its cost",
    r"you may cast spells from your hand without paying their mana costs": (
        "[not Land] have (instead 0 if it is in hand)"
    ),
    r"you may play lands from your graveyard": "Land have (escape its cost)",
    r"(?:you|each player) may play <k> additional lands? on each of (?:your|their) turns": lambda _, k: joined(
        *["extra land"] * int(k), "each turn", *["extra land"] * int(k)
    ),
}  # fmt: skip
_LASTING: dict[str, Build] = {
    r"whenever enchanted (?:land|Forest) is tapped for mana, its controller adds an additional <mana>": (
        lambda _, mana: given("X" not in mana, f"taps for {mana}")
    ),
    r"whenever (?:you tap|a player taps) an? <set> for mana, (?:that player )?adds? one mana of any type that "
    r"\w+ produced": "{set} have (extra mana)",
    r"whenever (?:you tap|a player taps) an? <set> for mana, (?:that player )?adds? an additional <mana>": (
        "{set} have (extra mana {mana})"
    ),
    r"<set> enter untapped": "{set} have (enters untapped)",
    r"each land is an? (?P<kind>Plains|Island|Swamp|Mountain|Forest) in addition to its other land types": _every_land,
    r"~ doesn't untap during your untap step": "it does not untap",
    r"skip your draw step": "at upkeep, skip the draw",
    r"you may look at the top card of your library any time|play with the top card of your library revealed": (
        noting("", "seeing your top card")
    ),
    r"~'s power (?:(?P<both>and toughness are each)|is) equal to <number>": _star_power,
    r"~'s power is equal to <number> and its toughness is equal to that number plus <k>": (
        lambda scope, number, k: joined(_star_power(scope, "both", number), f"it gets +0/+{k}")
    ),
    r"~ escapes with <k> \+1/\+1 counters? on it": "",
    r"(?:each player|you) can't cast more than one (?=.*spell)<set> each turn": (
        "{set} costs 60 more if {set} cast this turn"
    ),
    r"~ enters prepared": noting("", "its other face"),
    r"~ costs \S+ more to cast for each target beyond the first": noting("", "a second target"),
    r"~ enters with an? (?:shield|indestructible|flying) counter on it[^.]*": "",
    r"as long as <number> is less than <k>, ~ isn't a creature": (
        noting(f"attacks for {POWER} if {{k}} {{number}}", "that it is not always a creature")
    ),
    r"~ can't attack(?: or block)?": "cannot attack",
    r"~ can't attack(?: or block)? unless <condition>": f"attacks for {POWER} if {{condition}}",
    r"enchanted \w+ (?:can't attack|doesn't untap|loses all|gets -\d+/-|gets -[2-9])[^.]*"
    r"|you control enchanted \w+": lambda scope: given(scope.is_a("Aura"), "not cast"),
    r"(?:equipped|enchanted) (?P<kind>creature|land) (?:gets <stats> and )?has (?:<keywords> and )?<gift>": _host_gift,
    r"<who> (?:each )?gets? (?:an additional )?<stats>(?: for each <each>)?(?:(?:,| and) ha(?:s|ve) "
    rf"<keywords>)?{_AND_IDLE}": _boost,
    r"<who> gets? (?P<signs>[+-][X0]/[+-][X0]), where X is <number>": _boost_by,
    rf"<who> ha(?:s|ve) <keywords>{_AND_IDLE}": _boost,
    r"(?P<words>[^.]+?) ha(?:s|ve) (?:<keywords> and )?<gift>": _grant,
    r"as long as ~ is in your graveyard and <condition>, <who> "
    r"have <keywords>": lambda _, condition, who, keywords: keywords and (
        f"at combat while in graveyard if {condition}, give {who} {keywords}"
    ),
    r"(?:as long as|if) <condition>, (?P<words>[^.]+)": _while,
    r"(?P<words>[^.]+?) (?:as long as|if) <condition>": _while,
    r"(?P<words>[^.]+?) ha(?:s|ve) <keywords>": on_whoever,
    r"(?P<words>[^.]+?) enters? with <k> additional \+1/\+1 counters? on "
    r"(?:it|them)(?: for each <each>)?": _more_counters,
    r"during your turn, <static>": "{static}",
    r"as long as [^.,]+, (?P<words>[^.]+)": _idle_while,
    r"(?P<words>[^.]+?) as long as [^.,]+": _idle_while,
    IDLE_SENTENCE: "",
    r"<static>\. <static2>": lambda _, static, static2: given(";" not in static + static2, joined(static, static2)),
}  # fmt: skip
_STATICS = Patterns(_ENTERING | _PAYING | _LASTING)


@slot("static", ".+?")
def read_static(text: str, scope: Scope) -> str:
    """Semicolons part the choices that it gives."""
    return _STATICS.read(text.removesuffix("."), scope)
