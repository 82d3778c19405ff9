"""From rules text to steps, by kind. A case is the types, the text, the steps, and then any notes."""

import pytest

from deckodds.cards.text.card_steps import CardSteps
from deckodds.cards.text.derive import derive
from deckodds.cards.text.printed import CardFace, Printed

CASES = {
    "mana": [
        ("Artifact", "{T}: Add {C}{C}.", "taps for CC"),
        (
            "Land",
            "{T}: Add {C}.\n{T}: Add {R} or {G}. This land deals 1 damage to you.",
            "taps for C, taps for R or G paying 1 life",
        ),
        (
            "Artifact",
            "{T}: Add one mana of any color. Activate only if you control three or more artifacts.",
            "taps for any if 2 Artifact",
        ),
        ("Land", "{T}: Add {G} for each creature you control.", "taps for G per Creature"),
        ("Land", "{T}: Add {G} for each kind of dream.", "taps for C if no opponents", "a mana ability"),
        (
            "Enchantment",
            "Whenever you tap a land for mana, add one mana of any type that land produced.",
            "Land have (extra mana)",
        ),
        (
            "Land",
            "As this land enters, you may pay 2 life. If you don't, it enters tapped.\n{T}: Add {U}.",
            "as a cost 2 life; enters tapped",
        ),
        ("Artifact", "{T}: Add {G}. Activate only during your upkeep.", "", "a mana ability"),
    ],
    "costs": [
        (
            "Sorcery",
            "As an additional cost to cast this spell, sacrifice a creature.\nDraw cards equal to the sacrificed "
            "creature's power.",
            "as a cost sacrifice 1 Creature, draw 1 per power of that",
        ),
        (
            "Sorcery",
            "As an additional cost to cast this spell, exile your graveyard.\nDraw a card.",
            "not cast",
            "its additional cost",
        ),
        (
            "Instant",
            "Kicker {4}\nThis spell deals 2 damage to any target. If this spell was kicked, it deals 4 damage instead.",
            "kicker 4, if kicked (deal 4) else (deal 2)",
        ),
        (
            "Instant",
            "You may sacrifice two Mountains rather than pay this spell's mana cost.\nDraw a card.",
            "instead sacrifice 2 Mountain, draw 1",
        ),
        ("Sorcery", "Discard a card, then draw a card.", "repeat 1 (discard 1), draw 1"),
        (
            "Sorcery",
            "Draw a card.\nEscape—{1}, Exile four other cards from your graveyard.",
            "escape 1 and exile 4 other any card from graveyard, draw 1",
        ),
        (
            "Artifact",
            "{3}, {T}: Draw a card. This ability costs {1} more to activate for each card in your hand.",
            "",
            "an ability that costs {3}",
        ),
        (
            "Creature — Elf",
            "{T}, Tap an untapped Elf you control: Draw a card.",
            "attacks for 2, use tap and tap 1 other untapped Elf, draw 1",
        ),
    ],
    "zones": [
        (
            "Sorcery",
            "Search your library for a card, put that card into your hand, then shuffle.",
            "move 1 any card from library to hand",
        ),
        (
            "Instant",
            "Look at the top six cards of your library. Put up to two creature cards with mana value 3 or less "
            "from among them onto the battlefield. Put the rest on the bottom of your library in any order.",
            "see 6, move up to 2 [Creature and mv<=3] from seen to play, move all any card from seen to bottom",
        ),
        (
            "Sorcery",
            "Return target creature card from your graveyard to the battlefield.",
            "target Creature in graveyard, move that to play",
        ),
        ("Instant", "Target player mills two cards.\nDraw a card.", "may (mill 2), draw 1"),
        (
            "Sorcery",
            "Exile the top two cards of your library. You may play those cards this turn.",
            "move 2 any card from top to exile playable this turn",
        ),
        (
            "Enchantment",
            "{R}: You may put a creature card from your hand onto the battlefield. That creature gains haste. "
            "Sacrifice the creature at the beginning of the next end step.",
            "use R, put Creature into play, give that haste for good, next end step (sacrifice that)",
        ),
        (
            "Sorcery",
            "Draw two cards. Then discard a card unless you attacked this turn.",
            "draw 2, if any card attacked this turn () else (discard 1)",
        ),
    ],
    "players and targets": [
        ("Sorcery", "Destroy target creature.", "not cast"),
        ("Sorcery", "Destroy target creature. Draw a card.", "not cast", "aiming it at a card of your own"),
        ("Sorcery", "Destroy up to one target creature. Draw a card.", "draw 1"),
        ("Instant", "Counter target spell. Draw a card.", "not cast"),
        ("Sorcery", "Target opponent discards two cards and loses 2 life.", "deal 2"),
        ("Sorcery", "Each player loses 2 life.", "lose 2 life, deal 2"),
        (
            "Sorcery",
            "Exile all cards from target player's library, then that player shuffles their hand into their library.",
            "",
        ),
        ("Sorcery", "Any number of target players each lose 2 life and sacrifice a creature.", "deal 2"),
        (
            "Creature — Kavu",
            "When this creature enters, it deals 4 damage to target creature.",
            "attacks for 2, pick Creature, pump that +0/-4",
        ),
        ("Instant", "Choose one —\n• Counter target spell.\n• Draw a card.\n• You gain 3 life.", "draw 1; gain 3 life"),
        (
            "Instant",
            "Target creature gets +2/+2 until end of turn.\nIf you cast this spell during your main phase, that "
            "creature gains haste until end of turn.",
            "target Creature, pump that +2/+2, give that haste",
        ),
    ],
    "the board": [
        ("Creature — Elf", "Other Elves you control get +1/+1.", "attacks for 2, other Elf get +1/+1"),
        ("Creature — Wall", "Defender", ""),
        ("Creature — Elf", "Flying, haste\nProwess", "attacks for 2, haste, prowess"),
        (
            "Creature — Elf",
            "Undying",
            "attacks for 2, whenever it dies if no +1/+1 counters on it, move it from graveyard to play, put 1 "
            "+1/+1 counter on it",
        ),
        ("Creature — Elf", "Phasing", "at upkeep, exile it", "a keyword", "its attacks"),
        (
            "Enchantment — Aura",
            "Enchant creature\nEnchanted creature gets +2/+0 and has lifelink.",
            "target Creature, attach to that, host gets +2/+0, host has lifelink",
        ),
        ("Enchantment — Aura", "Enchant creature\nEnchanted creature can't attack or block.", "not cast"),
        (
            "Sorcery",
            "Create two 1/1 red Goblin creature tokens. They gain haste until end of turn.",
            "make 2 1/1 red Goblin Creature (haste)",
        ),
        ("Sorcery", "Create a white Aura enchantment token named Deal attached to any permanent.", "", "its tokens"),
        ("Enchantment — Saga", "I, II — Draw a card.\nIII — You gain 2 life.", "saga (draw 1) (draw 1) (gain 2 life)"),
        (
            "Enchantment — Class",
            "{2}: Level 2\nAt the beginning of your upkeep, draw a card.",
            "use 2 as a sorcery if exactly 0 counters on it, put 1 counter on it, at upkeep if 1 counters on it, "
            "draw 1",
        ),
    ],
    "triggers": [
        (
            "Creature",
            "Mobilize 2",
            "attacks for 2, whenever it attacks, make 2 tapped attacking 1/1 red Warrior Creature "
            "(at end of turn, sacrifice it)",
        ),
        (
            "Enchantment",
            "Whenever you attack with exactly two creatures, draw a card.",
            "whenever you attack if exactly 2 attacking Creature, draw 1",
        ),
        ("Enchantment", "Whenever a land you control enters, draw a card.", "whenever Land enters, draw 1"),
        (
            "Enchantment",
            "Whenever you cast an Aura, Equipment, or Vehicle spell, draw a card.",
            "whenever [Aura or Equipment or Vehicle] is cast, draw 1",
        ),
        (
            "Enchantment",
            "Whenever you cast a noncreature spell, Birds, Frogs, and Rats you control get +1/+1 until end of turn.",
            "whenever [not Creature] is cast, pump [Bird or Frog or Rat] +1/+1",
        ),
        (
            "Creature — Ally",
            "Whenever this creature or another Ally you control enters, you gain 1 life.",
            "attacks for 2, gain 1 life, whenever other Ally enters, gain 1 life",
        ),
        (
            "Creature — Elf",
            "Whenever this creature deals combat damage to a player, create that many Treasure tokens.",
            "attacks for 2, whenever it hits, treasure X",
        ),
        (
            "Enchantment",
            "At the beginning of each upkeep, you gain 1 life.",
            "each turn, gain 1 life, at end of turn, repeat 1 per opponents (gain 1 life)",
        ),
        ("Enchantment", "Whenever an opponent casts a spell, draw a card.", ""),
        (
            "Creature — Elf",
            "Whenever this creature attacks, double its power and toughness.",
            "attacks for 2",
            "",
            "its attack trigger",
        ),
        (
            "Creature — Elf",
            "At the beginning of each player's end step, this creature deals damage to that player equal to "
            "their devotion to chaos.",
            "",
            "",
            "its end step trigger; its attacks",
        ),
        (
            "Artifact",
            "{T}: Add {G}.\nAt the beginning of your upkeep, flip a coin. If you lose the flip, sacrifice this "
            "artifact.",
            "at upkeep, exile it",
            "its upkeep trigger",
        ),
    ],
    "no more than the card": [
        (
            "Creature — Elf",
            "Whenever this creature attacks or blocks while you control a Dinosaur, it gets +1/+1 until end of turn.",
            "attacks for 2",
            "",
            "its attack trigger",
        ),
        (
            "Artifact",
            "Whenever you cast a Spirit spell, this artifact becomes a 4/4 Spirit artifact creature until end of turn.",
            "whenever Spirit is cast once a turn, give it attacks, pump it +4/+0",
        ),
        ("Artifact", "Each Elf you control gets +1/+1 for each other Elf you control.", "", "", "a change to power"),
        (
            "Artifact",
            "{T}, Sacrifice two creatures: Return target creature card from your graveyard to the battlefield.",
            "",
            "a tap ability",
        ),
        (
            "Artifact",
            "At the beginning of your upkeep, remove a doom counter from this artifact.",
            "at upkeep, repeat 1 (if counters on it (remove 1 counters from it))",
        ),
        (
            "Artifact",
            "When this artifact enters, if you cast it, draw a card.",
            "if it is marked (draw 1), whenever it is cast, mark it",
        ),
        (
            "Artifact",
            "When this artifact enters, if you cast it from your hand, draw a card.",
            "",
            "what it does as it enters",
        ),
        (
            "Artifact",
            "Unearth {1}",
            "use 1 while in graveyard as a sorcery once a turn, move it from graveyard to play, give it haste, "
            "mark it, next end step (exile it), whenever it dies if it is marked, exile it",
        ),
        ("Artifact — Equipment", "Equipped creature has shroud.", "", "that shroud stops your own spells"),
        ("Enchantment — Aura", "Enchant creature\nEnchanted creature has phasing.", "not cast", "a static ability"),
        (
            "Enchantment",
            "Each player can't cast more than one spell each turn.",
            "any card costs 60 more if any card cast this turn",
        ),
        (
            "Instant",
            "Target instant card in your graveyard gains flashback until end of turn. The flashback cost is equal"
            " to its mana cost.",
            "target Instant in graveyard, mark that, this turn [Instant or Sorcery] have (flashback its cost if "
            "it is marked)",
        ),
        (
            "Land",
            "When this land enters, sacrifice it and whistle.\n{T}: Add {C}{C}.",
            "taps for CC, exile it",
            "what it does as it enters",
        ),
        (
            "Land",
            "This land doesn't untap during your untap step unless you whistle.\n{T}: Add {C}{C}.",
            "taps for CC, it does not untap",
            "a static ability",
        ),
        (
            "Enchantment",
            'Cumulative upkeep {1}\nSpells cost an additional "Sacrifice a Swamp" to cast.',
            "at upkeep, exile it",
            "a static ability",
        ),
    ],
    "notes that are true": [
        (
            "Sorcery",
            "Target creature gets +5/+5 until end of turn and must be blocked this turn if able.",
            "target Creature, pump that +5/+5",
        ),
        (
            "Artifact — Equipment",
            "At the beginning of your upkeep, put a +1/+1 counter on equipped creature if it's blue.",
            "",
            "",
            "its upkeep trigger",
        ),
        ("Artifact — Equipment", "Equipped creature gets +1/+1 and is every creature type.", "", "a change to power"),
        (
            "Artifact",
            "{G}, Remove a -1/-1 counter from this artifact: Destroy target artifact.",
            "",
            "an ability that costs {G}",
        ),
        (
            "Artifact",
            "{T}: Put target creature card in a graveyard that was milled this turn onto the battlefield.",
            "",
            "a tap ability",
        ),
        (
            "Sorcery",
            "You may mill three cards. Then return a land card from your graveyard to your hand.",
            "may (mill 3), move 1 Land from graveyard to hand",
        ),
        (
            "Sorcery",
            "Create Rex, a legendary 3/3 green Wolf creature token.",
            "make 1 3/3 green Legendary Wolf Creature",
        ),
        ("Sorcery", "Target player draws two cards and loses 2 life.", "choose (draw 2, lose 2 life) or (deal 2)"),
        ("Instant", "Destroy target creature. You gain 2 life.", "not cast", "", "aiming it at a card of your own"),
        ("Instant", "Destroy target creature. If it was blue, you sacrifice a land.", "not cast"),
        ("Instant", "Put target creature into its owner's library third from the top.", "not cast"),
        (
            "Creature — Elf",
            "Whenever this creature deals combat damage to a player, exile the top card of that player's library."
            " Until end of turn, you may cast that card.",
            "attacks for 2",
        ),
        (
            "Creature — Elf",
            "When this creature enters, choose target artifact an opponent controls. It loses its way.",
            "attacks for 2",
        ),
    ],
    "keywords with a cost": [
        (
            "Creature — Elf",
            "Escape—{3}, Exile two other cards from your graveyard.\nThis creature escapes with two +1/+1 counters"
            " on it.",
            "attacks for 2, escape 3 and exile 2 other any card from graveyard (put 2 +1/+1 counters on it)",
        ),
        (
            "Sorcery",
            "Draw a card.\nHarmonize {1}{U}",
            "flashback 1U, flashback U and tap 1 [Creature and power>=1], draw 1",
        ),
        (
            "Creature — Elf",
            "Encore {3}",
            "attacks for 2, use 3 and exile it while in graveyard as a sorcery, pick it, make 1 copy of that, "
            "next end step (sacrifice that), give that haste, count opponents minus 1, repeat X (pick it, make 1 "
            "copy of that, next end step (sacrifice that))",
        ),
    ],
}


