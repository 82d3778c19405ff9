"""What /sligh, /union and /opening-hand say."""

import pytest

from deckodds.language.assumptions import SMOOTHER_TITLES
from tests.web.reading import Html

pytestmark = pytest.mark.usefixtures("few_games")

CURVE = "/sligh?drop1=11&drop2=7&drop3=4&drop4=2&x_spells=2&v=1"


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ("within=my_x", "at most 2 X spells has 27 lands, 2 X spells and the curve 8-12-8-3"),
        ("within=any", "any number of X spells has 30 lands, 27 X spells and the curve 3-0-0-0"),
        ("within=any&goal=curve_out&turn=5", "costs up to 5 and any number of X spells has 30 lands"),
        ("goal=curve_out&turn=5", "No deck within the classic ranges can do that by turn 5"),
        ("within=own&turn=2&max_cost=1&range2=9", "-9, counting from one-drops up"),
        ("deck_size=99", "scaled to 99 cards, has 46 lands"),
        ("", "lands fill the rest of the deck"),
        ("deck_size=300&turn=2", "There is no search. It goes up to turn 6 and 250 cards."),
    ],
)
def test_the_winner_is_named_with_what_was_searched(client, fields, said):
    assert said in Html(client.get(f"{CURVE}&{fields}")).texts["best"]


def test_the_optimisers_link_repeats_its_search(client):
    reply = client.post("/api/v1/sligh/best", json={"turn": 3, "max_cost": 3}).json
    curve = "-".join(map(str, reply["drops"]))
    assert f"has {reply['lands']} lands and the curve {curve}" in Html(client.get(reply["permalink"])).texts["best"]


def test_one_name_has_one_figure_in_a_union_of_three(client):
    link = "/union?row=4::Ace&row=4::King&row=4::Queen&deck_size=52&hand_a=Ace&hand_b=King&hand_c=Queen&v=1"
    texts = Html(client.get(link)).texts
    assert "less A and B 24,846,984 18.57%" in texts["details"]
    assert "A, B, not C: 11.68%" in texts["chart-overlap"]
    assert "A and B:" not in texts["chart-overlap"]


@pytest.mark.parametrize("model", SMOOTHER_TITLES)
def test_a_model_has_one_name(client, model):
    texts = Html(client.get(f"/opening-hand?model={model}&trials=100&v=1")).texts
    for part in ("model", "answer", "chart-exact", f"simulated-{model}"):
        assert SMOOTHER_TITLES[model] in texts[part], part
    assert "one row in twenty should miss its margin" in texts["details"]
