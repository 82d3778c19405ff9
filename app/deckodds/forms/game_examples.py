"""An example for each game that has its own way to start."""

from deckodds.forms.state import FormRow
from deckodds.forms.worked import Example, Worked, row, worked
from deckodds.model.game import GAMES, GameName


def game_examples() -> list[Example]:
    snap, basics = row(1, 1, "Key card"), FormRow("10", [""], "Basic Pokémon", basic="yes")
    return [
        Example(
            "Lorcana: a four-of in your hand",
            _with_and_without("lorcana", row(4, 1, "Key card"), None, "Altered"),
            "You may alter any of your seven cards, once. With no copy, throw back all seven.",
        ),
        Example(
            "Hearthstone: a two-of on turn one",
            [
                _best("Going first", "hearthstone", row(2, 1, "Key card"), 1),
                _best("With the Coin", "hearthstone", row(2, 1, "Key card"), 1, seat="draw"),
            ],
            "Mulligan every card that is not it. Going second you have four cards to throw back, not three.",
        ),
        Example(
            "Riftbound: an early unit on turn one",
            _with_and_without("riftbound", row(7, 1, "Early unit"), 1),
            "Your champion starts outside, which leaves 39 cards. You may redraw up to two of your four.",
        ),
        Example(
            "One Piece: a searcher by turn two",
            _with_and_without("one-piece", row(8, 1, "Searcher"), 2),
            "Eight in fifty. You may shuffle all five cards back once, and must keep the next five.",
        ),
        Example(
            "Digimon: a level 3 in your hand",
            _with_and_without("digimon", row(12, 1, "Level 3"), None, "With a redraw"),
            "Twelve in fifty, with the eggs in their own deck. One redraw of the whole hand covers most misses.",
        ),
        Example(
            "Star Wars: Unlimited: a play in round one",
            _with_and_without("star-wars-unlimited", row(10, 1, "Cheap unit"), 1),
            "You start with six cards, and draw two at the end of each round.",
        ),
        Example(
            "Marvel Snap: one card in twelve",
            [worked(f"By turn {turn}", snap, size=12, turn=turn, game="marvel-snap") for turn in (3, 6)],
            "There is no mulligan, and even by the last turn three cards stay in the deck.",
        ),
        Example(
            "Pokémon: a draw Supporter on turn one",
            [worked("By turn one", basics, row(8, 1, "Draw Supporter"), turn=1, game="pokemon", seat="draw")],
            "Hands are dealt again until one holds a Basic, and then six prizes are set aside.",
        ),
        Example(
            "Any other game, by house rules",
            [
                worked(
                    "By turn three",
                    row(3, 1, "Key card"),
                    size=40,
                    turn=3,
                    game="other",
                    hand_size="5",
                    draws_per_turn="2",
                    redraw="hand",
                    keep="best",
                )
            ],
            "Say how large a hand is, how many cards a turn draws, and what kind of mulligan there is.",
        ),
    ]


def _best(label: str, game: GameName, need: FormRow, turn: int | None, keep: str = "best", seat: str = "") -> Worked:
    return worked(label, need, size=GAMES[game].usual_library, turn=turn, game=game, keep=keep, seat=seat)


def _with_and_without(game: GameName, need: FormRow, turn: int | None, label: str = "With a mulligan") -> list[Worked]:
    return [_best(label, game, need, turn), _best("As dealt", game, need, turn, keep="")]
