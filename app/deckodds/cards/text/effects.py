"""The sentences of one spell or ability as steps: how clauses are joined, and what they depend on."""

import re
from typing import NamedTuple

from deckodds.cards.text.card_phrases import THEIRS, is_simple, read_each, read_number, read_one, read_plain, read_set
from deckodds.cards.text.clauses import OPPONENTS, YOURS
from deckodds.cards.text.grammar import (
    NOBODY,
    Patterns,
    Scope,
    UnreadError,
    attempt,
    given,
    joined,
    need,
    noting,
    slot,
    split,
)
from deckodds.cards.text.phrases import NEVER, guarded, read_condition, read_payments
from deckodds.cards.text.printed import sentences_of
from deckodds.cards.text.unread import IDLE_SENTENCE, could_be_a_price, note_on

_LONGEST_PASSAGE = 4
_IDLE = re.compile(IDLE_SENTENCE, re.I)
_JOINT = re.compile(r",? (?:and then|then|and) |, ")
_SUBJECT = re.compile(
    r"(?:(?P<you>you(?: and target opponent each)?)|(?P<both>each player)"
    r"|(?P<any>target player|any number of target players each)"
    r"|(?P<opponent>(?:each|target|an) opponent|defending player|each other player)|(?P<same>that player|they)"
    r"|(?P<owner>(?:its|that \w+'s) (?:controller|owner))) (?:also )?",
    re.I,
)
_THIRD_PERSON = re.compile(
    r"\b(draw|discard|lose|gain|mill|sacrifice|shuffle|put|return|reveal|create|exile|get|take|add|choose|skip"
    r"|manifest)s\b"
    r"|\b(search)es\b"
)
_SCALES = re.compile(
    r"(?:draw|deal|gain|lose|treasure|make|mill|poison|add|put \w+ \S*\s?counters?|pump)\b(?!.* "
    r"(?:per|only for) [^)]*$)"
)
_MOVES = re.compile(
    r"\b(?:move|search|make|treasure|discard|sacrifice|return|destroy|exile|mill|banish|look|scry|surveil|into play)\b"
)
_MOVES_ONE = re.compile(r"(?:move (?:up to )?1 |search|make 1 |return|put .* into play|treasure 1$)(?!.* per [^)]*$)")
_NEEDS_A_TARGET = re.compile(
    r"(?<!any )(?<!up to one )(?<!up to two )(?<!number of )\btarget (?!player|opponent)", re.I
)
_NO_RIDER = re.compile(r"(?:If [^,]+, )?(?:you sacrifice|excess damage|search its controller's)[^.]+|", re.I)
_SCALED = re.compile(" for each | equal to ")
_NEVER_DECLINED = re.compile(
    r"(?:search|count|draw \d|make|extra land|put .* into play|look|gain|deal|treasure|add|untap|move up to"
    r"|put \w+ \+1/\+1 counters? on it)\b"
)
_INSTEAD = re.compile(r"If (?P<a>[^,]+), (?:instead (?P<b>.+)|(?P<c>.+) instead)|(?P<d>.+) instead if (?P<e>.+)")
_ABOUT_IT = (
    r"(?:It|They|That (?!player)|Those|(?:Sacrifice|Exile|Return|Untap|Tap|Put) (?:it|them|that|those|the rest))"
)
_WORDS = rf"[^.]+?(?:\. {_ABOUT_IT}[^.]*)*"
"""A sentence, with those after it that speak of the same card."""


class Effects(NamedTuple):
    steps: str
    unread: str = ""
    """The sentences that gave no step."""
    is_spoilt: bool = False
    """One of those could be a price, or need a target."""


