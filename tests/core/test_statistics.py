import numpy as np
import pytest

from core.statistics import summarise


@pytest.mark.parametrize(("games", "t"), [(2, 12.706), (6, 2.571), (10, 2.262), (100, 1.984)])
def test_the_interval_uses_students_t(games, t):
    scores = np.arange(games, dtype=float)
    low, high = summarise(scores, -1e9, 1e9)["ci95"]
    assert (high - low) / 2 == pytest.approx(t * scores.std(ddof=1) / games**0.5, rel=1e-3)
    assert (high + low) / 2 == pytest.approx(scores.mean())


def test_one_game_proves_nothing():
    assert summarise(np.array([40.0]), 0, 99)["ci95"] == [0, 99]
