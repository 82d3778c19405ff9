"""A deck, a deal and some questions, written out as the tables that the kernel plays from."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine.cards.needs import rows_to_cast
from deckodds.engine.cards.parts import every, union_of
from deckodds.engine.cards.plays import paid_otherwise, plays_of, plays_to_cast, plays_to_enter
from deckodds.engine.cards.pruning import pruned
from deckodds.engine.cards.spelling import basics_of
from deckodds.engine.draws.counting.matching import keep_condition
from deckodds.engine.rules import layout
from deckodds.engine.rules.layout import NONE, GoalRow, Span
from deckodds.engine.rules.records import blank
from deckodds.engine.rules.state import Table
from deckodds.engine.tables.effects import EVENTS, MEASURES
from deckodds.engine.tables.faces import CardTables, Playable
from deckodds.engine.tables.question import QuestionTables, as_condition, rows_counted
from deckodds.engine.tables.traits import Traits, library_order, sort_into_kinds
from deckodds.engine.tables.turns import told_apart, write_opening, write_turns
from deckodds.engine.tables.writer import Writer, too_much_to_play
from deckodds.errors import DeckoddsError
from deckodds.model.abilities import Boost, Modify, Move
from deckodds.model.condition import Cast, Question, Rows, leaves, members, spelt_out
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.model.mana import Cost
from deckodds.model.start import KeepWhen

_STEPS_TO_BEGIN, _STEPS_TO_DEAL_OUT = 1_000, 80
_STEPS_A_ROW, _STEPS_A_PLAY = 50, 100

Swaps = tuple[tuple[int, int], ...]
"""In the order that they were made: a card's number, and the row that takes its place."""


def _within_reach(turn: int) -> int:
    if turn > limits.PLAYED_TURNS:
        message = f"Cards are played for {limits.PLAYED_TURNS} turns at most. Ask about an earlier turn."
        raise DeckoddsError("too_large", message)
    return turn


