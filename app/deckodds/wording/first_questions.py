"""The sentences of the report on a deck for another game than Magic."""

from deckodds.query.words import plural
from deckodds.wording.report import Figure, Finding, Lead


def plays_lead(turn: int, chance: Figure) -> Lead:
    return Lead(chance.marked, f"a play by turn {turn}", f"You hold a card that you can pay for by turn {turn}")


def redeal_lead(basics: int, rate: Figure) -> Lead:
    return Lead(rate.marked, "mulligan rate", f"Hands with none of your {plural(basics, 'Basic')}")


def arrival_lead(cards: str, have: int, chance: Figure) -> Lead:
    return Lead(chance.marked, "in the opening hand", f"You open {_some(cards, have)}")


def early_plays(turn: int, any_play: Figure, last_turn: int, every_turn: Figure) -> Finding:
    detail = f"A card on curve on each of turns 1 to {last_turn}: {every_turn.marked}."
    return Finding("Do I have early plays?", f"A play by turn {turn} in {any_play.marked} of games", detail)


def ink(turn: int, every_turn: Figure) -> Finding:
    answer = f"Ink on every turn to turn {turn} in {every_turn.marked} of games"
    return Finding("Can I ink every turn?", answer, "If you ink whatever can be inked.")


def uninkables(cards: int, many: int, chance: Figure) -> Finding:
    detail = f"Before altering, with {plural(cards, 'uninkable card')} in the deck."
    return Finding("How often do uninkables clog my hand?", f"{many} or more in {chance.marked} of hands", detail)


def redeals(basics: int, rate: Figure, only_one: Figure) -> Finding:
    detail = f"With {plural(basics, 'Basic')}. You start with a lone Basic in {only_one.marked} of games."
    return Finding("How often do I mulligan?", f"{rate.marked} of hands have no Basic", detail)


def unmarked_basics() -> Finding:
    detail = "The list does not say which they are. Until then these figures are for a plain hand, with no prizes."
    return Finding("How often do I mulligan?", "Tick your Basic Pokémon to find out", detail)


def prized(by_copies: dict[int, Figure]) -> Finding:
    (copies, chance), *others = by_copies.items()
    detail = " ".join(f"All of a {count}-of: {figure.marked}." for count, figure in others[:2])
    whole = "A 1-of" if copies == 1 else f"All of a {copies}-of"
    return Finding("What gets prized?", f"{whole} in {chance.marked} of games", detail)


def arrival(cards: str, have: int, in_hand: Figure, turn: int, later: Figure) -> Finding:
    return Finding(
        f"How soon do I see {_some(cards, have)}?",
        f"{in_hand.marked} of opening hands",
        f"By turn {turn}: {later.marked}.",
    )


def simulation_note(margin: float) -> str:
    return f"Figures marked ≈ were too much to count. They are {Figure(0, margin).method}."


def _some(cards: str, have: int) -> str:
    return f"a given {cards[2:]}" if cards == f"a {have}-of" else f"one of the {have} {cards} cards"
