"""Text that gives no step: what is known not to matter, what could be a drawback, and what to call the rest."""

import re

from deckodds.cards.text.card_phrases import THEIRS
from deckodds.cards.text.grammar import Note, by_sign

IDLE_KEYWORD = (
    r"flying|trample|reach|menace|first strike|deathtouch|indestructible|hexproof(?: from [\w ]+)?|flash|fear|shadow"
    r"|intimidate|horsemanship|skulk|flanking|banding|wither|split second|devoid|changeling|provoke|ingest|ascend"
    r"|[\w ]*walk|(?:protection )?from [\w -]+|ward(?: \{\w+\}|—.+)?|(?:bushido|rampage|afflict|annihilator|absorb) \d"
    r"|(?:umbra|totem) armor|shroud|partner(?: with .+|—.+)?|friends forever|choose a background|doctor's companion"
    r"|assist|companion — .+|all creature types"
)
"""Evasion, protection and the like, which need an opponent who acts."""

_PLAIN = r"(?:(?! and (?:you|~|it|draw|gets?|has|have|gains?)\b|, then | unless (?!their)|gets? [+])[^.:§])"
_IDLE_SENTENCES = (
    rf"{_PLAIN}*can't (?:be (?:blocked|countered|regenerated|prevented|copied|the "
    rf"targets?|sacrificed)|block)\b{_PLAIN}*",
    rf"{_PLAIN}*(?:can block|must be blocked|able to block|blocks? [\w ~]*if able|as though it weren't "
    rf"blocked){_PLAIN}*",
    rf"{_PLAIN}*can't attack you{_PLAIN}*|[\w ~]+ attacks? each combat if able",
    r"(?:during your turn, |until your next turn, )?(?:your opponents|each opponent|target opponent|target "
    r"player|defending player|that player)"
    rf" can(?:'t| cast spells only)\b(?! lose){_PLAIN}*(?:, [\w ,]+)?",
    rf"(?:[\w ,]+ )?(?:{THEIRS})(?: with(?:out)? \w+)? (?:enters? tapped|gets? -|loses? |can't"
    rf"|do(?:es)?n't untap|attacks? ){_PLAIN}*",
    r"[\w ,]*(?:spells|abilities) (?:your opponents|that target [\w ~]+ your opponents) "
    r"(?:cast|activate)[\w ~]* costs? (?:\S+ more|an additional)[\w ]*",
    r"if (?:an opponent|a [\w ]+ an opponent controls|a source an opponent controls) would (?!lose|be dealt)[^.]*",
    r"if (?:it|that \w+|an? [\w ]+ dealt damage [\w ~]+) would (?:die|be put into)[\w ]* this turn, exile it instead",
    r"prevent (?:all|the next \w+) (?:combat )?damage that would be dealt (?:this turn )?to "
    r"(?!and)(?:~|you|any target|target|equipped|enchanted|creatures|other)[^.]*",
    r"regenerate [^.,]+|you have (?:hexproof|shroud|protection from [\w ]+|no maximum hand size[\w ]*)",
    r"(?:you|any player) may cast [\w ~,]+ as though (?:it|they) had flash"
    r"|you may choose new targets for the cop(?:y|ies)",
    r"a deck can have [\w ]+ named ~|~ can be your commander|~ is (?:all colors|colorless|every creature type)",
    r"(?:players have no maximum hand size|players can't gain life(?= this turn)|damage can't be "
    r"prevented)(?: this turn)?",
    r"look at (?:target|that) (?:player|opponent)'s hand|look at a card at random in target player's hand",
    r"look at the top (?:\w+ )?cards? of target (?:player|opponent)'s library"
    r"|you may choose not to untap ~ during your untap step",
    r"exile (?:target player|target opponent|each opponent|that player)'s graveyard",
    r"any player may activate this ability|this effect doesn't remove ~"
    r"|untap [\w ~]+ during each other player's untap step",
    r"creatures [\w ]*can't attack (?:you|planeswalkers you control)[^.]*|~ is goaded|it can't be regenerated",
    r"if a source you control would deal [\w ]+ to a creature an opponent controls, [^.]+",
    r"(?:activated abilities of sources|spells) with the chosen name (?:can't be|cost \S+ more)[^.]*",
    r"(?:creatures you control can boast twice|remove all fate counters)[^.]*"
    r"|until your next turn, whenever a creature attacks you[^.]*",
    r"choose (?:a creature type|a color(?: other than \w+)?|an opponent|a player|target opponent)|draft ~ face up",
)
IDLE_SENTENCE = "|".join(_IDLE_SENTENCES)
IDLE_EVENT = (
    r"(?:an|another|a player or an|one or more|enchanted) (?:opponents?|player) (?!(?:is|are) dealt|loses?"
    r"|(?:is|are) attacked)[^,]+"
    rf"|(?!you |~ (?:enters|attacks|dies))[^,]*(?:{THEIRS}|attacks? you"
    r"|deals? (?:combat )?damage to you\b)(?![^,]* or )[^,]*"
    r"|(?:~|an? [\w ]+|e\w+ creature) (?:blocks(?: or becomes blocked)?|becomes blocked|is dealt (?:combat )?damage"
    r"|deals (?:combat )?damage to a creature)(?! or )[^,]*|a creature dealt damage by [\w ~]+ dies|you're dealt damage"
    r"|a creature attacks you or a planeswalker you control|you cast [\w ]+ during (?:an|each) opponent's turn"
    r"|you or a permanent you control becomes the target of a spell or ability an opponent controls"
    r"|a spell or ability you control counters a spell|a goaded creature attacks"
)
"""What only an opponent sets off."""

