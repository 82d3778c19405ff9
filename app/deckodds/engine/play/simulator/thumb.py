"""The simulator's way of playing, in a player's words. Importing this does not load Numba."""

RULES_OF_THUMB: tuple[str, ...] = (
    "Pay for what the question asks as soon as you can, the earliest deadline first.",
    "Play the land that lets you cast something useful. Otherwise play tapped lands early, and the colours you lack.",
    "Keep an untapped land of the right colour for the turn that counts.",
    "Cast ramp while you are short of mana, and then dig for whatever is missing.",
    "Hold rituals, Treasure and other one-shot mana for the turn that counts, and fetch lands until you need the mana.",
    "Pay with the mana that you will miss least.",
    "When you search or look, take a missing card first, the rarest of them; then the land or ramp that you lack.",
    "Keep a card on top only if it is missing, makes mana that you lack, or digs deep. Otherwise bottom it or shuffle.",
    "Shuffle away bad cards that you know are on top, and hold a card that puts some back until you can.",
    "Discard, put back and bottom the cards that you will miss least.",
    "Where practice games on other shuffles show that another choice does better, mulligans included, make that one.",
)
