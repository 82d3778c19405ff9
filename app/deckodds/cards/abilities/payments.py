"""What is paid for an ability or a spell, as a step's COSTS."""

import re

from deckodds.cards.abilities.grammar import Build, Scope, Table, need, slot

MANA_COST = r"(?:\{(?:[0-9]{1,2}|[WUBRGCSX]|[2WUBRGC]/[WUBRGP](?:/P)?)\})+"


@slot("cost", MANA_COST)
def read_mana_cost(words: str, scope: Scope) -> str:
    if "X" in words:
        scope.x = "X"
    return short_cost(words)


def short_cost(cost: str) -> str:
    """`{1}{G}` as `1G`. Hybrid symbols keep their braces, and so do two numbers in a row."""
    return cost if "/" in cost or re.search(r"\d\}\{\d", cost) else re.sub("[{}]", "", cost)


def _giving_up(template: str) -> Build:
    def build(scope: Scope, some: str, **parts: str) -> str:
        need(not some.startswith("up to"))
        scope.has_moved = "tap" not in template
        return template.format(some=re.sub(r"^(\w+) any card$", r"\1", some), whole=some, **parts)

    return build


def _removing(scope: Scope, n: str, counters: str) -> str:
    need(counters != "-1/-1 counters")
    if not n:
        scope.x = "X"
    return f"remove {n or 'X'} {counters} from it"


_PARTS = Table({
    r"(?:pay )?<cost>": "{cost}",
    r"\{T\}": "tap",
    r"(?:pay )?<n> life": "{n} life",
    r"pay (?P<symbols>(?:\{E\})+)": lambda _, symbols: f"{symbols.count('E')} energy",
    r"pay <k> \{E\}": "{k} energy",
    r"sacrifice ~": "sacrifice it",
    r"exile ~(?: from your graveyard)?": "exile it",
    r"return ~ to its owner's hand": "return it",
    r"discard your hand": "discard hand",
    r"discard <k> cards? at random": "discard {k} at random",
    r"discard <some>": _giving_up("discard {some}"),
    r"sacrifice <some>": _giving_up("sacrifice {some}"),
    r"exile <some> from your (?P<zone>hand|graveyard)": _giving_up("exile {some} from {zone}"),
    r"return <some> to (?:its|their) owner(?:'s|s') hands?": _giving_up("move {whole} from play to hand"),
    r"tap <some>": _giving_up("tap {whole}"),
    r"exert ~": "freeze it",
    r"mill <k> cards?": "mill {k}",
    r"remove (?:<n>|any number of) <counters> from (?:~|it)": _removing,
    r"put <k> <counters> on ~": "put {k} {counters} on it",
})  # fmt: skip


@slot("payment")
def read_payment(words: str, scope: Scope) -> str:
    if re.search(r"(?:^|[Pp]ay |[Rr]emove |[Ss]acrifice |[Dd]iscard |[Ee]xile |[Tt]ap )X\b", words):
        scope.x = "X"
    verbs = r"\{|pay |\d+ life|sacrifice |exile |return |discard |tap |remove |put |mill |exert "
    parts = [_PARTS.read(part, scope) for part in re.split(rf"(?i)(?:,? and|,) (?={verbs})", words)]
    # The card that taps itself is not there to be tapped again.
    parts = [re.sub(r"^tap (\w+) (?!other)", r"tap \1 other ", part) if "tap" in parts else part for part in parts]
    # `that` is the last card given up.
    return " and ".join(sorted(parts, key=lambda part: bool(re.match(r"(?:sacrifice|discard|exile) \d", part))))