_NO_PRICE = re.compile(
    r"(?:(?:each|target|that|an) opponent|defending player|target player|that player|its controller)s? (?!gains|may)"
    r"(?:(?!\byou\b)[^.])*|can't be \w+|can't block|\byou may [^.]*|(?:if|when) you do, [^.]*|(?:exile|mill) the top"
    r"|(?:return|exile|put) [^.]*from (?:your|a) graveyard|\w+ (?:up to \w+|any number of) [\w ]*target"
    rf"|[^.,]*(?:{THEIRS})"
    r"|(?:then|and) shuffle|the rest on the bottom|\b(?:is|are|was|were|becomes?) tapped|rather than pay|without paying"
    r"|becomes (?:prepared|monstrous|day|night)|don't lose (?:unspent|this)",
    re.I,
)
_PRICE = re.compile(
    r"\b(?:sacrifices?|discards?|exiles?|destroy|returns?|loses?|skips?|can't|don't|doesn't|unless|only"
    r"|pays?|tap|remove"
    r"|mills?|shuffles?|bottom|top of|more to|gains? control|exchange|phases? out|prevent|defender|end the turn|stun"
    r"|phasing|becomes?|base power|fights?|transform|enters? tapped|(?:opponent|player|controller) gains|rather than"
    r"|damage (?:equal to [^.]*)?to (?:you|each (?!opp)|itself|target creature|that player))\b|[ /]-[\dX]"
    r"|(?<!if )~ (?:is|isn't) ",
    re.I,
)
_RUINOUS = re.compile(
    r"\b(?:sacrifices?|discards?|skips?|lose the game|do(?:es)?n't untap|more to|cost an additional|gains control"
    r"|(?:you|players?) can't (?:cast|play|draw|search|win|untap)|(?:return|exile|destroy) (?:~|all|your|it\b)"
    r"|phases? out|spend only|can't be (?:activated|cast)|enters? tapped)",
    re.I,
)
_LEAVES = r".*(?<!may )(?:[Ss]acrifice|[Dd]estroy|[Ee]xile|[Rr]eturn|gains control of) ~(?!'| from)"
_AT_WORST = {
    rf"When ~ enters,(?:{_LEAVES}| (?:if [^,]+, )?(?:sacrifice|exile|return) it)|If ~ would enter": "exile it",
    rf"At [^,]*end step,{_LEAVES}": "at end of turn, exile it",
    rf"(?:At |When(?:ever)? (?!~))[^,]+,{_LEAVES}|Phasing": "at upkeep, exile it",
    r".*~ doesn't untap": "it does not untap",
    r".*(?:~|don't, it) enters tapped": "enters tapped",
}
_DAMAGE = re.compile(r"damage|\blife\b|gets? [+]|\+1/\+1 counter|power|attack|strike|lifelink|poison|trample", re.I)
_MORE_THAN_DAMAGE = re.compile(
    r"\b(?:cards?|draws?|mana(?! value)|add|creates?|tokens?|cast|costs?|untap|search|cop(?:y|ies)|lands?|return|exile"
    r"|put (?![^.]*counter)"
    r"|sacrifice|destroy|transform|win|turn after|haste|scry|surveil|investigate|explores?|connives?|venture|tempts"
    r"|monarch|abilities|in addition to|is (?:every|white|blue|black|red|green))\b|§|\{E",
    re.I,
)
_TOPICS = {
    r"\bcop(?:y|ies)\b": "its copying",
    r"(?:cast|play) [^.]*top of your library": "playing cards from the top of your library",
    r"rather than pay|without paying": "casting a spell another way",
    r"\bcosts? [^.]*(?:less|more)": "its change to a cost",
    r"\badditional cost": "its additional cost",
    r"opening hand": "what it does from your opening hand",
    r"\bwould\b": "its replacement effect",
    r"\bsearch": "its search",
    r"\bcreates?\b": "its tokens",
    r"\bdraws?\b": "its draws",
    r"\badds?\b": "its mana",
    r"\bcounters? on\b": "its counters",
    r"^~'s power": "its power",
    r"\bgets? [+-]": "a change to power",
    r"\bdeals?\b": "its damage",
}


def could_be_a_price(text: str) -> bool:
    return bool(_PRICE.search(_mandatory(text)))


def could_ruin(text: str) -> bool:
    """Whether a permanent with this text might not stay, or might hinder your other cards."""
    return bool(_RUINOUS.search(_mandatory(text)))


def at_worst(ability: str) -> str:
    """Steps for unread text that could remove its own permanent, or keep it tapped."""
    return next((steps for sign, steps in _AT_WORST.items() if re.match(sign, ability)), "")


def _mandatory(text: str) -> str:
    return _NO_PRICE.sub("", text) + " unless" * bool(re.search(r"\bunless you|if you don't", text, re.I))


def note_on(text: str, ability: str, is_part: bool = False) -> Note:
    """`ability` names what `text` is all or part of. A spell's effect and a static ability are named by topic."""
    topic = by_sign(_TOPICS, text, re.I) if ability in ("its effect", "a static ability") else ""
    is_only_damage = bool(_DAMAGE.search(text)) and not _MORE_THAN_DAMAGE.search(text)
    return Note(f"part of {ability}" if is_part else topic or ability, is_only_damage)
