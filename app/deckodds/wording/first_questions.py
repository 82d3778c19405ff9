"""The sentences of the report on a deck for another game than Magic."""

from deckodds.language.words import listed, plural
from deckodds.model.game import GameName
from deckodds.model.start import Redraw
from deckodds.wording.report import Figure, Finding, Lead

NOT_COUNTED: dict[GameName, str] = {
    "yugioh": "Cards that draw or search are not played here, so mark a searcher as what it finds.",
    "pokemon": "Cards drawn for an opponent’s mulligans, and the prizes that you take, are not counted.",
    "pokemon-pocket": (
        "The game does not publish how it guarantees a Basic. Swapping one in is what players’ recorded games fit best."
    ),
    "lorcana": "Singing, shifting and cards that add ink are not counted.",
    "hearthstone": (
        "Going second, the Coin is one more mana on one turn. A Quest starts in hand and may be thrown back. "
        "Cards that change the deck at the start of the game, such as Prince Malchezaar, are not counted."
    ),
    "riftbound": "The chosen champion, which is always at hand, is not counted as a play, and nor are power costs.",
    "one-piece": "Life cards that come to your hand when you take damage, and your leader’s ability, are not counted.",
    "digimon": "The card that you draw for each digivolution, and security checks, are not counted.",
    "star-wars-unlimited": "The cards that you put down as resources count as seen. Aspect penalties are not counted.",
    "marvel-snap": (
        "Quicksilver, Domino, Agatha Harkness, Thanos, Agamotto and Arishem change the deal, and are counted. Kang’s "
        "copies, other Game Start text, locations and the limit of seven cards in hand are not."
    ),
    "flesh-and-blood": (
        "Each hand of four is taken to be used up. A hero with another intellect, the arsenal and pitched cards "
        "coming round again are not counted."
    ),
}
"""What else changes the cards that a player sees or can play."""


def marks_lead(cards: int) -> Lead:
    return Lead(plural(cards, "card"), "to mark", "Mark your starters to see how often you open one")


def basics_lead() -> Lead:
    return Lead("Which are Basic?", "", "Tick your Basic Pokémon to see how your games start")


def hand_lead(holding: str, chance: Figure) -> Lead:
    return Lead(chance.marked, f"open {holding}", f"You hold {holding} on your first turn")


def plays_lead(turn: int, chance: Figure, at_least: bool) -> Lead:
    small = f"{'or more: ' * at_least}a play by turn {turn}"
    counting = ", counting only the cards that we know" * at_least
    return Lead(chance.marked, small, f"You hold a card that you can pay for by turn {turn}{counting}")


def redeal_lead(basics: int, rate: Figure) -> Lead:
    return Lead(rate.marked, "mulligan rate", f"Hands with none of your {plural(basics, 'Basic')}")


def lone_basic_lead(basics: int, chance: Figure) -> Lead:
    return Lead(chance.marked, "start with a lone Basic", f"You open just one of your {plural(basics, 'Basic')}")


def if_no_more_basics(lead: Lead, unknown: int) -> Lead:
    condition = f"if the {plural(unknown, 'card')} of unknown stage {'is' if unknown == 1 else 'are'} not Basic"
    return Lead(lead.big, f"{lead.small}, so far", f"{lead.sentence}, {condition}")


def arrival_lead(cards: str, have: int, chance: Figure) -> Lead:
    return Lead(chance.marked, "in the opening hand", f"You open {_some(cards, have)}")


def goal(holding: str, first: Figure, second: Figure) -> Finding:
    seats = first.marked if first == second else f"{first.marked} going first, {second.marked} going second"
    return Finding("How often do I open my goal?", seats, f"Your marks make it {holding} on your first turn.")


def keeping(hands: list[str], cards: list[str], without: Figure, chance: Figure, redraw: Redraw) -> Finding:
    if redraw == "hand":
        answer = f"Keep a hand with {hands[0]}"
        detail = "".join(f"Or with {hand}. " for hand in hands[1:]) + "Redraw any other."
    else:
        answer = f"Hold on to {listed(cards) or 'nothing'}"
        detail = "Throw back up to two of the rest, bricks first." if redraw == "two-cards" else "Throw back the rest."
    return Finding("What do I keep?", answer, f"{detail} That takes the goal from {without.marked} to {chance.marked}.")


