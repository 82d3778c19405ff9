"""A network as Python holds it: its first weights, and the inputs of each kind of card, face and effect."""

from typing import Any

import numpy as np

from deckodds.engine.players import network as layout
from deckodds.engine.rules.records import blank
from deckodds.engine.tables.rulebook import Rulebook

_SPREAD_OF_INPUTS, _SIZE_OF_OUTPUTS = 0.1, 0.25
_LEARNED_PARTS = ("is_timed", "foresees", "shared_output", "output_by_horizon", "bias_by_horizon", "after_mulligans")


class Weights:
    """Inputs go by what they mean, so that a network can go on to a deck that is nearly the same."""

    def __init__(self, rulebook: Rulebook, seed: int, taught: "Weights | None" = None) -> None:
        self.network: Any = blank(layout.Network)
        network = self.network
        self._starts: dict[object, int] = dict(taught._starts) if taught else {}
        self._count: int = taught._count if taught else layout.COMMON_INPUTS
        known = self._count if taught else 0
        self._give_out(rulebook)
        rulebook.budget.spend(self._count // 2)
        generator = np.random.default_rng(seed % (1 << 63))
        fresh = generator.standard_normal((self._count - known, layout.UNITS), np.float32)
        network.inputs["weights"][known : self._count] = _SPREAD_OF_INPUTS * fresh
        if taught:
            for part in _LEARNED_PARTS:
                network[part] = taught.network[part]
            network.inputs[:known] = taught.network.inputs[:known]
            network.squared_errors[:known] = taught.network.squared_errors[:known]
        else:
            network.shared_output.weights[:] = np.resize([_SIZE_OF_OUTPUTS, -_SIZE_OF_OUTPUTS], layout.UNITS)

    def _give_out(self, rulebook: Rulebook) -> None:
        network, rows = self.network, rulebook.writer.rows
        names = [(card.name, card.types) for card in (playable.card for playable in rulebook.playables)]
        network.of_kind[: len(names)] = [self._start(("kind", name), layout.INPUTS_A_KIND) for name in names]
        network.of_face[: len(rows["faces"])] = [
            self._start((names[face.kind], index - rows["kinds"][face.kind].entries.start), layout.INPUTS_A_FACE)
            for index, face in enumerate(rows["faces"])
        ]
        sets = {start: cards for cards, start in rulebook.writer.sets.items()}
        network.of_effect[: len(rows["effects"])] = [
            self._start(
                (each.does, each.cards.zone, each.target, each.amount.plus, sets.get(each.cards.among)),
                layout.INPUTS_AN_EFFECT,
            )
            for each in rows["effects"]
        ]

    def _start(self, meaning: object, size: int) -> int:
        """Once the network is full, which takes a deck of nearly a thousand different cards, inputs are shared."""
        if meaning not in self._starts:
            if self._count + size > layout.MOST_INPUTS:
                return layout.COMMON_INPUTS
            self._starts[meaning] = self._count
            self._count += size
        return self._starts[meaning]
