"""The headline and first answers for a game other than Magic, in that game's words."""

from collections.abc import Iterator
from fractions import Fraction

from deckodds.language.figures import Figure
from deckodds.language.words import listed, plural
from deckodds.model.deck import Deck
from deckodds.model.game import Game, GameName
from deckodds.model.results import Inexact
from deckodds.model.start import Redraw
from deckodds.tools.deck.findings import Finding, Lead
from deckodds.tools.deck.other_games.first_questions import Arrival, FirstQuestions
from deckodds.tools.deck.other_games.marks import UNMARKED, Keeping, MarkedHand, Split, mark_of

_MOST_FINDINGS = 3
_EARLY, _INKED, _CLOGGED = 3, 5, 3
_TYPES_OF_A_FINDING = ("Inkable", "Uninkable", "Basic")
_BEST_PITCH = "Blue"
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


class GameSummary:
    def __init__(self, first: FirstQuestions, game: Game, tags: frozenset[str], deck: Deck) -> None:
        """`tags` are the types that the user gave, which interest them more than the game's own."""
        self._first, self._game, self._tags, self._deck = first, game, tags, deck
        lacking = self._copies(*first.without_cost, *first.without_ink)
        self._costs_known = bool(first.plays) and 2 * lacking < deck.size

    def _copies(self, *names: str) -> int:
        return sum(card.have for card in self._deck.cards if card.name in names)

    def _shown(self, chance: Fraction) -> str:
        return Figure(chance, self._first.margin if isinstance(chance, Inexact) else None).marked

    def cell(self, table: str, chance: Fraction, at_least: str = "≥") -> str:
        figure = self._shown(chance)
        return at_least * (self.is_a_floor(table) and not figure.startswith((">", "100"))) + figure

    def is_a_floor(self, table: str) -> bool:
        return (table == "plays" and self._first.at_least) or (table == "ink" and bool(self._first.without_ink))

    def _in_seat(self, hand: MarkedHand) -> str:
        return self._shown(hand.going_first if self._first.on_play else hand.going_second)

    @property
    def simulation_note(self) -> str:
        margin = self._first.margin
        return (
            "" if margin is None else f"Figures marked ≈ were too much to count. They are {Figure(0, margin).method}."
        )

    @property
    def needs_marks(self) -> bool:
        """Whether the cards' facts say too little about the deck."""
        return not (self._costs_known or self._game.start.hand_must_hold)

    @property
    def lead(self) -> Lead:
        """Never a figure that every deck of this size shares."""
        if self._game.start.hand_must_hold and not self._first.redeal:
            return Lead("Which are Basic?", "", "Tick your Basic Pokémon to see how your games start")
        cards = plural(sum(card.have > 0 for card in self._deck.cards), "card")
        lead = self._known_lead or Lead(cards, "to mark", "Mark your starters to see how often you open one")
        if not (unknown := len(self._first.without_stage)):
            return lead
        condition = f"if the {plural(unknown, 'card')} of unknown stage {'is' if unknown == 1 else 'are'} not Basic"
        return Lead(lead.big, f"{lead.small}, so far", f"{lead.sentence}, {condition}")

    @property
    def _known_lead(self) -> Lead | None:
        first, shown = self._first, self._shown
        if first.marks:
            hand = next(iter(first.marks.hands), first.marks.goal)
            return Lead(self._in_seat(hand), f"open {hand.holding}", f"You hold {hand.holding} on your first turn")
        if redeal := first.redeal:
            basics = plural(redeal.basics, "Basic")
            if self._game.start.swaps_a_card:
                return Lead(shown(redeal.only_one), "start with a lone Basic", f"You open just one of your {basics}")
            return Lead(shown(redeal.rate), "mulligan rate", f"Hands with none of your {basics}")
        if self._costs_known:
            early = next((each for each in first.plays if each.any_play), first.plays[0])
            small = f"{'or more: ' * first.at_least}a play by turn {early.turn}"
            counting = ", counting only the cards that we know" * first.at_least
            sentence = f"You hold a card that you can pay for by turn {early.turn}{counting}"
            return Lead(shown(early.any_play), small, sentence)
        if telling := next(filter(self._is_telling, self._arrivals), None):
            return Lead(shown(telling.in_hand), "in the opening hand", f"You open {_some(telling)}")
        return None

    @property
    def findings(self) -> list[Finding]:
        return self.of_the_goal + self.of_the_cards

    @property
    def of_the_goal(self) -> list[Finding]:
        if not (marks := self._first.marks):
            return []
        first, second = self._shown(marks.goal.going_first), self._shown(marks.goal.going_second)
        seats = first if first == second else f"{first} going first, {second} going second"
        detail = f"Your marks make it {marks.goal.holding} on your first turn."
        found = [Finding("How often do I open my goal?", seats, detail)]
        if marks.keeping:
            found.append(_what_to_keep(marks.keeping, self._game.redraw))
        if marks.split:
            found.append(_best_ratio(marks.split, self._in_seat(marks.goal)))
        return found

    @property
    def of_the_cards(self) -> list[Finding]:
        first, found = self._first, [*self._of_basics(), *self._of_costs()]
        for each in self._arrivals:
            if later := each.by_turn[:_EARLY]:
                answer = f"{self._shown(each.in_hand)} of opening hands"
                detail = f"By turn {len(later)}: {self._shown(later[-1])}."
                found.append(Finding(f"How soon do I see {_some(each)}?", answer, detail))
        if first.doubles and self.needs_marks:
            answer = f"{self._shown(first.doubles)} of first hands"
            detail = "With this list’s copies, and before any redraw."
            found.append(Finding("How often do I open two of the same card?", answer, detail))
        return found[:_MOST_FINDINGS]

    def _of_basics(self) -> Iterator[Finding]:
        if not (redeal := self._first.redeal):
            if self._game.start.hand_must_hold:
                until = "Until then these figures are for a hand that need not hold one."
                detail = f"The list does not say which they are. {until}"
                yield Finding("How do my games start?", "Tick your Basic Pokémon to find out", detail)
            return
        rate, only_one = self._shown(redeal.rate), self._shown(redeal.only_one)
        at_most, basics = "At most " * bool(self._first.without_stage), plural(redeal.basics, "Basic")
        if self._game.start.swaps_a_card:
            detail = f"With {basics}, {rate} of hands have none until one is swapped in."
            yield Finding("How often do I start with one Basic?", f"{at_most}{only_one} of games", detail)
        else:
            detail = f"With {basics}, you start with a lone Basic in {only_one} of games."
            yield Finding("How often do I mulligan?", f"{at_most}{rate} of hands have no Basic", detail)
        if redeal.prized:
            (copies, chance), *others = redeal.prized.items()
            detail = " ".join(f"All of a {count}-of: {self._shown(each)}." for count, each in others[:2])
            whole = "A 1-of" if copies == 1 else f"All of a {copies}-of"
            yield Finding("What gets prized?", f"{whole} in {self._shown(chance)} of games", detail)

    def _of_costs(self) -> Iterator[Finding]:
        if not self._costs_known:
            return
        first, second, last = self._first, self._first.plays[:2][-1], self._first.plays[:_EARLY][-1]
        answer = f"A play by turn {second.turn} in {self.cell('plays', second.any_play, 'at least ')} of games"
        on_curve = self.cell("plays", last.every_turn, "at least ")
        yield Finding(
            "Do I have early plays?", answer, f"A card on curve on each of turns 1 to {last.turn}: {on_curve}."
        )
        if ink := first.ink:
            inked, unknown = ink.every_turn[:_INKED], self._copies(*first.without_ink)
            answer = f"Ink on every turn to turn {len(inked)} in {self.cell('ink', inked[-1], 'at least ')} of games"
            yield Finding("Can I ink every turn?", answer, "If you ink whatever can be inked.")
            fewest, most = (Figure(sum(hands[_CLOGGED:])).marked for hands in (ink.in_hand, ink.in_hand_at_worst))
            answer = f"{_CLOGGED} or more in {f'{fewest} to {most}' if unknown else fewest} of hands"
            perhaps = f", and {unknown} whose ink we do not know" if unknown else ""
            detail = f"Before altering, with {plural(ink.uninkable, 'uninkable card')} in the deck{perhaps}."
            yield Finding("How often do uninkables clog my hand?", answer, detail)

    def _is_telling(self, group: Arrival) -> bool:
        is_pitch = group.cards == _BEST_PITCH and self._game.redraw == "none"
        return group.cards in self._tags or group.cards.startswith("Cost ") or is_pitch

    @property
    def _arrivals(self) -> list[Arrival]:
        """For groups of this deck's cards that have no finding of their own. The user's tags come first."""
        arrivals = [
            each
            for each in self._first.arrivals
            if not (each.cards in _TYPES_OF_A_FINDING or each.cards.endswith("-of") or mark_of(each.cards))
        ]
        return sorted(arrivals, key=lambda each: (each.cards not in self._tags, not self._is_telling(each), -each.have))