def read_effects(text: str, scope: Scope) -> Effects:
    sentences, passages, unread = sentences_of(text), [""], []
    is_about_you = scope.player == "you"
    while sentences:
        for length in range(min(len(sentences), _LONGEST_PASSAGE), 0, -1):
            if (steps := attempt(scope, _passage, ". ".join(sentences[:length]))) is not None:
                passages.append(steps)
                break
        else:
            if (steps := attempt(scope, _instead, sentences[0], passages[-1])) is not None:
                passages[-1] = steps
            else:
                unread.append(sentences[0])
                scope.that, scope.them, scope.player, scope.has_moved = "", "", "", False
                scope.it = scope.it if scope.it == NOBODY else ""
                scope.x = "" if re.search(r"\bX is\b", sentences[0]) else scope.x
        del sentences[:length]
    rest = ". ".join(unread)
    rest = re.sub("[Tt]hat player", "you", rest) if is_about_you else rest
    return Effects(joined(*passages), rest, could_be_a_price(rest) or bool(_NEEDS_A_TARGET.search(rest)))


def counted(text: str, scope: Scope) -> str | None:
    """The steps that count, with a note on the rest. None if the ability is not to be used at all."""
    notes = scope.notes
    steps, unread, is_spoilt = read_effects(text, scope)
    if scope.lacks_target:
        gains = [step for step in split(steps) if not re.match("lose|target|pick|count", step)]
        scope.notes = notes
        if scope.lacks_target != "theirs" and (gains or not _NO_RIDER.fullmatch(unread)):
            scope.note(
                "aiming it at a card of your own",
                all(re.match("deal|gain|pump", step) for step in gains) and not unread,
            )
        return None
    if is_spoilt:
        scope.notes = (*notes, note_on(text if steps else unread, scope.name))
        return None
    if scope.is_trigger and all(step.startswith("pick") for step in split(steps)):
        steps = ""
    if unread:
        scope.notes += (note_on(unread, scope.name, is_part=bool(steps)),)
    return steps


@slot("do", _WORDS)
def read_whole(text: str, scope: Scope) -> str:
    steps, unread, _ = read_effects(text, scope)
    need(not unread)
    return steps


def _passage(text: str, scope: Scope, is_one_clause: bool = False) -> str:
    """A sentence, or a few that one pattern reads together."""
    text = re.sub(r"(?i)^then,? ", "", text)
    outer, scope.before = scope.before, ()
    steps = _clause(text, scope) if is_one_clause else attempt(scope, _FRAMES.read, text)
    if steps is None:
        steps = attempt(scope, _clause, text)
    if steps is None:
        steps = _several(text, scope)
    steps, scope.before = joined(*scope.before, steps), outer
    return steps


def _several(text: str, scope: Scope) -> str:
    def both(first: str, second: str, scope: Scope) -> str:
        return joined(_passage(first, scope, not _SCALED.search(first)), _passage(second, scope))

    need(not re.match(r"(?i)if |when|for each|until|at the|as long|unless|otherwise|(?:\w+ ){1,2}may ", text))
    for joint in _JOINT.finditer(text.partition(". ")[0]):
        first, second = text[: joint.start()], text[joint.end() :]
        if damage := re.match(r"(.+ deals )\w+ damage", first) if re.match(r"\w+ damage", second) else None:
            second = damage[1] + second
        elif players := re.match(r"(?i)any number of target players each (?=lose)", first):
            second = players[0] + second
        if (steps := attempt(scope, both, first, second)) is not None:
            return steps
    raise UnreadError


def _clause(text: str, scope: Scope) -> str:
    if re.search(r"target (?:player|opponent)'s", text):
        scope.player = "opponent"
    if scope.player == "opponent" and re.fullmatch(r"(?i)you choose an? [\w ,]+ from (?:it|among them)[\w ]*", text):
        scope.it = scope.that = NOBODY
        return ""
    if _IDLE.fullmatch(text):
        # It does nothing, but it still needs its target.
        aim = re.search(r"(?i)(?<!up to one )\btarget (creature|permanent)", text)
        return f"target {'Creature' if aim[1] == 'creature' else 'any card'}" if aim and not scope.is_trigger else ""
    subject = _SUBJECT.match(text)
    if subject and (subject.lastgroup != "same" or not re.match(r"(?i)they (?:gain|get) (?!\d)", text)):
        text = text[subject.end() :]
        scope.player = _player(subject.lastgroup or "", text, scope)
    elif not _THIRD_PERSON.match(text):
        return _yours(text, scope)
    need(scope.player)
    text = _THIRD_PERSON.sub(r"\1\2", text).replace("scries", "scry")
    if scope.player == NOBODY:
        need(not re.search(r"\byou\b", text))
        return ""
    theirs = OPPONENTS.read(text, scope) if scope.player != "you" else ""
    if scope.player == "opponent":
        return theirs
    text = re.sub(r"\btheir\b(?! owner)", "your", text).replace("they control", "you control")
    if text.startswith("may "):
        need(". " not in text)
        return joined(_may(scope, text.removeprefix("may ")), theirs)
    steps = _yours(text, scope)
    if subject and subject.lastgroup == "any" and text.startswith("mill"):
        return f"may ({steps})"
    return joined(steps, theirs)