def split(now: dict[str, int], best: dict[str, int], before: Figure, after: Figure) -> Finding:
    def counts(of: dict[str, int]) -> str:
        nouns = {"unmarked": "unmarked card"}
        return listed([plural(count, nouns.get(mark.lower(), mark.lower())) for mark, count in of.items()])

    if best == now:
        return Finding(
            "What ratio is best?", f"Yours: {counts(now)}", "Counting cards with one mark. No swap that we tried helps."
        )
    lift = f"That takes the goal from {before.marked} to {after.marked}."
    detail = f"In place of {counts(now)}, leaving any card with two marks as it is. {lift}"
    return Finding("What ratio is better?", counts(best), detail)


def early_plays(turn: int, any_play: Figure, last_turn: int, every_turn: Figure, at_least: bool) -> Finding:
    detail = f"A card on curve on each of turns 1 to {last_turn}: {_least(every_turn, at_least)}."
    return Finding("Do I have early plays?", f"A play by turn {turn} in {_least(any_play, at_least)} of games", detail)


def ink(turn: int, every_turn: Figure, at_least: bool) -> Finding:
    answer = f"Ink on every turn to turn {turn} in {_least(every_turn, at_least)} of games"
    return Finding("Can I ink every turn?", answer, "If you ink whatever can be inked.")


def uninkables(cards: int, unknown: int, many: int, fewest: Figure, most: Figure) -> Finding:
    chance = f"{fewest.marked} to {most.marked}" if unknown else fewest.marked
    perhaps = f", and {unknown} whose ink we do not know" if unknown else ""
    detail = f"Before altering, with {plural(cards, 'uninkable card')} in the deck{perhaps}."
    return Finding("How often do uninkables clog my hand?", f"{many} or more in {chance} of hands", detail)


def redeals(basics: int, rate: Figure, only_one: Figure, at_most: bool) -> Finding:
    detail = f"With {plural(basics, 'Basic')}, you start with a lone Basic in {only_one.marked} of games."
    return Finding("How often do I mulligan?", f"{'At most ' * at_most}{rate.marked} of hands have no Basic", detail)


def swaps(basics: int, rate: Figure, only_one: Figure, at_most: bool) -> Finding:
    detail = f"With {plural(basics, 'Basic')}, {rate.marked} of hands have none until one is swapped in."
    return Finding("How often do I start with one Basic?", f"{'At most ' * at_most}{only_one.marked} of games", detail)


def unmarked_basics() -> Finding:
    detail = "The list does not say which they are. Until then these figures are for a hand that need not hold one."
    return Finding("How do my games start?", "Tick your Basic Pokémon to find out", detail)


def prized(by_copies: dict[int, Figure]) -> Finding:
    (copies, chance), *others = by_copies.items()
    detail = " ".join(f"All of a {count}-of: {figure.marked}." for count, figure in others[:2])
    whole = "A 1-of" if copies == 1 else f"All of a {copies}-of"
    return Finding("What gets prized?", f"{whole} in {chance.marked} of games", detail)


def arrival(cards: str, have: int, in_hand: Figure, turn: int, later: Figure) -> Finding:
    question = f"How soon do I see {_some(cards, have)}?"
    return Finding(question, f"{in_hand.marked} of opening hands", f"By turn {turn}: {later.marked}.")


def doubles(chance: Figure) -> Finding:
    question = "How often do I open two of the same card?"
    return Finding(question, f"{chance.marked} of first hands", "With this list’s copies, and before any redraw.")


def simulation_note(margin: float) -> str:
    return f"Figures marked ≈ were too much to count. They are {Figure(0, margin).method}."


def _least(chance: Figure, at_least: bool) -> str:
    return f"{'at least ' * (at_least and not chance.marked.startswith(('>', '100')))}{chance.marked}"


def _some(cards: str, have: int) -> str:
    return f"the {cards} card" if have == 1 else f"one of the {have} {cards} cards"