def _some(group: Arrival) -> str:
    return f"the {group.cards} card" if group.have == 1 else f"one of the {group.have} {group.cards} cards"


def _what_to_keep(keeping: Keeping, redraw: Redraw) -> Finding:
    if redraw == "hand":
        answer = f"Keep a hand with {keeping.hands[0]}"
        detail = "".join(f"Or with {hand}. " for hand in keeping.hands[1:]) + "Redraw any other."
    else:
        answer = f"Hold on to {listed(keeping.cards) or 'nothing'}"
        detail = "Throw back up to two of the rest, bricks first." if redraw == "two-cards" else "Throw back the rest."
    lift = f"That takes the goal from {Figure(keeping.without).marked} to {Figure(keeping.chance).marked}."
    return Finding("What do I keep?", answer, f"{detail} {lift}")


def _best_ratio(split: Split, before: str) -> Finding:
    now, best = (
        listed([plural(count, "unmarked card" if mark == UNMARKED else mark.lower()) for mark, count in counts.items()])
        for counts in (split.now, split.counts)
    )
    if best == now:
        detail = "Counting cards with one mark. No swap that we tried helps."
        return Finding("What ratio is best?", f"Yours: {now}", detail)
    lift = f"That takes the goal from {before} to {Figure(split.chance).marked}."
    return Finding(
        "What ratio is better?", best, f"In place of {now}, leaving any card with two marks as it is. {lift}"
    )