def _player(subject: str, text: str, scope: Scope) -> str:
    if subject == "any":
        return "you" if re.match("draws|gains|mills|scries|creates|takes|searches|returns", text) else "opponent"
    if subject == "owner":
        need(scope.it)
        return NOBODY if scope.it == NOBODY else "you"
    need(subject != "same" or scope.player)
    return scope.player if subject == "same" else subject


def _yours(text: str, scope: Scope) -> str:
    """Read what you do, and keep track of the steps' `that`, which each move changes."""
    steps = YOURS.read(text, scope)
    for step in split(steps):
        if _MOVES.search(step) and not re.match(r"\w+ that\b|next |move all any card from seen|reveal until", step):
            is_one = bool(_MOVES_ONE.match(step))
            is_given_up = bool(re.match("(?:sacrifice|discard) 1", step))
            scope.that = (
                "that" if (is_one or is_given_up) and not scope.that else "host" if scope.that == "host" else ""
            )
            scope.it = "that" if is_one else "" if scope.it == "that" else scope.it
            scope.has_moved = not re.match(r"\w+ it\b|look|scry|surveil", step)
            scope.them = ""
    return steps


def _may(scope: Scope, words: str) -> str:
    need(". " not in words or re.match("look|search|reveal|exile|create|mill(?!.*Then)", words))
    was, scope.is_optional = scope.is_optional, True
    words = re.sub(
        r"^have (~|it|that creature|target \w+|[\w ]+ creatures) (deal|get|gain|lose|fight|mill|discard)\b",
        r"\1 \2s",
        words,
    )
    steps = read_whole(words, scope)
    scope.is_optional = was
    return steps if all(map(_NEVER_DECLINED.match, split(steps))) else f"may ({steps})"


def _may_pay(scope: Scope, words: str, then: str, otherwise: str) -> str:
    payments = read_payments(words, scope)
    if re.search(r"(?:sacrifice|discard|exile|move) [\dX]", payments[0]):
        scope.it, scope.that = "" if scope.it == "that" else scope.it, ""
    steps, rest = read_whole(then, scope), read_whole(otherwise, scope)
    for payment in reversed(payments):
        rest = f"may pay {payment} ({steps})" + f" else ({rest})" * bool(rest) if steps or rest else ""
    return rest


def _if_done(scope: Scope, words: str, no: str, then: str) -> str:
    first = read_whole(words, scope)
    inner = re.fullmatch(r"may \((.*)\)", first) if len(split(first)) == 1 else None
    done = split(inner[1] if inner else first)
    tidying = [done.pop()] if done and done[-1].startswith("move all any card from seen") else []
    last = done[-1] if done else ""
    if last.startswith("draw") and not no:
        steps = joined(*done, read_whole(then, scope))
        return f"may ({steps})" if words.lower().startswith("you may") else steps
    need(re.match(r"move (?!all)|discard|sacrifice|return|put .* into play|search|exile", last) and not (inner and no))
    steps = joined(*done, guarded(read_whole(then, scope), "no that many" if no else "that many"), *tidying)
    return f"may ({steps})" if inner else steps


