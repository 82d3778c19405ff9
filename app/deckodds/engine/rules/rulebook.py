"""A deck, a deal and some questions, written out as the tables that the kernel plays from."""

from collections.abc import Sequence
from typing import Any

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine.counting.hands import keep_condition
from deckodds.engine.rules import layout
from deckodds.engine.rules.card_tables import CardTables, Playable, abilities_in, token_kind, tokens_made
from deckodds.engine.rules.kinds import library_order, plays_for_its_own_sake, sort_into_kinds
from deckodds.engine.rules.layout import NONE, Effect, Goal, Kind, Span
from deckodds.engine.rules.opening_tables import lands_told_apart, write_opening
from deckodds.engine.rules.plays import all_cards, plays_of, plays_to_cast, plays_to_enter, rows_to_cast
from deckodds.engine.rules.question_tables import QuestionTables, as_condition, rows_counted, rows_shunned
from deckodds.engine.rules.records import blank
from deckodds.engine.rules.state import Table
from deckodds.engine.rules.writer import Writer, too_much_to_play, union_of
from deckodds.errors import DeckoddsError
from deckodds.model.abilities import Move
from deckodds.model.card_set import Rows, members
from deckodds.model.condition import Cast, Question, leaves
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck
from deckodds.model.different import spelt_out
from deckodds.model.keeping import KeepWhen
from deckodds.model.mana import Cost

_STEPS_TO_BEGIN = 1_000
_STEPS_A_ROW, _STEPS_A_PLAY = 50, 100


def _within_reach(turn: int) -> int:
    if turn > limits.PLAYED_TURNS:
        message = f"Cards are played for {limits.PLAYED_TURNS} turns at most. Ask about an earlier turn."
        raise DeckoddsError("too_large", message)
    return turn


