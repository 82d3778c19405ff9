"""The manual's examples are run, and its tables held to the code."""

import doctest
import json
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import deckodds
from deckodds import limits
from deckodds.cli import main
from deckodds.language.figures import percent
from deckodds.schema.links import COLUMNS
from deckodds.tools.calculator.odds import OddsRequest
from deckodds.web.hosting.settings import PREFIX, Settings
from tests.web.test_cases import CASES

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
MANUAL = "\n".join(PAGES.values())


def page(name):
    return PAGES[ROOT / "docs" / f"{name}.md"]


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block[2:30])
def test_a_command_prints_what_is_shown(client, block):
    command, _, shown = block.partition("\n")
    _, program, *arguments = shlex.split(command)
    if program == "curl":
        assert client.post(arguments[0].removeprefix("localhost:8000"), data=arguments[2]).json == json.loads(shown)
    else:
        assert CliRunner().invoke(main, arguments).output.split() == shown.split()


def test_the_python_examples():
    text = "\n".join([*blocks("pycon"), deckodds.odds.__doc__])
    examples = doctest.DocTestParser().get_doctest(text, {"odds": deckodds.odds}, "manual", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted > 3
    assert results.failed == 0


def test_the_table_of_questions():
    decklist = "14 Swamp\n10 Forest\n4 Duress\n4 Llanowar Elves\n4 Hypnotic Specter"
    rows = dict(re.findall(r"^\| `(.+?)` \| ([0-9.]+%) \|", page("questions"), re.MULTILINE))
    assert len(rows) > 10
    assert rows == {
        text: percent(deckodds.odds(decklist=decklist, deck_size=60, question=text).probability) for text in rows
    }


def test_each_published_figure_is_a_tested_case():
    counted = {
        percent(deckodds.odds(**case["request"]).fraction)
        for case in CASES
        if "about" in case and case["path"] == "/api/v1/odds" and "fraction" in case["expect"]
    }
    assert set() < set(re.findall(r"([0-9.]+%) \|$", page("maths"), re.MULTILINE)) <= counted


def test_every_limit_is_listed_with_its_value():
    listed = dict(re.findall(r"^\| `([A-Z_]+)` \| ([0-9,]+) \|", page("api"), re.MULTILINE))
    assert listed == {name: f"{value:,}" for name, value in vars(limits).items() if name.isupper()}


def test_every_setting_is_listed_with_its_default():
    listed = dict(re.findall(rf"^\| `{PREFIX}(\w+)` \| `?(.*?)`? ?\|", page("self-hosting"), re.MULTILINE))
    del listed["DATA_DIR"]
    assert listed == {name.upper(): str(value).lower() for name, value in Settings()}


def test_every_route_request_field_and_link_column_is_listed(app):
    names = [*(f" {path}" for path in app.api_doc["paths"] if "/v1/" in path), *OddsRequest.model_fields]
    assert [name for name in [*names, ":".join(COLUMNS)] if f"{name}`" not in page("api")] == []


def test_links_between_pages_lead_somewhere():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", text):
            linked = (path.parent / target).resolve()
            assert linked.is_file()
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in PAGES[linked].lower()
