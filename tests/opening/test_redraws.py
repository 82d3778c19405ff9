"""The exact redraws, against their twin and against published figures."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

import deckodds
from deckodds.engine.opening.mulligans import JudgedCalculation
from deckodds.engine.opening.plan import HandJudge, without
from deckodds.model.results import Inexact
from tests import generated, twin
from tests.opening.cases import BEST, PIECES, counted, groups, pieces, small_game
from tests.opening.redraw_twin import Redraws

REDRAWS = ["hand", "cards", "two-cards"]


@cache
def telling_games(redraw):
    return list(generated.telling(lambda rng: small_game(rng, redraw), lambda game: game.tally.chance, 16))


@pytest.mark.parametrize("redraw", REDRAWS)
def test_the_chance_is_that_of_every_game_played_out(redraw):
    games = telling_games(redraw)
    assert sum(generated.is_telling(game.tally.chance) for game in games) >= 14
    for game in games:
        assert game.tally.chance == Redraws(game.question, game.deck, game.deal).chance()


@pytest.mark.parametrize("redraw", ["cards", "two-cards"])
def test_each_choice_for_a_hand_is_worth_what_it_gives_when_played_out(redraw):
    rng = random.Random(0)
    for game in telling_games(redraw)[:8]:
        played = Redraws(game.question, game.deck, game.deal)
        rows = tuple(sorted(rng.sample(played.cards, game.deal.hand_size)))
        choices, verdict = played.choices(rows), game.judge_hand(list(rows), 0)
        for away, chance in verdict.redraws:
            joint, given = choices[tuple(sorted(away))]
            assert chance == (joint / given if given else None)
        assert choices[tuple(sorted(verdict.redraws[0].away))] == max(choices.values())


class PlainJudge(HandJudge):
    """Gives floats, tells every row apart, and leaves every hook as it is."""

    certain = 1.0

    def __init__(self, question, deck, deal, budget):
        self.question, self.deck, self.deal = question, deck, deal
        self.classes = [1 << row for row in range(len(deck.cards))]
        self.sizes, self.asked, self.known = [card.have for card in deck.cards], -1, {}

    def worth(self, kept, bottom):
        if (kept, bottom) not in self.known:
            orders = [twin.outcome(self.question, self.deck, self.deal, kept, b) for b in {bottom, bottom[::-1]}]
            self.known[kept, bottom] = tuple(float(sum(part) / len(orders)) for part in zip(*orders, strict=True))
        return self.known[kept, bottom]

    def meets_keep_rule(self, hand):
        game = twin.Game(self.deck, self.deal, hand, twin.without(twin.library_of(self.deck), hand))
        return game.holds(twin.at_once(self.deal.mulligan.keep.condition))


class PlainlyJudged(JudgedCalculation):
    def make_judge(self):
        return PlainJudge(self.question, self.deck, self.deal, self.budget)


def plainly(game):
    return PlainlyJudged(game.question, game.deck, game.deal, game.budget)


@pytest.mark.parametrize("redraw", REDRAWS)
def test_a_judge_that_gives_floats_agrees_and_claims_no_fraction(redraw):
    for game in telling_games(redraw)[:4]:
        chance = plainly(game).tally.chance
        assert isinstance(chance, Inexact)
        assert chance == pytest.approx(game.tally.chance, abs=1e-12)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"smoother": "weighted"},
        {"mulligan": {"keep": "best", "down_to": 1}, "smoother": "closest"},
        {"game": "pokemon", "deck_size": 10},
    ],
)
def test_any_judge_gets_the_other_starts(options):
    deck = [{"have": 2, "card": "Ax", "types": ["Land", "Basic"]}, {"have": 1, "card": "Bx"}]
    game = counted("Ax + Bx in 4 cards", **{"deck": deck, "deck_size": 7, "hand_size": 3, **options})
    assert 0 < game.tally.chance < 1
    assert plainly(game).tally.chance == pytest.approx(game.tally.chance, abs=1e-12)


def test_draws_reach_the_bottom_sooner_when_prizes_are_set_aside():
    options = {"deck_size": 10, "hand_size": 2, "game": "pokemon", "redraw": "two-cards", "mulligan": BEST}
    game = counted("(Pieceax + Piecebx) in 4 cards", deck=pieces(2, 1), **options)
    assert game.tally.chance == Redraws(game.question, game.deck, game.deal).chance()


def test_long_draws_after_two_cards_are_counted_by_class():
    game = counted("Pieceax", deck=pieces(1, 1), deck_size=39, game="riftbound", turn=25, mulligan=BEST)
    assert game.tally.chance == Fraction(4 + 2 + 25, 39)


@pytest.mark.parametrize(
    ("game", "size", "copies", "options", "percent"),
    [
        ("lorcana", 60, 4, {}, 66.54),
        ("hearthstone", 30, 1, {"turn": 1}, 22.96),
        ("hearthstone", 30, 2, {"turn": 1}, 41.25),
        ("star-wars-unlimited", 50, 3, {}, 54.34),
    ],
)
def test_one_card_in_each_game(game, size, copies, options, percent):
    got = deckodds.odds(deck=pieces(1, copies), deck_size=size, question=PIECES[0], game=game, mulligan=BEST, **options)
    assert round(got.probability * 100, 2) == percent


@pytest.mark.parametrize(
    ("question", "copies"),
    [(" + ".join(PIECES[:8]), 7), (" or ".join(f"3 {p}" for p in PIECES[:8]), 4)],
)
def test_eight_kinds_of_card_fit_the_budget(question, copies):
    request = {"deck": pieces(8, copies), "deck_size": 60, "question": question, "game": "lorcana", "turn": 5}
    assert deckodds.odds(**request, mulligan=BEST).probability > deckodds.odds(**request).probability + 0.05


@pytest.mark.parametrize("redraw", ["london", *REDRAWS])
def test_sampled_openings_work_as_often_as_the_count_says(redraw):
    game = counted(groups(2), deck=pieces(2), deck_size=30, hand_size=6, redraw=redraw, mulligan=BEST)
    generator = random.Random(1)
    openings = [game.opening.deal_one(generator) for _ in range(600)]
    for opening in openings:
        assert all(count <= game.deck.cards[row].have for row, count in Counter(opening.hand + opening.bottom).items())
    worked = sum({0, 1} <= set(opening.hand) for opening in openings)
    assert worked / len(openings) == pytest.approx(game.tally.chance, abs=0.05)


def test_a_large_hand_is_bottomed_without_listing_every_pick():
    game = counted("30 Pieceax", deck=pieces(1, 50), deck_size=100, hand_size=60, mulligan={**BEST, "down_to": 50})
    hand = (0,) * 30 + (1,) * 30
    assert without(hand, game.opening.bottom_of(hand, game.attempts()[-1].attempt)) == (0,) * 30 + (1,) * 20