class Rulebook:
    """One of the questions is asked at a time; of several, none may name a card to cast unless it is `if_held`.

    `own_sake` is for games in which spells with no steps are cast too. `like` is as in `library_order`.
    """

    def __init__(
        self,
        deck: Deck,
        deal: Deal,
        budget: Budget,
        questions: Sequence[Question],
        like: Deck | None = None,
        own_sake: bool = False,
    ) -> None:
        budget.spend(_STEPS_TO_BEGIN + _STEPS_A_ROW * len(deck.cards) + deck.size)
        self.deck, self.deal, self.budget, self.own_sake = deck, deal, budget, own_sake
        self.cards = all_cards(deck)
        self.table: Any = blank(Table)
        self.rules: Any = self.table.rules
        questions = [Question(spelt_out(q.goal, budget), q.given and spelt_out(q.given, budget)) for q in questions]
        has_keep_rule = deal.mulligan and isinstance(deal.mulligan.keep, KeepWhen)
        keep = as_condition(keep_condition(deck, deal, budget)) if has_keep_rule else None
        asked = [leaf for question in questions for leaf in question.leaves()]
        sets = [rows_counted(leaf, deck) for leaf in (*asked, *(leaves(keep) if keep else ()))]
        sets += [lands_told_apart(deck, deal), deck.of_type(deal.start.hand_must_hold or "")]
        self.kinds = sort_into_kinds(deck, deal.game, sets, own_sake)
        """The rows of each kind of card."""
        self.kind_of_row = {row: kind for kind, rows in enumerate(self.kinds) for row in members(rows)}
        self.rows = self._number_cards(like)
        """The row of each card."""

        shunned = union_of(rows_shunned(question.goal) for question in questions)
        self.playables = [self._playable(rows, shunned) for rows in self.kinds]
        self.tokens = tokens_made(self.playables)
        self.playables += map(token_kind, self.tokens)
        costs = [leaf.cost for leaf in asked if isinstance(leaf, Cast)] + self._costs()
        self.writer = Writer([playable.rows for playable in self.playables], costs, budget)
        parts = QuestionTables(self.writer, deck, deal, self.rows, self._can_hold_on())
        self.rules.opening.keep_rule = parts.write(keep, on_hand=True)
        spans = [(parts.write(question.given, on_hand=True), parts.write(question.goal)) for question in questions]
        self.casts = parts.casts
        self._add_casts_of_cards()
        self.card_tables = CardTables(self.writer, self.playables, self.tokens, {goal.stop - 1 for _, goal in spans})
        self._write_kinds(union_of(rows_counted(leaf, deck) for leaf in asked))
        self.goals = [self._goal(*each) for each in spans]
        write_opening(self.rules, self.writer, deck, deal)
        self.rules.history_size = len(self.rows) * parts.needs_history
        self._finish()

    def ask(self, number: int) -> None:
        self.rules.goal = self.goals[number]

    def ask_nothing(self, turns: int) -> None:
        """For games that just go on for so many turns."""
        parts = self.writer.append("parts", [layout.Part(layout.COUNT, turns)])
        self.writer.copy_into(self.rules, "parts")
        self.rules.goal = self._goal(Span(parts.start, parts.start), parts)

    def spell_of(self, cast: Cast) -> int:
        """The kind that it names, if any."""
        return next((self.kind_of_row[row] for row in members(rows_to_cast(cast, self.deck))), NONE)

    def name_of(self, card: int) -> str:
        if card < len(self.rows):
            return self.cards[self.rows[card]].name
        return self.tokens[(card - len(self.rows)) % len(self.tokens)].name

    def _number_cards(self, like: Deck | None) -> list[int]:
        deck, rules, rows = self.deck, self.rules, library_order(self.deck, like)
        rules.library = len(rows)
        rows += [row for row, card in enumerate(deck.cards) for _ in range(card.drawn)]
        rules.hand_stop = len(rows)
        rows += [row for row, card in enumerate(deck.cards) for _ in range(card.in_play)]
        rules.play_stop = len(rows)
        rows += range(len(deck.cards), len(self.cards))
        rules.cards = len(rows)
        if len(rows) > layout.MOST_CARDS:
            raise too_much_to_play()
        return rows

    def _playable(self, rows: Rows, shunned: Rows) -> Playable:
        row, game = members(rows)[0], self.deal.game
        card = self.cards[row]
        plays = (*plays_of(card, game), *(plays_for_its_own_sake(card) if self.own_sake else ()))
        self.budget.spend(_STEPS_A_PLAY * (1 + len(plays)))
        allowed = [(play, NONE) for play in plays if row < len(self.deck.cards) or play.how == "spell"]
        is_snow, is_one_a_turn = "Snow" in card.types, game.one_a_turn in card.types
        return Playable(rows, allowed, plays_to_enter(card, game), is_snow, is_one_a_turn, bool(rows & shunned))

    def _costs(self) -> list[Cost]:
        plays = [play.cost for playable in self.playables for play, _ in playable.plays]
        return plays + [ability.cost for ability in abilities_in(self.playables) if ability.cost]

    def _can_hold_on(self) -> bool:
        each_turn = [each for each in abilities_in(self.playables) if each.trigger and each.trigger.event == "turn"]
        moves = [effect for ability in each_turn for effect in ability.effects if isinstance(effect, Move)]
        return not any(move.source in ("hand", "play") or move.target == "play" for move in moves)

    def _add_casts_of_cards(self) -> None:
        for part, cast in self.casts.items():
            for kind in {self.kind_of_row[row] for row in members(rows_counted(cast, self.deck))}:
                plays = plays_to_cast(self.cards[members(self.kinds[kind])[0]], cast.cost)
                self.budget.spend(_STEPS_A_PLAY * len(plays))
                self.playables[kind].plays[:0] = [(play, part) for play in plays]

    def _write_kinds(self, asked: Rows) -> None:
        cards: list[list[int]] = [[] for _ in self.playables]
        for card, row in enumerate(self.rows):
            cards[self.kind_of_row[row]].append(card)
        for kind, playable in enumerate(self.playables):
            abilities, entries = self.card_tables.write_kind(kind, playable)
            own = self.writer.append("links", cards[kind])
            self.writer.append("kinds", [Kind(own, abilities, entries, bool(playable.rows & asked))])
        self.rules.kind_of[: len(self.rows)] = [self.kind_of_row[row] for row in self.rows]
        for token in range(len(self.tokens)):
            self.rules.kind_of[len(self.rows) + token :: len(self.tokens)] = len(self.kinds) + token

    def _goal(self, given: Span, parts: Span) -> Goal:
        first = len(self.card_tables.uses)
        for part in range(*parts):
            if (cast := self.casts.get(part)) and not rows_counted(cast, self.deck):
                self.card_tables.write_bare_goal(cast.cost, part, self.spell_of(cast))
        turns = {part.turn for part in self.writer.rows["parts"][given.start : parts.stop] if part.test != layout.SOME}
        last_turn = _within_reach(max(turns, default=0))
        deadlines = sum(1 << turn for turn in turns | {last_turn})
        return Goal(parts, given, Span(first, len(self.card_tables.uses)), last_turn, deadlines)

    def _finish(self) -> None:
        rules, rows = self.rules, self.writer.rows
        if self.card_tables.has_urgent_sources:
            rules.respond = self.writer.add("effects", [Effect(layout.RESPOND)])
        self.writer.copy_into(rules)
        rules.token_kinds, rules.resource_count = len(self.tokens), len(self.card_tables.resources)
        rules.kind_count, rules.mana_type_count = len(rows["kinds"]), len(rows["mana_types"])
        rules.wanted_colours = self.writer.wanted_colours
        rules.has_held_sources, rules.has_triggers, rules.has_reductions = (
            bool(rows[table]) for table in ("mana_abilities", "triggers", "reductions")
        )
