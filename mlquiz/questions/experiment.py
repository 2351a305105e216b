"""The recorded evidence for a key, prepared for display."""

from dataclasses import dataclass

from mlquiz.content.plot import Plot


@dataclass(frozen=True)
class Measurement:
    """The result of one verification case."""

    label: str  # "This statement", "Its twin", "As shown", "Fixed", an option's text.
    holds: bool  # The value of the claim.
    values: tuple[tuple[str, str], ...]  # Names and values as plain text, inputs first.
    plot: Plot | None = None


@dataclass(frozen=True)
class Experiment:
    code: str  # Python: the required setup statements, then the check.
    claim: str  # A Python expression.
    sides: tuple[Measurement, ...]  # The case of the displayed variant is first.
    seeds: int  # The number of seeds or draws that passed; 1 if the code is deterministic.