def steps_of(*faces, layout="normal"):
    facts = derive(Printed(" // ".join(face.name for face in faces), layout, faces, ""))
    return CardSteps(facts.does, facts.uncounted, facts.uncounted_damage)


@pytest.mark.parametrize(
    "case", [pytest.param(case, id=f"{kind} {at}") for kind, cases in CASES.items() for at, case in enumerate(cases)]
)
def test_text_becomes_steps(case):
    types, text, *expected = case
    size = "2" * ("Creature" in types)
    assert steps_of(CardFace("Test", "" if types == "Land" else "{2}", types, text, size, size)) == CardSteps(*expected)


def test_an_adventure_has_its_own_cost_and_types():
    front = CardFace("Test", "{2}", "Creature — Giant", "", "4", "3")
    half = CardFace("Half", "{R}", "Instant — Adventure", "Half deals 2 damage to any target.")
    assert steps_of(front, half, layout="adventure") == CardSteps(
        "attacks for 4; costing R, as Instant Adventure, deal 2, adventure"
    )


def test_a_back_is_played_or_named():
    back = CardFace("Back", "", "Creature — Wolf", "", "3", "3")
    turning, idle = (CardFace("Test", "{2}", "Artifact", text) for text in ("{1}: Transform this artifact.", ""))
    assert steps_of(turning, back, layout="transform") == CardSteps('use 1, become 3/3 Creature Wolf named "Back"')
    assert steps_of(idle, back, layout="transform") == CardSteps("", "its other face")


def test_a_planeswalker_needs_its_loyalty():
    text = "+1: You gain 2 life.\n−2: Draw a card."
    assert steps_of(CardFace("Test", "{2}", "Planeswalker", text, loyalty="3")) == CardSteps(
        "enters with 3 counters, loyalty +1, gain 2 life, loyalty -2, draw 1"
    )
    assert steps_of(CardFace("Test", "{2}", "Planeswalker", text)) == CardSteps("", "its loyalty abilities")
