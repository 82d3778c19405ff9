"""How a question was read: the rows that it is about, and why it may not mean what its writer hoped."""

from dataclasses import replace
from fractions import Fraction

from deckodds.engine import Calculation, choose
from deckodds.language.figures import percent
from deckodds.language.questions.board import bears_on, is_about_the_board, is_on_board, is_score
from deckodds.language.words import plural
from deckodds.model.condition import CardSet, Cast, Condition, Count, Distinct, Question, Rows, Some, leaves, members
from deckodds.model.deck import Card, Deck, pays
from deckodds.model.mana import ANY, COLOUR_NAMES, FREE
from deckodds.model.start import KeepWhen
from deckodds.schema.prepared import PreparedDeck
from deckodds.tools.answer import Answer


def counted_rows(count: Count, deck: Deck) -> Rows:
    """Of `Deck.every_row`, with each face as its card."""
    rows, every_row = 0, deck.every_row
    for row in members(count.cards.rows):
        card_row = every_row[row].face_of
        rows |= 1 << (row if card_row is None else card_row)
    return rows


def asked_rows(question: Question, deck: Deck) -> Rows:
    """Of the library."""
    rows = sum(1 << row for row, card in enumerate(deck.cards) if card.ways and bears_on(card, question))
    for leaf in question.leaves():
        if isinstance(leaf, Cast):
            rows |= deck.of_type("Land") | (leaf.card.rows if leaf.card else 0)
        elif is_on_board(leaf):
            rows |= deck.of_type("Land") | (deck.of_type("Creature") if is_score(leaf) else counted_rows(leaf, deck))
        else:
            rows |= leaf.cards.rows
    return rows & (1 << len(deck.cards)) - 1


def idle_rows(calculation: Calculation) -> Rows:
    """The spells with no steps that matter, which neither the question nor the keep rule names."""
    deck = calculation.deck
    rows = (1 << len(deck.cards)) - 1 & ~asked_rows(calculation.question, deck) & ~deck.of_type("Land")
    for cards in _named_sets(calculation):
        rows &= ~cards.rows
    return rows


def _named_sets(calculation: Calculation) -> list[CardSet]:
    named, mulligan = calculation.question.leaves(), calculation.deal.mulligan
    if mulligan and isinstance(mulligan.keep, KeepWhen):
        named += leaves(mulligan.keep.condition)
    return [leaf.cards for leaf in named if isinstance(leaf, Count)]


def class_name(rows: Rows, calculation: Calculation) -> str:
    """What to call a group of rows that the question treats alike."""
    deck = calculation.deck
    if rows >> len(deck.cards) - 1:
        return deck.cards[-1].name
    cards = deck.cards_in(rows)
    if len(cards) == 1:
        return cards[0].name
    for cards_named in _named_sets(calculation):
        if cards_named.rows == rows:
            return cards_named.label
    if rows == deck.of_type("Land"):
        return "Land"
    names = [card.name for card in sorted(cards, key=lambda card: -card.have)]
    return " / ".join(names) if len(names) == 2 else f"{names[0]} or {len(names) - 1} like it"


def matches(question: Question, prepared: PreparedDeck) -> dict[str, list[Card]]:
    """The cards that each word matched, where that is not simply the row of its name."""
    counts = {leaf.cards.label: leaf for leaf in question.leaves() if isinstance(leaf, Count) and not is_score(leaf)}
    cards = {label: _cards_counted(count, prepared.deck) for label, count in counts.items()}
    return {
        label: [replace(card, name=f"{card.name} tokens") if card.token else card for card in held]
        for label, held in cards.items()
        if [card.name.lower().removesuffix("s") for card in held] != [label.lower().removesuffix("s")]
    }


def _cards_counted(count: Count, deck: Deck) -> list[Card]:
    every_row = deck.every_row
    cards = (every_row[row] for row in members(counted_rows(count, deck)))
    return [card for card in cards if card.have or card.token]


def counts_twice(condition: Condition) -> bool:
    """Whether an `and` joins different sets that share a card, where the user may have meant `+`."""
    if not isinstance(condition, Some):
        return False
    if condition.count == len(condition.parts):
        counts = [part for part in condition.parts if isinstance(part, Count) and part.high is None]
        for zone in {count.zone for count in counts}:
            sets = {count.cards.rows for count in counts if count.zone == zone}
            if sum(sets).bit_count() < sum(map(int.bit_count, sets)):
                return True
    return any(map(counts_twice, condition.parts))


def asks_about_mana(question: Question) -> bool:
    return is_about_the_board(question) or any(isinstance(leaf, Cast) for leaf in question.leaves())


