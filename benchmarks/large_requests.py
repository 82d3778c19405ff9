"""Seeded requests that are valid as a rule, and large in a few ways at once, for any route that the API describes."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

from deckodds import limits

Schema = dict[str, Any]

_DECKLISTS = [path.read_text("utf-8") for path in sorted((Path(__file__).parent / "decks").glob("*.txt"))]
_COLOURS = ["W", "U", "B", "R", "G", "WU", "UB", "BR", "RG", "WG", "WB", "UR", "WUB", "BRG", "WUBRG", "C", ""]
_SYMBOLS = ["1", "3", "W", "U", "B", "R", "G", "W/U", "B/R", "U/G", "W/B", "2/W", "2/U", "2/B", "2/G", "S"]
_STEPS = ["draw 2", "scry 3, draw 1", "look 7 take 2", "search Land to play", "taps for any", "draw 60", "reorder 9"]


class LargeRequests:
    def __init__(self, seed: int, schemas: dict[str, Schema]) -> None:
        self._random = rng = random.Random(seed)
        self._schemas = schemas
        self._size = rng.choice([60, 60, 100, 250, 1_000, limits.CARDS])
        padding = "x" * rng.choice([1, 1, 1, 150])
        self._names = [f"C{row}{padding}" for row in range(min(self._size, rng.choice([1, 2, 4, 12, 40, 200, 999])))]
        self._makers: dict[str, Callable[[], Any]] = {
            "deck": self._rows,
            "deck_size": lambda: self._size,
            "decklist": self._decklist,
            "question": self._question,
            "hands": lambda: [self._question() for _ in range(rng.randint(2, 3))],
            "mulligan": self._mulligan,
            "cost": self._cost,
            "draw": lambda: self._some_of(self._size),
            "lands": lambda: self._some_of(self._size),
            "turn": lambda: self._some_of(min(self._size - 10, rng.choice([6, 12, 30, self._size]))),
            "spread": self._cards,
            "vary": self._axis,
            "against": self._axis,
            "ranges": lambda: {name: [0, self._some_of(self._size)] for name in self._names[: rng.randint(2, 6)]},
        }

    def body(self, schema: Schema) -> dict[str, Any]:
        """The schema's example, with its deck and question made large, and a few other fields too."""
        schema = self._resolved(schema)
        fields, body = schema["properties"], dict(schema.get("examples", [{}])[0])
        changed = {"deck", "deck_size", "question", "hands", "vary", "ranges", *schema.get("required", ())}
        changed |= {name for name in ("turn", "draw", "mulligan") if self._random.random() < 0.4}
        changed |= set(self._random.sample(sorted(fields), min(len(fields), self._random.randint(0, 3))))
        if "deck" in fields:
            changed.discard("decklist")
        body |= {name: self._value(name, fields[name]) for name in sorted(changed & set(fields))}
        if "draw" in body:
            body.pop("turn", None)
        return {name: value for name, value in body.items() if value is not None}

    def form(self, fields: dict[str, str]) -> dict[str, str]:
        """A page's own form, with large numbers or a large list in some fields."""
        rng = self._random
        numbers = [name for name, text in fields.items() if not text or text.isdigit()]
        chosen = rng.sample(numbers, min(2, len(numbers)))
        changes = {name: str(self._some_of(rng.choice([8, 60, self._size]))) for name in chosen}
        changes |= {name: str(self._makers[name]()) for name in ("deck_size", "decklist") if name in fields}
        return fields | changes

    def rpc_query(self) -> str:
        rows = [[row["have"], self._some_of(row["have"])] for row in self._rows()[:300]]
        return f"action=Calculate&arg0={rows}&arg1={self._some_of(sum(have for have, _ in rows))}".replace(" ", "")

    def _resolved(self, schema: Schema) -> Schema:
        schema = schema.get("anyOf", [schema])[0]
        return self._schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    def _value(self, name: str, schema: Schema) -> Any:
        """None where nothing sensible is known."""
        rng, schema = self._random, self._resolved(schema)
        kind = schema.get("type")
        if "enum" in schema:
            return rng.choice(schema["enum"])
        if kind in ("integer", "number"):
            most = int(schema.get("maximum", 99))
            return min(most, self._makers[name]()) if name in self._makers else self._some_of(most)
        if name in self._makers:
            return self._makers[name]()
        if kind == "array" and "items" in schema:
            count = max(schema.get("minItems", 0), self._some_of(schema.get("maxItems", 3)))
            items = [self._value(name.removesuffix("s"), schema["items"]) for _ in range(count)]
            return None if None in items else items
        return rng.random() < 0.5 if kind == "boolean" else None

    def _some_of(self, most: int) -> int:
        return max(1, self._random.choice([1, 3, most // 8, most // 4, most // 2, most // 2, most]) % (most + 1))

    def _cost(self) -> str:
        return "".join(f"{{{symbol}}}" for symbol in self._random.choices(_SYMBOLS, k=self._some_of(14)))

    def _rows(self) -> list[dict[str, Any]]:
        rng = self._random
        have = max(1, self._size // len(self._names) // rng.choice([1, 2, 4, 15]))
        with_steps, mid_game = rng.random() < 0.15, rng.random() < 0.08
        rows: list[dict[str, Any]] = []
        for index, name in enumerate(self._names):
            row: dict[str, Any] = {"card": name, "have": have, "types": [f"T{index % 3}", f"T{rng.randrange(3)}"]}
            if index % 2 == 0:
                row |= {"produces": rng.choice(_COLOURS), "tapped": rng.random() < 0.3}
                row["types"] += ["Land", "Basic"]
            else:
                row["cost"] = self._cost()
                if with_steps:
                    row["does"] = rng.choice(_STEPS)
            rows.append(row | {"drawn": self._some_of(have) // 2} if mid_game else row)
        return rows

    def _decklist(self) -> str:
        rng = self._random
        lines = [line for text in _DECKLISTS for line in text.splitlines() if line[:1].isdigit()]
        real = [f"{rng.choice([1, 1, 4, 10])} {line.partition(' ')[2]}" for line in rng.sample(lines, 150)]
        unknown = [f"1 {name}" for name in self._names]
        return rng.choice([*_DECKLISTS, "\n".join(real[:20]), "\n".join(real), "\n".join(real[:30] + unknown)])

    def _axis(self) -> str:
        return self._random.choice(["turn", "deck_size", f"card:{self._names[0]}"])

    def _mulligan(self) -> dict[str, Any]:
        keep = self._random.choice(["best", "karsten", "2 to 5 Land", self._count()])
        return {"keep": keep} if keep == "karsten" else {"keep": keep, "down_to": self._random.randint(0, 6)}

    def _cards(self) -> str:
        rng = self._random
        some = " or ".join(rng.sample(self._names, min(len(self._names), 3)))
        return rng.choice([*rng.choices(self._names, k=4), "Land", "T0", f"[{some}]", "[mv<=3]", "[produces:W]"])

    def _count(self) -> str:
        many = self._some_of(max(2, self._size // len(self._names) // 4))
        return f"{self._random.choice(['', f'{many} ', f'{many} ', '2 different '])}{self._cards()}"

    def _part(self, timed: bool) -> str:
        rng = self._random
        times = [f" in {self._some_of(self._size)} cards", f" by turn {rng.randint(1, 12)}", " in library"]
        return f"({self._count()}{rng.choice(times) if timed else ''})"

    def _question(self) -> str:
        rng = self._random
        timed, count = rng.random() < 0.4, rng.choice([1, 2, 2, 3, 6, 20, 400])

        def joined(joiner: str, part: Callable[[], str], times: int = count) -> str:
            parts = [part() for _ in range(times)]
            while len(joiner.join(parts)) > limits.QUESTION_LENGTH - 100:
                del parts[len(parts) * 3 // 4 :]
            return joiner.join(parts)

        def nested() -> str:
            opening = rng.choice(["no of (", f"exactly 1 of ({self._names[-1][:9]}, ", "not (", "1 to 2 of (T0, T0, "])
            depth = rng.choice([6, 9, 10, 18, limits.NESTING - 3])
            return opening * depth + self._part(timed) + rng.choice([")", ") by turn 3"]) * depth

        shapes: list[Callable[[], str]] = [
            lambda: joined(rng.choice([" and ", " or ", " + "]), lambda: self._part(timed)),
            lambda: joined(" or ", lambda: joined(" + ", lambda: self._part(timed), 3)),
            lambda: f"exactly {self._some_of(count)} of ({joined(', ', lambda: self._part(timed))})",
            lambda: joined(" and ", lambda: f"cast {self._cost()}"),
            lambda: joined(" or ", lambda: f"cast {self._names[1 % len(self._names)]}"),
            lambda: f"[{joined(' or ', lambda: rng.choice(['mv=1', 'produces:W', 'tapped']), 990)}]",
            lambda: f"exactly {self._some_of(self._size // 4)} {self._cards()} given {self._part(timed)}",
            nested,
        ]
        return rng.choice(shapes)()
