"""What a game is worth to evolution."""

import numpy as np

from core.arrays import Array, Floats
from snake.rules import REFERENCE_SIDE, patience
from snake.settings import SnakeSettings


def fitness(outcomes: Array, side: int, settings: SnakeSettings) -> Floats:
    """Fruit, then promptness, then survival: one value for each OUTCOME record."""
    score = outcomes["score"]
    fruit = score * settings.fruit_reward * (REFERENCE_SIDE**2 - 1) / (side**2 - 1)
    wasted = outcomes["dawdled"] / patience(side, settings.idle_budget)
    promptness = (score - wasted) / np.maximum(score, 1)
    # Survival is the only slope that a fresh population has; the cap stops circling from paying.
    survived = np.minimum(
        outcomes["moves"] * REFERENCE_SIDE / side, settings.survival_cap or np.inf
    )
    total: Floats = (
        fruit + promptness * settings.promptness_reward + survived * settings.survival_reward
    )
    return total
