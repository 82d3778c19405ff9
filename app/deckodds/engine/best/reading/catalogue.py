"""A deck's cards, ready to be played for one question. It knows their rules, and nothing of their numbers."""

from collections.abc import Iterator

from deckodds.budget import Budget
from deckodds.engine.best.reading.compiling import Compiler, Uses
from deckodds.engine.best.reading.soundness import SoundDeck
from deckodds.engine.best.values.parts import NO_ROLE, CardPlay, Flag, Kinds, KnownCard, Role
from deckodds.engine.best.values.question import Asked
from deckodds.engine.cards import plays
from deckodds.engine.cards.needs import rows_to_cast
from deckodds.engine.cards.parts import union_of
from deckodds.model.condition import Rows, members
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.model.mana import Cost

_Ways = list[tuple[plays.WayToPlay, int | None]]
"""A row's plays, each with the question's cast that it pays for."""


class PlayableCards:
    def __init__(self, asked: Asked, sound: SoundDeck, deal: Deal, budget: Budget) -> None:
        deck = sound.deck
        self.asked, self.deal, self.budget = asked, deal, budget
        self._cards = cards = deck.cards + deck.commanders
        budget.spend(100 + 40 * len(cards))
        ways = self._ways_of_rows(deck)
        entering = sound.entries
        every_play = [play for row in ways for play, _ in row] + [play for row in entering for play in row]
        costs = {cost for play in every_play for cost in _costs_of(play)} | {cast.cost for cast in asked.casts}
        hosts = union_of(play.way.host.rows for play in every_play if play.way.host)
        compiler = Compiler(sound, deal.game, costs, hosts, budget)
        self.step, self.steps, self.bodies = compiler.step, compiler.steps, compiler.bodies

        played = [tuple(compiler.play(play, row, goal) for play, goal in ways[row]) for row in range(len(cards))]
        self.enters = [tuple(compiler.play(play, row) for play in entering[row]) for row in range(len(cards))]
        """By row, the ways to be put into play."""
        self.uses = Uses(compiler.sets)
        self.kinds = Kinds()
        self.named = [self._kind_of(row, played[row], compiler) for row in range(len(cards))]
        """By row, the kind that remembers its name."""
        self.nameless = [self.kinds.number(self.kinds[kind]._replace(row=None)) for kind in self.named]
        self.roles = list(dict.fromkeys(self.kinds[kind].role for kind in self.named))
        self.bare_goals = self._bare_goals(deck, compiler)
        """For each cast that takes no card, its play and the sets that its price is lowered for."""
        self.least_to_pay = [compiler.price[cast.cost].least for cast in asked.casts]

        compiled = [play for row in played + self.enters for play in row]
        self.traits = union_of(play.traits for play in compiled)
        """All that any card can do."""
        paid = [body.pay for body in self.bodies if body.pay]
        self.watched_flags = union_of(play.blocked_by for play in compiled + paid)
        self.may_leave_play = compiler.sets.holding(self._rows_that_leave())
        """The sets that can lose a card in play."""
        bans_supporter = deal.game.bans_it_on_the_first_turn and deal.on_play and not deal.is_midgame
        self.first_flags = Flag.SUPPORTER & self.watched_flags if bans_supporter else 0

    def _ways_of_rows(self, deck: Deck) -> list[_Ways]:
        ways: list[_Ways] = [[] for _ in self._cards]
        for goal, cast in enumerate(self.asked.casts):
            for row in [] if cast.if_held else members(rows_to_cast(cast, deck)):
                ways[row] += [(play, goal) for play in plays.plays_to_cast(deck, row, cast.cost)]
        for row, own in enumerate(ways):
            own += [(play, None) for play in plays.plays_of(deck, row, self.deal.game)]
        return ways

    def _kind_of(self, row: int, played: tuple[CardPlay, ...], compiler: Compiler) -> int:
        self.budget.spend(len(compiler.sets) // 4)
        sets = compiler.sets.holding(1 << row)
        enters = self.enters[row] if sets & self.uses.entering else ()
        role = NO_ROLE
        if played or enters:
            once_played = sets & (self.uses.in_play | self.uses.spell)
            traits = union_of(play.traits for play in played + enters)
            role = compiler.shared(Role, plays=played, enters=enters, sets=once_played, traits=traits)
        return self.kinds.number(KnownCard(role, sets, self.asked.pieces_of(row), row=row))

    def _bare_goals(self, deck: Deck, compiler: Compiler) -> dict[int, tuple[CardPlay, int]]:
        return {
            goal: (
                CardPlay("spell", compiler.price[cast.cost], marks=Flag.ACTED, goal=goal),
                compiler.sets.holding(rows_to_cast(cast, deck)),
            )
            for goal, cast in enumerate(self.asked.casts)
            if cast.card is None or cast.if_held
        }

    def _rows_that_leave(self) -> Rows:
        def leaves(row: int) -> bool:
            kind = self.kinds[self.named[row]]
            bodies = [self.bodies[play.body] for play in kind.role.plays + self.enters[row] if play.body is not None]
            is_used_up = any(body.pay or any(tap.once for tap in body.taps) for body in bodies)
            return is_used_up or bool(kind.sets & (self.uses.sacrifice | self.uses.bounce))

        return sum(1 << row for row in range(len(self._cards)) if leaves(row))


def _costs_of(play: plays.WayToPlay) -> Iterator[Cost]:
    yield from filter(None, (play.cost, *(ability.cost for ability in play.way.abilities)))
