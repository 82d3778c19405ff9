"""A whole deck as it plays."""

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.engine.calculation import Sampling
from deckodds.engine.progress import finished
from deckodds.engine.sampling.deck_play import Developer, chances_of_paying, paying
from deckodds.engine.sampling.simulation import Simulation
from deckodds.engine.tables.traits import library_order
from deckodds.model.condition import CardSet, Cast, Question
from deckodds.schema.prepared import DealtDeckRequest, prepare
from tests.simulator.decks import simulation


def dealt(decklist, **request):
    ready = prepare(DealtDeckRequest(decklist=decklist, effects=True, **request), Budget())
    return ready.deck, ready.deal


def developing(deck, deal, turns, games):
    return Developer(deck, deal, turns, Budget(), 1).play(games)


def cast_of(deck, name, turn=None):
    card = next(card for card in deck.cards + deck.commanders if card.name == name)
    return Cast(card.cost, CardSet(1 << deck.cards.index(card) if card in deck.cards else 0, name), turn, True)


def test_each_spell_is_played_toward_its_own_colours():
    deck, deal = dealt("10 Forest\n8 Plains\n7 Swamp\n4 Lay of the Land\n4 Hypnotic Specter\n27 Wrath of God")
    casts = [cast_of(deck, name) for name in ("Hypnotic Specter", "Wrath of God")]
    chances = [chance for chance, _ in finished(chances_of_paying(deck, deal, casts, Budget(), 1))]
    assert chances == pytest.approx([0.431, 0.523], abs=0.012)


def test_only_the_spells_that_a_card_makes_cheaper_get_the_reduction():
    deck, deal = dealt("24 Mountain\n4 Dragonlord's Servant\n8 Shivan Dragon\n24 Inferno Titan")
    casts = [cast_of(deck, name, 5) for name in ("Shivan Dragon", "Inferno Titan")]
    dragon, titan = paying(deck, deal, casts, Budget(), Sampling(5_000))
    assert dragon.mean() > 0.15
    assert not titan.any()


def test_a_swapped_card_changes_only_the_games_that_see_it():
    before, deal = dealt("12 Forest\n12 Island\n36 Grizzly Bears")
    after, _ = dealt("36 Grizzly Bears\n11 Island\n13 Forest")
    names = [[deck.cards[row].name for row in library_order(deck, before)] for deck in (before, after)]
    assert sum(old != new for old, new in zip(*names, strict=True)) == 1
    old, new = (
        paying(deck, deal, [cast_of(deck, "Grizzly Bears")], Budget(), Sampling(10_000), before)[0]
        for deck in (before, after)
    )
    assert new.sum() > old.sum()
    assert not (old & ~new).any()


def test_mana_spent_agrees_with_the_exact_count_of_a_curve():
    deck, deal = dealt("11 Raging Goblin\n7 Goblin Piker\n4 Gray Ogre\n2 Hill Giant\n23 Mountain\n13 Shivan Dragon")
    games = developing(deck, deal, 4, 40_000)
    assert games.mana_spent.sum(axis=1).mean() == pytest.approx(5.7569, abs=0.04)
    assert (games.mana == games.lands_in_play).all()
    assert (games.lands_seen + games.spells_seen == [7, 8, 9, 10]).all()


def test_a_mix_plays_as_that_deck_does():
    deck, deal = dealt("20 Forest\n8 Llanowar Elves\n32 Trained Armodon")
    mix = deck.with_counts({0: 26, 2: 26})
    swapped, own = Developer(deck, deal, 4, Budget(), 1).play(20_000, mix=mix), developing(mix, deal, 4, 20_000)
    assert swapped.mana.mean(axis=0) == pytest.approx(own.mana.mean(axis=0), abs=0.04)
    assert swapped.mana[:, 3].mean() > developing(deck, deal, 4, 20_000).mana[:, 3].mean() + 0.3


def test_spells_need_their_colours_and_ramp_is_not_mana_spent():
    deck, deal = dealt("24 Forest\n8 Llanowar Elves\n28 Goblin Piker")
    games = developing(deck, deal, 3, 2_000)
    assert not games.mana_spent.any()
    assert games.mana[:, 1].max() == 3


def test_the_turn_on_which_the_commander_is_cast_is_noted():
    deck, deal = dealt("Commander\n1 Krenko, Mob Boss\n\nDeck\n36 Mountain\n63 Hill Giant")
    games = developing(deck, deal, 5, 200)
    assert ((games.commander_turn[:, 0] == 4) == (games.lands_in_play[:, 3] == 4)).all()
    assert set(games.commander_turn[:, 0].tolist()) == {0, 4, 5}


def test_a_picked_hand_is_judged_with_its_ramp():
    deck, deal = dealt("20 Forest\n8 Llanowar Elves\n32 Trained Armodon", mulligan={"keep": "karsten"})
    rows = {card.name: row for row, card in enumerate(deck.cards)}
    hand = [rows[name] for name in ["Forest"] * 2 + ["Llanowar Elves"] + ["Trained Armodon"] * 4]
    verdict = Simulation(Question(cast_of(deck, "Trained Armodon")), deck, deal, Budget(), Sampling(2_000)).judge_hand(
        hand, 0
    )
    assert (verdict.keeping.chance, verdict.rule_keeps) == (1, True)
    assert verdict.redraws[0].chance < 1


def test_a_tapped_land_waits_when_an_untapped_one_would_cast_a_spell():
    decklist = "10 Mountain\n14 Izzet Guildgate\n36 Raging Goblin"
    games = developing(*dealt(decklist), 6, 20_000)
    exact = deckodds.odds(decklist=decklist, question="Mountain + Raging Goblin").probability
    assert games.mana_spent[:, 0].mean() == pytest.approx(exact, abs=0.01)


def test_the_mana_that_can_be_made_counts_a_fetch_land_as_untapped():
    deck, deal = dealt("20 Scalding Tarn\n4 Thundering Falls\n6 Island\n30 Craw Wurm")
    games = developing(deck, deal, 3, 5_000)
    assert (games.mana[:, 1] == games.lands_in_play[:, 1]).mean() > 0.8


def test_a_card_that_is_searched_to_the_top_goes_there_after_the_shuffle():
    games = simulation({"decklist": "30 Swamp\n29 Vampiric Tutor\n1 Opt", "question": "Opt by turn 2"}, 100)
    events = [event.what for seed in range(3) for turn in games.sample_game(seed).turns for event in turn.events]
    assert events[events.index("find") :][:3] == ["find", "shuffle", "to top"]


def test_a_hand_that_is_short_of_lands_digs_for_one_first():
    games = developing(*dealt("14 Mountain\n23 Goblin Piker\n23 Oliphaunt"), 4, 5_000)
    assert (games.lands_in_play[:, 3] == 4).mean() > 0.8


def test_five_colours_do_not_lean_on_one_dual_land():
    duals = "Tundra;Underground Sea;Badlands;Taiga;Savannah;Scrubland;Volcanic Island;Bayou;Plateau;Tropical Island"
    decklist = "".join(f"4 {name}\n" for name in duals.split(";")) + "20 Fusion Elemental"
    deck, deal = dealt(decklist)
    [won] = paying(deck, deal, [cast_of(deck, "Fusion Elemental")], Budget(), Sampling(20_000))
    with_hindsight = deckodds.odds(decklist=decklist, question="cast {W}{U}{B}{R}{G} by turn 5").probability
    assert won.mean() == pytest.approx(with_hindsight, abs=0.02)