class Rulebook:
    """One of the questions is asked at a time; of several, none may name a card to cast unless it is `if_held`.

    `own_sake` is the turns of a game in which every spell is cast. `like` is as in `library_order`.
    """

    def __init__(
        self,
        deck: Deck,
        deal: Deal,
        budget: Budget,
        questions: Sequence[Question],
        like: Deck | None = None,
        own_sake: int = 0,
    ) -> None:
        budget.spend(_STEPS_TO_BEGIN + _STEPS_A_ROW * len(deck.cards) + deck.size)
        if joining := deal.shuffled_in(deck):
            deck = replace(deck, cards=(*deck.cards[:-1], replace(deck.cards[-1], have=deck.cards[-1].have + joining)))
        self.pruned = deck, needs = pruned(deck, deal, questions, budget, own_sake)
        self.deck, self.deal, self.budget, self.own_sake = deck, deal, budget, bool(own_sake)
        self.cards, self.traits = deck.every_row, Traits(deck, needs)
        self.table: Any = blank(Table)
        self.rules: Any = self.table.rules
        questions = [Question(spelt_out(q.goal, budget), q.given and spelt_out(q.given, budget)) for q in questions]
        has_keep_rule = deal.mulligan and isinstance(deal.mulligan.keep, KeepWhen)
        keep = as_condition(keep_condition(deck, deal, budget)) if has_keep_rule else None
        asked = [leaf for question in questions for leaf in question.leaves()]
        sets = [rows_counted(leaf, deck) for leaf in (*asked, *(leaves(keep) if keep else ()))]
        sets += [rows_to_cast(leaf, deck) & paid_otherwise(deck) for leaf in asked if isinstance(leaf, Cast)]
        sets += [told_apart(deck, deal), basics_of(deck, deal.game), *(rows for rows, _ in deal.fixed_draws(deck))]
        sets += [deck.of_type(deal.start.hand_must_hold or "")]
        self.kinds = sort_into_kinds(deck, deal.game, sets, needs.topics)
        """The rows of each kind of card."""
        self.kind_of_row = {row: kind for kind, rows in enumerate(self.kinds) for row in members(rows)}
        self.rows = self._number_cards(like)
        """The row of each card."""

        self.playables = [self._playable(rows) for rows in self.kinds]
        costs = [leaf.cost for leaf in asked if isinstance(leaf, Cast)] + self._costs()
        self.writer = Writer([playable.rows for playable in self.playables], costs, budget)
        parts = QuestionTables(self.writer, deck, deal, self.traits.keeps_what_it_has and not deal.game.basics_in_play)
        self.rules.opening.keep_rule = parts.write(keep, on_hand=True)
        spans = [(parts.write(question.given, on_hand=True), parts.write(question.goal)) for question in questions]
        self.casts, self._listing_parts = parts.casts, parts.listing
        self._add_casts_of_cards()
        tests = {part.test for part in self.writer.rows["parts"]}
        self.rules.has_moments = has_moments = bool(tests & {layout.AT_ONCE, layout.DAMAGED, layout.VICTORY})
        whole = {goal.stop - 1 for _, goal in spans}
        self.card_tables = CardTables(self.writer, self.playables, self.kind_of_row, self.traits, whole, has_moments)
        self.uses = self.card_tables.effects.uses
        """What each ability was written from."""
        self._write_kinds(union_of(rows_counted(leaf, deck) for leaf in asked))
        self.goals = [self._goal(*each) for each in spans]
        write_opening(self.rules, self.writer, deck, deal)
        write_turns(self.rules, self.writer, self.card_tables.effects, self.traits, deck, deal)
        self.rules.history_size = len(self.rows) * parts.needs_history
        self._finish()
        self.deal_out()

    def ask(self, number: int) -> None:
        self.asking, self.rules.goal = number, self.goals[number]

    def ask_nothing(self, turns: int) -> None:
        """For games that just go on for so many turns."""
        parts = self.writer.append("parts", [layout.PartRow(layout.COUNT, turns)])
        self.rules.parts[parts.start] = self.writer.rows["parts"][parts.start]
        self.rules.goal = self._goal(Span(parts.start, parts.start), parts)

    def deal_out(self, swaps: Swaps = ()) -> None:
        """Give each card its row. Swaps make another deck, far more quickly than a new rulebook would.

        A search finds a swapped card last, so a game that never saw its place goes as it did before.
        """
        rules, links, first = self.rules, list[int](), len(self.writer.rows["links"])
        rows = [dict(swaps).get(card, row) for card, row in enumerate(self.rows)] if swaps else self.rows

        def span(cards: list[int]) -> Span:
            links.extend(cards)
            return Span(first + len(links) - len(cards), first + len(links))

        self.budget.spend(_STEPS_TO_DEAL_OUT + len(rows) * (1 + len(self._listing_parts) // 8))
        kinds, by_kind = [self.kind_of_row[row] for row in rows], [list[int]() for _ in self.kinds]
        swapped = {card: place for place, (card, _) in enumerate(swaps, 1)}
        for card in sorted(range(len(rows)), key=lambda card: swapped.get(card, 0)):
            by_kind[kinds[card]].append(card)
        rules.kinds["cards"][: len(by_kind)] = list(map(span, by_kind))
        for counted, parts in self._listing_parts.items():
            rules.parts["links"][parts] = span([card for card, row in enumerate(rows) if counted >> row & 1])
        if first + len(links) > len(rules.links):
            raise too_much_to_play()
        rules.links[first : first + len(links)], rules.kind_of[: len(rows)] = links, kinds
        # Where a deck has one copy of each card, the unnamed ones are all different.
        unnamed = len(self.deck.cards) - 1 if self.deck.commanders else NONE
        names = [len(self.cards) + card if row == unnamed else row for card, row in enumerate(rows)]
        rules.name_of[: len(rows)] = names

    def spell_of(self, cast: Cast) -> int:
        """The kind that it names, if any."""
        return next((self.kind_of_row[row] for row in members(rows_to_cast(cast, self.deck))), NONE)

    def _number_cards(self, like: Deck | None) -> list[int]:
        deck, rules, rows = self.deck, self.rules, library_order(self.deck, like)
        rules.library = len(rows)
        rows += [row for row, card in enumerate(deck.cards) for _ in range(card.drawn)]
        rules.hand_stop = len(rows)
        rows += [row for row, card in enumerate(deck.cards) for _ in range(card.in_play)]
        rules.play_stop = len(rows)
        rows += range(len(deck.cards), len(deck.cards) + len(deck.commanders))
        rules.cards = len(rows)
        if len(rows) > layout.MOST_CARDS:
            raise too_much_to_play()
        return rows

    def _playable(self, rows: Rows) -> Playable:
        row, game = members(rows)[0], self.deal.game
        plays = [(play, NONE) for play in plays_of(self.deck, row, game)]
        self.budget.spend(_STEPS_A_PLAY * (1 + len(plays)))
        card = self.cards[row]
        return Playable(rows, card, plays, plays_to_enter(self.deck, row), game.one_a_turn in card.types)

    def _costs(self) -> list[Cost]:
        return [play.cost for playable in self.playables for play, _ in playable.plays] + every(Cost, self.traits.ways)

    def _add_casts_of_cards(self) -> None:
        for part, cast in self.casts.items():
            for kind, row in {self.kind_of_row[row]: row for row in members(rows_counted(cast, self.deck))}.items():
                plays = plays_to_cast(self.deck, row, cast.cost)
                self.budget.spend(_STEPS_A_PLAY * len(plays))
                self.playables[kind].plays[:0] = [(play, part) for play in plays]

    def _write_kinds(self, asked: Rows) -> None:
        for kind, playable in enumerate(self.playables):
            self.card_tables.write_kind(kind, bool(playable.rows & asked))

    def _goal(self, given: Span, parts: Span) -> GoalRow:
        first = len(self.uses)
        for part in range(*parts):
            if (cast := self.casts.get(part)) and not rows_counted(cast, self.deck):
                rows = members(rows_to_cast(cast, self.deck))
                plays = plays_to_cast(self.deck, rows[0], cast.cost) if rows else ()
                self.card_tables.write_bare_goal(cast.cost, part, self.spell_of(cast), plays)
        turns = {part.turn for part in self.writer.rows["parts"][given.start : parts.stop] if part.test != layout.SOME}
        last_turn = _within_reach(max(turns, default=0))
        deadlines = sum(1 << turn for turn in turns | {last_turn})
        return GoalRow(parts, given, Span(first, len(self.uses)), last_turn, deadlines)

    def _finish(self) -> None:
        rules, rows, traits, tables = self.rules, self.writer.rows, self.traits, self.card_tables.effects
        self.writer.copy_into(rules)
        if tables.resource_count > layout.MOST_RESOURCES:
            raise too_much_to_play()
        topics, ways = traits.needs.topics, traits.ways
        rules.resource_count, rules.tally_count = tables.resource_count, len(rows["tallies"])
        rules.kind_count, rules.mana_type_count = len(rows["kinds"]), len(rows["mana_types"])
        rules.wanted_colours, rules.has_phases = self.writer.wanted_colours, traits.has_phases
        rules.has_held_sources = bool(rows["mana_abilities"])
        rules.has_reductions = bool(rows["reductions"]) or any("delve" in way.helpers for way in ways)
        rules.may_loop = any(
            not (
                each.trigger
                or each.taps
                or each.once_a_turn
                or each.is_loyalty
                or any(isinstance(cost, Move) for cost in each.further_costs)
            )
            for way in ways
            for each in way.abilities
        ) or bool(traits.untapped)
        rules.has_frail_creatures = "toughness" in topics
        rules.judges_every_move = any(part.pile != NONE for part in rows["parts"])
        rules.plays_from_afar = any(kind.afar.stop for kind in rows["kinds"]) or any(
            move.playable for move in every(Move, ways)
        )
        rules.watched = union_of(EVENTS[event] for event in traits.events)
        rules.watched_from_afar = union_of(each.event for each in rows["triggers"] if each.zone == layout.GRAVEYARD)
        rules.boosted = union_of(1 << stat for stat, *_ in rows["boosts"])
        stats = {boost.stat for boost in every(Boost, ways)} | {each.change for each in every(Modify, ways)}
        rules.live_stats = union_of(1 << MEASURES[stat] for stat in stats)
        noticed = {
            "land drops",
            "one a turn" if self.deal.game.one_a_turn else "",
            "combats" if rules.combats else "",
            *topics,
        }
        indexes = [index for name, index in tables.resources.items() if name in noticed or index >= layout.FIRST_NAMED]
        indexes += [layout.COMMANDER_DAMAGE] * bool("win" in topics and self.deck.commanders)
        indexes = [index for index in indexes if 0 <= index < layout.NOTICED_RESOURCES]
        rules.noticed[: len(indexes)], rules.noticed_count = indexes, len(indexes)