def unmade_colours(question: Question, prepared: PreparedDeck) -> dict[str, str]:
    """Each pip that no land pays, of the question's casts and of the cards that would help it, with whose it is."""
    deck = prepared.deck
    casts = [leaf for leaf in question.leaves() if isinstance(leaf, Cast)]
    costs = [(cast.cost, cast.card.label if cast.card else str(cast.cost)) for cast in casts]
    if prepared.deal.plays_cards:
        costs += [(card.cost, card.name) for card in deck.cards if card.have and card.cost and bears_on(card, question)]
    whose = {pip: name for cost, name in reversed(costs) for pip in cost.pips}
    return {pip: name for pip, name in whose.items() if not any(card.have and pays(card, pip) for card in deck.cards)}


def colour_words(pip: str) -> str:
    return " or ".join(COLOUR_NAMES[colour] for colour in pip)


def why_never(answer: Answer) -> list[str]:
    """For a chance of 0."""
    question, prepared = answer.question, answer.prepared
    reasons = obstacles(question.goal, prepared)
    if prepared.deal.game.is_magic and asks_about_mana(question):
        if any(card.have and pays(card, ANY) for card in prepared.deck.cards):
            unmade = unmade_colours(question, prepared).items()
            reasons += [f"No land makes {colour_words(pip)} mana for {name}." for pip, name in unmade]
        else:
            reasons.append("No row is a land that makes mana. Add your lands.")
        reasons += _too_dear(question, prepared)
    if reasons:
        return reasons
    if answer.is_simulated:
        return [f"None of {answer.trials:,} games got there. Try a later turn, or ask for less."]
    return [f"No way of {'playing' if prepared.deal.effects else 'dealing'} this deck meets all of that in time."]


def obstacles(condition: Condition, prepared: PreparedDeck) -> list[str]:
    """Plain reasons why parts of a condition can never hold."""
    deck, deal = prepared.deck, prepared.deal
    if isinstance(condition, Some):
        return list(dict.fromkeys(reason for part in condition.parts for reason in obstacles(part, prepared)))
    if isinstance(condition, Cast) and condition.card and condition.card.rows and not condition.if_held:
        return obstacles(Count(condition.card), prepared)
    pieces = (
        condition.pieces if isinstance(condition, Distinct) else (condition,) if isinstance(condition, Count) else ()
    )
    reasons = [
        f"You need {piece.low} {piece.cards.label}, but the deck has only {copies}."
        for piece in pieces
        if (copies := _copies_left(piece, deck)) is not None and piece.low > copies
    ]
    needed = None if deal.start.swaps_a_card else deal.start.hand_must_hold
    if needed and any(p.high == 0 and p.zone == "drawn" and not deck.of_type(needed) & ~p.cards.rows for p in pieces):
        reasons.append(
            f"A hand with no {needed} is dealt again, so no game starts without one. "
            f"That mulligan happens to {percent(redeal_rate(prepared) or 0)} of hands."
        )
    drawn = [piece for piece in pieces if piece.zone == "drawn"]
    cards, seen = sum(piece.low for piece in drawn), max((deal.seen_at(piece.deadline) for piece in drawn), default=0)
    if cards > seen and not (deal.is_midgame or deal.effects or reasons):
        reasons.append(f"You need {plural(cards, 'card')}, but you see only {seen}.")
    return reasons


def _copies_left(piece: Count, deck: Deck) -> int | None:
    """None where the deck sets no limit."""
    cards = _cards_counted(piece, deck)
    if is_score(piece) or any(card.token for card in cards):
        return None
    return sum(card.have - card.gone for card in cards)


def _too_dear(question: Question, prepared: PreparedDeck) -> list[str]:
    deal, reasons = prepared.deal, []
    for leaf in question.leaves():
        if isinstance(leaf, Cast):
            name, costs = leaf.card.label if leaf.card else "That", [leaf.cost]
        else:
            cards = _cards_counted(leaf, prepared.deck) if leaf.zone == "play" and leaf.low else []
            name, costs = leaf.cards.label, [card.cost or FREE for card in cards]
        mana = min((cost.generic + len(cost.pips) + len(cost.twobrids) for cost in costs), default=0)
        turn = deal.deadline_of(leaf).number
        if mana > turn and not deal.is_midgame:
            reasons.append(f"{name} takes {mana} mana, and by turn {turn} you can play only {plural(turn, 'land')}.")
    return reasons


def redeal_rate(prepared: PreparedDeck) -> Fraction | None:
    deck, deal = prepared.deck, prepared.deal
    if not deal.start.hand_must_hold or deal.start.swaps_a_card:
        return None
    others = deck.size - deck.count(deck.of_type(deal.start.hand_must_hold))
    return Fraction(choose(others, deal.hand_size), choose(deck.size, deal.hand_size))
