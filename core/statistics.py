"""How sure a mean is."""

import math

from core.arrays import Floats, Json

_Z = 1.959964
_T_FOR_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571}


def _student_t(freedom: int) -> float:
    """The 97.5% point of Student's t: a table where the series is off by more than 0.1%."""
    first = (_Z**3 + _Z) / 4
    second = (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    third = (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384
    return _T_FOR_FEW.get(freedom, _Z + first / freedom + second / freedom**2 + third / freedom**3)


def summarise(scores: Floats, lowest: float, highest: float) -> Json:
    """The mean and its 95% interval, kept within the scores that are possible."""
    games = len(scores)
    mean = float(scores.mean())
    margin = math.inf
    if games > 1:
        margin = _student_t(games - 1) * float(scores.std(ddof=1)) / math.sqrt(games)
    interval = [max(mean - margin, lowest), min(mean + margin, highest)]
    return {"games": games, "mean": mean, "ci95": interval, "best_possible": highest}
