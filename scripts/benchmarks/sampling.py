"""Repeats measurements, since one alone is noisy."""

import statistics
from collections.abc import Callable


def medians(rounds: int, measures: dict[str, Callable[[], float]]) -> dict[str, float]:
    """Takes the measures in turn, so that a busy moment falls on all of them alike."""
    samples: dict[str, list[float]] = {name: [] for name in measures}
    for _ in range(rounds):
        for name, measure in measures.items():
            samples[name].append(measure())
    return {name: statistics.median(values) for name, values in samples.items()}
