import json
import re
import subprocess
import sys
import urllib.request
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from deckodds.cli import inputs, main
from deckodds.engine.progress import Memory

pytestmark = pytest.mark.usefixtures("few_games")

LIST = "4 Counterspell\n32 Shock\n12 Island\n12 Mountian\n"


def run(*arguments, **options):
    return CliRunner().invoke(main, arguments, **options)


def test_options_override_a_request_from_standard_input():
    request = {"deck": [{"have": 4, "card": "Ace"}], "deck_size": 60, "question": "2 Ace", "draw": 2}
    result = run("odds", "--request", "-", "--deck-size", "52", "--json", input=json.dumps(request))
    assert json.loads(result.output)["fraction"] == "1/221"


def test_a_question_about_a_decklist():
    assert run("odds", "--decklist", "-", "Counterspell", "--keep", "best", input=LIST).output.startswith("78.35%")


def test_a_deck_report():
    text = run("deck", "-", "--no-effects", input=LIST.encode("utf-16")).output
    assert "Unknown: Mountian. Mountain?" in text
    assert "Counterspell {U}{U}" in text
    assert json.loads(run("deck", "-", "--no-effects", "--json", input=LIST).output)["deck_size"] == 60


@pytest.mark.parametrize(
    ("arguments", "doing"),
    [
        (["odds", "--decklist", "-", "cast {3} by turn 2", "--method", "simulate"], "Played 100 games"),
        (["deck", "-"], "Playing toward each cost"),
        (["deck", "-", "--json"], "Playing toward each cost"),
    ],
)
def test_progress_is_shown_on_a_terminal_and_nowhere_else(monkeypatch, arguments, doing):
    stones = "22 Island\n8 Mind Stone\n30 Cancel"
    piped = run(*arguments, input=stones)
    Memory.forget_everything()
    monkeypatch.setattr(inputs, "sys", SimpleNamespace(stderr=SimpleNamespace(isatty=lambda: True)))
    watched = run(*arguments, input=stones)
    assert (piped.exit_code, piped.stderr, piped.stdout) == (0, "", watched.stdout)
    assert doing in watched.stderr
    assert watched.stderr.endswith(" \r")


def test_output_is_utf_8_whatever_the_code_page():
    result = CliRunner(charset="cp1252").invoke(main, ["odds", "-c", "9 稲妻", "稲妻"])
    assert "at least 1 稲妻".encode() in result.stdout_bytes


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["odds", "-c", "9 Ace", "Acee"], "Did you mean “Ace”?"),
        (["odds", "-c", "Ace", "Ace"], "is not a row"),
        (["odds", "-c", "9 Ace"], "“question”: This is missing"),
        (["deck", "nowhere.txt"], "No such file"),
    ],
)
def test_bad_input_gets_a_message_and_no_traceback(arguments, message):
    result = run(*arguments)
    assert isinstance(result.exception, SystemExit)
    assert message in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
def test_serve_answers_from_any_folder_and_stops_cleanly(tmp_path):
    command = [sys.executable, "-c", "from deckodds.cli import main; main()", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline()).group()
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                f"{address}union", timeout=30
            ) as page:
                assert b"22.43%" in page.read()
        finally:
            server.terminate()
    assert server.returncode == 0


def test_options_override_a_request_file_field_by_field():
    deck = {"deck": [{"have": 4, "card": "Ace"}], "deck_size": 60, "question": "Ace"}
    from_file = deck | {"draw": 9, "mulligan": {"keep": "best", "down_to": 6}}
    options = ["odds", "--request", "-", "--turn", "1", "--down-to", "5", "--json"]
    reply = json.loads(CliRunner().invoke(main, options, input=json.dumps(from_file)).output)
    assert reply["fraction"] == "726759888990058/927629594502183"


def test_steps_and_ranges_as_options():
    deck = ["-c", "3 Starter", "-c", "3 Cycler", "--deck-size", "40", "--game", "yugioh", "--does", "cycler=draw 1"]
    assert CliRunner().invoke(main, ["odds", *deck, "Starter"]).output.startswith("36.16%")
    best = CliRunner().invoke(main, ["odds", *deck, "--range", "Starter=0-4", "--range", "Cycler=0-4", "Starter"])
    assert "4 Starter, 2 Cycler, the best of all 3 decks" in best.output


BOLTS = "2 lightning bolt (M11) 149\n34 Cancel\n12 Island\n12 Mountain"
CAST_A_BOLT = ("--goal", "cast Lightning Bolt")


def test_a_report_is_short_unless_it_is_asked_for_in_full():
    short, full = (run("deck", "-", *CAST_A_BOLT, *more, input=BOLTS).stdout for more in ([], ["--full"]))
    assert "Casting Lightning Bolt" in short
    assert len(short.splitlines()) < 50
    for part in ("One of the games", "What the cards do", "Paying on curve"):
        assert (part in short, part in full) == (False, True)


def test_a_hand_is_judged_for_the_goal():
    hand = "; ".join(["Lightning Bolt", *["Mountain", "Cancel"] * 3])
    text = run("deck", "-", *CAST_A_BOLT, "--hand", hand, input=BOLTS).stdout
    assert "Keep or mulligan?\n  Keep. This hand gets there on turn 1.00" in text


def test_advice_begins_as_the_report_ends_and_prints_the_players_own_list():
    reply = json.loads(run("advice", "-", *CAST_A_BOLT, "--json", input=BOLTS).stdout)
    for command in ("deck", "advice"):
        assert reply["first_line"] in run(command, "-", *CAST_A_BOLT, input=BOLTS).stdout
    assert run("advice", "-", *CAST_A_BOLT, "--list", input=BOLTS).stdout.startswith("4 lightning bolt (M11) 149\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["deck", "-", "--goal", "cast Cancle"], "Did you mean “Cancel”?"),
        (["deck", "-", *CAST_A_BOLT, "--hand", "Island"], "7"),
        (["advice", "-", "--card", "Lava Spkie"], "Did you mean “Lava Spike”?"),
    ],
)
def test_a_bad_goal_hand_or_candidate_gets_a_message(arguments, message):
    result = run(*arguments, input=BOLTS)
    assert isinstance(result.exception, SystemExit)
    assert message in result.stderr