def _scaled(steps: str, number: str) -> str | None:
    """The one step that has a number, multiplied."""
    *first, last = split(steps) or [""]
    if not (is_simple(number) and _SCALES.match(last) and all(re.match("target|pick", step) for step in first)):
        return None
    return None if first and "that" in number.split() else joined(*first, f"{last} per {number}")


def _for_each(scope: Scope, words: str, what: str) -> str:
    if re.fullmatch(r"cards? in (?:target opponent|that player)'s hand", what):
        scope.note("the opponent's hand, taken as empty")
        return ""
    if re.fullmatch(rf"[\w ]+ (?:{THEIRS})", what) and not re.search("target (?!opp|player)|, | and ", words):
        return ""
    number, steps = read_each(what, scope), read_whole(words, scope)
    scaled = None if re.search(r"\bX\b", steps) else _scaled(steps, number)
    need(scaled or not re.search("repeat|target|, ", steps))
    return scaled or (steps and f"repeat 1 per {number} ({steps})")


def _where(scope: Scope, words: str, what: str, more: str = "") -> str:
    is_of_target = bool(_NEEDS_A_TARGET.search(words) and re.match("its|that creature's", what))
    number = "" if is_of_target else read_number(what, scope)
    was, scope.x = scope.x, "X"
    steps = read_whole(words + more, scope)
    if is_of_target:
        aim, *rest = split(steps) or [""]
        need(re.match("target|pick", aim))
        return joined(aim, f"count {read_number(what, scope)}", *rest)
    plain = re.sub(r"(?<=^add )X times |\bX\b", lambda x: "1" * (x[0] == "X"), steps)
    uses, uses_here = (len(re.findall(r"\bX\b", text)) for text in (scope.face.text, words))
    is_last_use = "lost this way" not in scope.face.text and uses <= 1 + uses_here
    scales_whole = not re.search(r"[+-][1-9]\d*/[+-]X|X/[+-][1-9]| X .*, ", steps)
    if is_last_use and scales_whole and (scaled := _scaled(plain, number)):
        scope.x = "" if was == "X" else was
        return scaled
    return steps and joined(f"count {number}", steps)


def _equal_to(scope: Scope, start: str, noun: str, what: str, end: str) -> str:
    return _where(scope, f"{start} X {re.sub('^(?:a number|an amount) of ', '', noun)}{end}", what)


def _later(scope: Scope, when: str, words: str) -> str:
    steps = re.sub(r"^move (it|that) to (hand|exile)$", r"move \1 from play to \2", read_whole(words, scope))
    return steps and f"next {when.lower()} ({steps})"


def _if(scope: Scope, condition: str, words: str, otherwise: str = "") -> str:
    if condition == NEVER:
        return read_whole(otherwise, scope)
    before = scope.it, scope.that
    steps = read_whole(words, scope)
    changed = (scope.it, scope.that) != before
    scope.it, scope.that = before
    rest = read_whole(otherwise, scope)
    if changed:
        scope.it = scope.that = ""
    return guarded(steps, condition, rest)


def _instead(sentence: str, earlier: str, scope: Scope) -> str:
    """A better form of the passage before, which must be made of the same kinds of step."""
    found = need(_INSTEAD.fullmatch(sentence))
    if scope.it == NOBODY and not earlier:
        return ""
    condition = read_condition(found["a"] or found["e"], scope)
    words = found["b"] or found["c"] or found["d"]
    if (more := re.fullmatch(r"create (\w+) of those tokens", words)) and earlier.count("make ") == 1:
        better = re.sub(r"make \d+", f"make {read_plain(more[1], scope)}", split(earlier)[-1])
    else:
        better = read_whole(words.replace("for any card", "for a card"), scope)
    aims = [step for step in split(earlier) if re.match("target|pick", step)]
    plain = [step for step in split(earlier) if step not in aims]
    verbs = [
        {step.split()[0].replace("move", "search") for step in steps} - {"pick"} for steps in (plain, split(better))
    ]
    need(verbs[0] == verbs[1])
    return joined(*aims, guarded(better, condition, joined(*plain)))


