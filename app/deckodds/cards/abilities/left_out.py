"""A player's words for the mana, draws, searches and cost changes in text that gave no steps."""

import re

from deckodds.cards.abilities.effects import needs_a_card_as_target
from deckodds.cards.abilities.text import LOCKED

_TOPICS = {
    "mana": [
        r"\badds? (?:an additional |that much )?(?:an |\w+ )?(?:\{|mana|amount of )|\bfirebending",
        r"produces? (?:twice|three)|unspent|as though it were mana of any color(?! to cast th)",
    ],
    "mana tokens": [r"\b(?:Treasure|Powerstone|Gold|Vibranium|Lander|Spawn creature|Scion creature) tokens?"],
    "draws": [
        r"\bdraws? (?:\w+ ){0,4}cards?|\bcards you draw|\bconnives?\b|\bthe monarch\b|(?<!\w )\blearn\b",
        r"^[\w ]*cycling\b|\bha(?:ve|s) \w*cycling",
        r"put (?:that card|it|them|a card from among [\w ]+) into your hand(?!.*shuffle)",
    ],
    "tokens that draw": [r"\binvestigates?\b|\b(?:Clue|Blood|Map|Junk) tokens?"],
    "searches": [
        r"\bsearch(?:es)? (?:your|their) (?:library|graveyard|hand)|\bseeks?\b",
        r"^transmute|^transfigure|take the initiative|^partner with",
    ],
    "digging": [
        r"\b(?:look at|reveals?|exiles?) (?:the top|[\w ]*cards from the top)[^.]* of your library",
        r"from the top of your library|\bcascade\b|\bdiscover \w|^hideaway|\bexplores?\b|\bmanifest dread",
        r"milled[^.]* (?:into your hand|onto the battlefield)|\bmill[^.]*\.? [^.]*from among",
    ],
    "scrying": [r"\b(?:scry|surveil) [\dX]"],
    "extra lands": [
        r"additional lands?|lands? (?:cards? )?from (?:your|their) (?:hand|graveyard)(?! to)",
        r"land cards?[^.]* (?:onto|to) the battlefield|\bland creature tokens?",
    ],
    "untapping of lands": [r"\buntap (?:[\w-]+ ){0,5}(?:lands?|Forests?|permanents?)\b"],
    "land types": [
        r"\b(?:each land|enchanted land|lands(?: you control)?) (?:is|are) (?:(?:an? )?(?-i:[A-Z])|every|the chosen)"
    ],
    "lower cost": [
        r"~ costs [^.]*less|rather than pay ~|cast ~ without paying",
        r"^(?:convoke|improvise|delve|affinity|undaunted|emerge|suspend)",
    ],
    "cost changes": [
        r"\bcosts? (?:up to )?\S+ (?:less|more)|without paying (?:its|their)|rather than pay",
        r"\b(?:have|has) (?:convoke|improvise|delve|affinity)",
    ],
}
_SAID_BY = {"extra lands": "searches", "mana": "mana tokens"}
_TOPIC_PATTERNS = {topic: re.compile("|".join(signs), re.I) for topic, signs in _TOPICS.items()}
_OTHERS = re.compile(
    r"(?:(?:target|each|an|that) opponent|defending player|each other player|opponents) (?:may )?"
    r"(?:draws?|search(?:es)?|creates?|investigates|scry)\b(?:(?! you |, then you)[^.])*"
    r"|(?<=\. )(?:its|that \w+'s) (?:controller|owner) (?:may )?(?:draws?|search(?:es)?|creates?|investigates)\b[^.]*"
    r"|(?:spells|abilities)[^.]* opponents (?:cast|control)[^.]*|can't (?:draw|search)[^.]*"
    r"|(?:whenever|when|if|as long as|unless) [^,.]*(?:draws?|drawn|search(?:es)?|scry|surveil|cycle|monarch)\b[^,.]*"
    r"|(?:this|equip|that) abilit(?:y|ies)[^.]* costs?[^.]*",
    re.I,
)
_REASONS = {
    r"opponent(?:s|'s)? (?:casts?|controls? more|draws?|plays?|has|have|hand|gains?|loses?|searches|discards)"
    r"|[Cc]ounter target|[Ww]henever (?:a|another) player|for each [^.]*opponents? control": "with an opponent's help",
    r'\b(?:have|has|gains?) "': "by way of other cards",
    r"\battack(?:s|ed|ing)?\b|combat damage|\bblocks?\b|deals damage to (?:a player|an opponent)": "in combat",
    r"\bdie[sd]?\b|leaves? the battlefield|into a graveyard|[Ww]henever you sacrifice": "when something dies",
    r"^[^.]*Sacrifice (?!~)[^.]*:|additional cost[^.]*sacrifice": "for a sacrifice",
    rf"^{LOCKED}|^[IV, ]+ — |^\[": "from its later abilities",
    r"Whenever you cast": "when you cast spells",
    r"\bX\b|for each|equal to|that many": "in amounts that vary",
    r"\b(?:[Ii]f|unless|[Ww]henever|as long as)\b": "on a condition",
    r"^[^\".]*: ": "from its ability",
}
_REASON_PATTERNS = {re.compile(pattern): reason for pattern, reason in _REASONS.items()}


def left_out(unread: str, ability: str) -> list[str]:
    """`unread` is all or part of `ability`."""
    yours = _OTHERS.sub("", unread)
    topics = [topic for topic, pattern in _TOPIC_PATTERNS.items() if pattern.search(yours)]
    if "lower cost" in topics:
        return ["its lower cost", *left_out(unread.partition(". ")[2], ability)]
    topics = [topic for topic in topics if _SAID_BY.get(topic) not in topics]
    if "digging" in topics and "draw" not in yours.lower():
        topics = [topic for topic in topics if topic != "draws"]
    if not topics:
        return []
    reason = next((reason for sign, reason in _REASON_PATTERNS.items() if sign.search(ability)), "")
    if reason in ("", "from its ability", "on a condition") and needs_a_card_as_target(unread):
        reason = "with a card to target"
    return [f"its {' and '.join(topics)} {reason}".strip()]
