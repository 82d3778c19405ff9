"""Simulated play as long work: what a keystroke, the request that follows it and an opened link each get."""

import re
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest

from deckodds import limits
from deckodds.engine.best.best_play import BestPlay
from deckodds.engine.progress import Memory
from deckodds.engine.sampling.runner import Runner
from deckodds.web.pages import long_work
from deckodds.web.pages.rows import calculator
from tests.web.reading import JSON, Html

pytestmark = pytest.mark.usefixtures("few_games")

ROWS = "row=22::Forest&row=8::Llanowar+Elves&deck_size=60&effects=yes"
SIMULATED = f"/?{ROWS}&question=cast+%7B3%7D+by+turn+2&method=simulate&v=2"
UNION = f"/union?{ROWS}&hand_a=cast+%7B3%7D+by+turn+2&hand_b=cast+%7B5%7D+by+turn+3&v=2"
DECK = "/deck?decklist=Commander%0A1+Krenko,+Mob+Boss%0A%0ADeck%0A40+Mountain%0A59+Cancel&effects=yes&keep=none&v=2"
BROWSER, LIVE = {"Accept": "text/html"}, {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def _every_report(monkeypatch):
    monkeypatch.setattr(long_work, "_SECONDS_BETWEEN_REPORTS", 0)


def typed(client, path, form):
    """A keystroke, which may not so much as start the simulator."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(Runner, "__init__")
        return Html(client.post(path, data=form, headers=LIVE))


def go_ahead(client, path, form, work="yes"):
    """The reports, the answers that came early, and the page."""
    text = client.post(path, data=form, headers=LIVE | {"X-Long-Work": work}).text
    reports, _, page = text.rpartition("<!-- end of report -->")
    early = dict.fromkeys(re.findall("<template.*?</template>", reports, re.DOTALL))
    return reports, [Html(SimpleNamespace(text=each)) for each in early], Html(SimpleNamespace(text=page))


def shares(reports):
    return [float(share) for share in re.findall(r'<progress value="(.*?)"', reports)]


def fields(page):
    return [(tag, each.get("type"), each["name"]) for tag, each in page.tags if tag != "button" and "name" in each]


@pytest.mark.parametrize("link", [SIMULATED, UNION], ids=["calculator", "union"])
def test_a_keystroke_gets_the_form_and_the_next_request_the_answer(client, monkeypatch, link):
    monkeypatch.setattr(BestPlay, "is_out_of_reach", True)
    path, reply, plain = link.partition("?")[0], client.get(link, headers=JSON).json, Html(client.get(link))
    waiting = typed(client, path, plain.form)
    assert waiting.texts["result"] == "Working…"
    assert "progress" in waiting.texts
    assert parse_qs(urlsplit(waiting.links()[-1]).query) == parse_qs(urlsplit(reply["permalink"]).query)
    _, _, whole = go_ahead(client, path, waiting.form)
    assert whole.texts["result"] in reply["sentence"]
    assert "simulated" in whole.texts["answer"]
    assert (fields(waiting), waiting.texts["inputs"]) == (fields(whole), whole.texts["inputs"])
    assert whole.texts["details"] == plain.texts["details"]


def test_the_player_learns_and_then_the_answer_comes_before_the_details(client):
    form = Html(client.get(SIMULATED)).form | {"seed": "2101"}
    reports, [early], whole = go_ahead(client, "/", form)
    assert (early.texts["result"], early.texts["assumptions"]) == (whole.texts["result"], whole.texts["assumptions"])
    assert reports.index("Learning to play") < reports.index("<template") < reports.index("Drawing the charts")


def test_a_link_gives_one_figure_even_where_the_budget_ends_the_games(client, monkeypatch):
    monkeypatch.setattr(limits, "LEARNING_STEPS", 600_000 - limits.WORK_STEPS)
    link = SIMULATED.replace("&v=2", "&trials=10000000&seed=2102&v=2")
    streamed = client.get(link, headers=BROWSER)
    assert streamed.text.index("Learning to play") < streamed.text.index('id="tool"')
    reply = client.get(link, headers=JSON).json
    assert reply["trials"] < 10_000_000
    assert Html(streamed).texts["sentence"] == reply["sentence"]
    assert "Working…" not in streamed.text


def test_best_play_answers_a_keystroke_or_else_gets_its_full_try_later(client, monkeypatch):
    form = Html(client.get(SIMULATED.replace("&method=simulate", ""))).form
    assert typed(client, "/", form).texts["result"] == "55.17%"
    monkeypatch.setattr(calculator, "_STEPS_WHILE_TYPING", 5_000)
    assert typed(client, "/", form).texts["result"] == "Working…"
    assert go_ahead(client, "/", form)[2].texts["result"] == "55.17%"


def test_a_refusal_that_comes_of_the_games_is_shown_at_its_field(client):
    question = "cast {3} by turn 2 given 7 Llanowar Elves in the opening hand"
    form = Html(client.get(SIMULATED)).form | {"question": question, "trials": "100"}
    page = go_ahead(client, "/", form)[2]
    assert "No simulated game met" in page.texts["error"]
    assert (page.invalid(), page.form["question"]) == (["question"], question)


def test_the_report_waits_for_its_plan_then_for_what_to_change_and_later_only_for_a_hand(client):
    plain = Html(client.get(DECK))
    Memory.forget_everything()
    waiting = Html(client.post("/deck", data=plain.form, headers=LIVE))
    assert (waiting.texts["result"], "progress" in waiting.texts) == ("Working…", True)
    reports, answers, whole = go_ahead(client, "/deck", waiting.form)
    assert len(set(shares(reports))) > 10
    assert answers[0].texts["result"] == plain.texts["result"]
    assert whole.texts["details"] == plain.texts["details"]
    assert "Trying swaps" in whole.texts["advice"]

    reports, _, advised = go_ahead(client, "/deck", whole.form, "last")
    assert shares(reports) == sorted(shares(reports)) != []
    assert "progress" not in advised.texts
    assert "Karsten" in advised.texts["advice"]

    dealt = Html(client.post("/deck", data=advised.form | {"action": "deal"}, headers=LIVE))
    assert dealt.texts["answer"] == plain.texts["answer"]
    assert "Playing this hand" in dealt.texts["dealt"]
    assert "verdict" in go_ahead(client, "/deck", dealt.form)[2].texts


def test_a_keystroke_on_the_report_trains_no_player(client):
    assert typed(client, "/deck", {"decklist": "21 Island\n39 Cancel"}).texts["result"] == "Working…"


def test_a_report_s_link_streams_its_headline_with_its_progress(client):
    streamed = client.get("/deck?decklist=23+Island%0A37+Cancel&v=2", headers=BROWSER)
    arriving, page = streamed.text.partition('id="tool"')[0], Html(streamed)
    assert arriving.index("Learning to play") < arriving.index(f": <strong>{page.texts['result']}</strong> by turn")
    assert "Playing toward each cost" in arriving
    assert "simulated" in page.texts["answer"]
