"""The examples of examples.toml, answered as the calculator would answer them."""

import tomllib
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any, NamedTuple

from deckodds.budget import Budget
from deckodds.engine import finished
from deckodds.language.steps.sentences import describe_steps
from deckodds.model.deck import Card
from deckodds.model.start import NO_MULLIGANS
from deckodds.schema.forms import yes_or_no
from deckodds.schema.links import State, from_pairs, permalink
from deckodds.tools.answer import Answer
from deckodds.web.forms.rows import form_work, parse_form

_NO_FIELDS = ("title", "text", "answers", "questions", "label", "rows", "is_simulated")


class Worked(NamedTuple):
    label: str
    chance: Fraction | None
    """None if it takes a simulation, which waits until the link is opened."""
    link: str


class Example(NamedTuple):
    title: str
    answers: list[Worked]
    text: str


class DrawOrder(NamedTuple):
    """One order of lands and spells, with each draw's cards that fit and cards left."""

    lands: tuple[bool, ...]
    draws: list[tuple[int, int]]
    chance: Fraction


class Lesson(NamedTuple):
    answer: Worked
    works: list[DrawOrder]
    fails: list[DrawOrder]


@cache
def lesson() -> Lesson:
    """Two lands in three cards, from 20 in 60, draw by draw."""
    runs = []
    for lands in product((True, False), repeat=3):
        left, draws, chance = {True: 20, False: 40}, [], Fraction(1)
        for is_land in lands:
            draws.append((left[is_land], sum(left.values())))
            chance *= Fraction(*draws[-1])
            left[is_land] -= 1
        runs.append(DrawOrder(lands, draws, chance))
    works = [run for run in runs if sum(run.lands) >= 2]
    return Lesson(
        _worked({"label": "In three cards", "rows": ["20:2:Land"], "upto": "3"}),
        works,
        [run for run in runs if run not in works],
    )


_STEPS = (
    "taps for G", "taps once for any", "add BBB", "treasure 2", "draw 2", "scry 1", "reorder 3 or shuffle",
    "look 4 take 1 Creature", "search Land to play tapped", "draw 3, put back 2", "discard 2, search any card",
    "discard hand, draw 7", "banish 10, draw 2, once a turn", "pay 2, search Land", "extra land", "each turn, draw 1",
    "Dragon costs 1 less", "tapped unless 2 Land", "draw 3; or cycle 1, search Island",
)  # fmt: skip


def step_examples() -> list[tuple[str, str]]:
    """Written steps, and the same in words."""
    return [(does, describe_steps(Card("", 1, does=does))) for does in _STEPS]


@cache
def gallery() -> dict[str, list[Example]]:
    """By heading."""
    return {
        heading: [Example(each["title"], _answers(each), each["text"]) for each in examples]
        for heading, examples in _examples()["gallery"].items()
    }


@cache
def form_examples() -> list[tuple[Worked, str]]:
    return [(answer, example["text"]) for example in _examples()["form"] for answer in _answers(example)]


@cache
def language_examples() -> list[tuple[Worked, str]]:
    return [
        (_worked(group | {"label": question, "question": question}), meaning)
        for group in _examples()["language"]
        for question, meaning in group["questions"].items()
    ]


def _examples() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("examples.toml").read_text("utf-8"))


def _answers(example: Mapping[str, Any]) -> list[Worked]:
    return [_worked({**example, **answer}) for answer in example["answers"]]


def _worked(example: Mapping[str, Any]) -> Worked:
    fields = {name: text for name, text in example.items() if name not in _NO_FIELDS}
    state = from_pairs([*(("row", row) for row in example["rows"]), ("deck_size", "60"), *fields.items()])
    answer = None if example.get("is_simulated") else _counted(state)
    is_played = answer is None or answer.prepared.deal.plays_cards
    state.fields |= {"effects": yes_or_no(is_played), "keep": state["keep"] or NO_MULLIGANS}
    return Worked(example["label"], answer.chance if answer else None, permalink("/", state) or "/")


def _counted(state: State) -> Answer | None:
    """None if an updated card index has given a card steps that only a simulation plays."""
    budget = Budget()
    return budget.extra(
        lambda: finished(form_work(parse_form(State(state.fields | {"method": "exact"}, state.rows), budget)))
    )
