"""How simulated games are played, in a player's words."""

HOW_IT_LEARNS = (
    "A computer player practised your question over thousands of games, starting from nothing but the rules.",
    "It makes every choice, mulligans included, and never sees a card before it is revealed.",
    "If simple rules for mana do as well, or making no plays at all, we use those instead.",
    "The figure comes from fresh shuffles, which it had not practised on.",
)

FIXED_RULES = (
    "Pay for the spell as soon as you can.",
    "Play the land without which a colour would come too late; else one that lets you cast more this turn; else a "
    "tapped one. Keep fetch lands for last.",
    "Cast ramp while you are short of mana, and then dig for whatever is missing.",
    "Hold rituals, Treasure and other one-shot mana for the turn that counts.",
    "When you search or look, take a colour that you lack; then a land; then ramp.",
    "Keep a card on top only if it makes mana that you lack. Otherwise bottom it or shuffle.",
    "Discard, put back and bottom the cards that you will miss least.",
)