_NEXT = r"at the beginning of (?:the|your) next (?:turn's )?(?P<when>end step|upkeep)"
_OTHERWISE = r"(?:\. (?:If you don't|Otherwise), (?P<otherwise>[^.]+))?"
_FRAMES = Patterns({
    rf"{_NEXT}, pay <cost>\. If you don't, you lose the game": "next {when} (may pay {cost} () else (lose))",
    rf"you may (?P<words>[^.]+)\. (?:If|When) you do, (?P<then>{_WORDS}){_OTHERWISE}": _may_pay,
    rf"(?P<words>(?:mill [^.]+\. )?[^.]+)\. (?:If|When) you (?:do|(?P<no>can't|don't)), (?P<then>{_WORDS})": _if_done,
    rf"if <condition>, (?!.*instead)(?P<words>{_WORDS}){_OTHERWISE}": _if,
    r"if (?:[^.,]+ was spent to cast [^.,]+), <do>": lambda _, do: given(not do, ""),
    r"restart the game[^.]*\. [^.]+": "",
    r"if any of those cards remain exiled, return them [^.]+|you may pay [^.]+\. If you do, choose [^.]+ this way": (
        lambda scope: given(scope.it == NOBODY, "")
    ),
    r"target player reveals their hand\. You choose an? (?P<kind>[\w ,]+?) from it(?P<limit> with [^.]+)?\. "
    r"That player discards that card": (
        lambda scope, kind, limit: f"may (move 1 {read_set(kind + limit, scope)} from hand to graveyard)"
    ),
    r"target player draws <n> cards? and loses <n2> life": "choose (draw {n}, lose {n2} life) or (deal {n2})",
    r"(?P<first>exile target [\w ]+) from a graveyard\. If (?:it was an? <set>|an? <set2> is exiled this way), <do>": (
        lambda scope, first, set, set2, do: joined(
            f"move {read_one(f'{first[6:]} in your graveyard', scope)} to exile", guarded(do, f"that is {set}{set2}")
        )
    ),
    rf"{_NEXT}, (?P<words>[^.]+)": _later,
    r"(?P<words>[^.]+?), where X is (?P<what>[^.]+?)(?P<more>, (?:put|then) [^.]+)?": _where,
    r"(?P<words>(?:look|search) [^.]+?), where X is (?P<what>[^.]+)(?P<more>\. .+)": _where,
    r"you may (?P<words>.+)": _may,
    r"until end of turn, (?P<words>[^.]+?)(?P<land>\. It's still a land)?": (
        lambda scope, words, land: read_whole(f"{words} until end of turn", scope)
    ),
    rf"(?P<words>(?:(?! and |, )[^.])+) {_NEXT}": _later,
    r"(?P<start>(?:(?!, | and )[^.])*?(?:draws?|mills?|deals?|gains?|loses?|creates?|add|put)) "
    r"(?P<noun>cards|damage[\w ]*?|life|(?:a number|an amount) of [^.]+?) equal to (?P<what>[^.]+?)(?P<end> to "
    r"(?:any|target|each|that|you)[\w ]*|\. They have §\d|)": _equal_to,
    r"for each (?P<what>[^.,]+), (?P<words>[^.]+)": _for_each,
    r"(?P<words>(?:(?!, then | and (?:you |draw |lose |gain \d))[^.])+?) for each (?P<what>[^.]+)": _for_each,
    r"<do> unless you (?=(?:pay|sacrifice|discard|return|exile|tap|remove) )<payment>": (
        "may pay {payment} () else ({do})"
    ),
    r"(?P<words>(?:(?!, | and )[^.])+) unless <condition>": (
        lambda scope, words, condition: guarded("", condition, read_whole(words, scope))
    ),
    r"(?!(?:put|[^.]* gets? \+)[^.]* if it)(?P<words>(?:(?!, | and |instead)[^.])+) if <condition>": _if,
    r"(?=sacrifice|discard)<do> unless you [^.]+": noting("{do}", "the other choice that it gives"),
})  # fmt: skip
