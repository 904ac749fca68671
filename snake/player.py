"""A Snake genome, ready to be scored and watched."""

import numpy as np

from core.arrays import Array, Ints, Json
from core.contracts import Encoded
from core.errors import BadInput, quote
from core.statistics import summarise
from core.workers import Workers
from neat import codec
from neat.diagram import diagram
from neat.network import Networks, build
from snake.inputs import wiring
from snake.play import moves_played, play
from snake.replay import SnakeReplay
from snake.rules import ENDINGS, LETTERS, MOVES, PLAYING, REFERENCE_SIDE, WON
from snake.senses import READINGS
from snake.settings import PlaySettings


def read_network(encoded: Encoded) -> codec.Labelled:
    if encoded.kind != codec.KIND:
        raise BadInput(f"kind: {quote(encoded.kind)} cannot play Snake; use {codec.KIND}")
    network = codec.decode(encoded.genome)
    if network.outputs != MOVES:
        raise BadInput(
            f"genome.outputs: {quote(network.outputs)} is not allowed; use {quote(MOVES)}"
        )
    wiring(network.inputs)
    return network


class SnakePlayer:
    def __init__(self, encoded: Encoded) -> None:
        self._settings = PlaySettings.parse(encoded.player)
        self._network = read_network(encoded)
        self._wiring = wiring(self._network.inputs)

    def _networks(self) -> Networks:
        return build([self._network.genome], self._wiring, READINGS, len(MOVES))

    def evaluate(self, seeds: Ints, workers: Workers) -> Json:
        side, idle_budget = self._settings.side, self._settings.idle_budget
        return report(play(self._networks(), side, idle_budget, seeds, workers)[0], side)

    def affordable_games(self) -> int:
        # A game's length grows with the fourth power of the side, or nearly.
        return min(max(round(500 * (REFERENCE_SIDE / self._settings.side) ** 4), 10), 500)

    def replay(self, seed: int, limit: int | None = None) -> SnakeReplay:
        settings, networks = self._settings, self._networks()
        moves = moves_played(networks, settings.side, settings.idle_budget, seed, limit)
        return SnakeReplay(settings, seed, moves, networks)

    def retrace(self, seed: int, moves: str) -> SnakeReplay:
        if not set(moves) <= set(LETTERS):
            raise BadInput(f"moves: {quote(moves)} is not allowed; use the letters L, A and R")
        codes = np.array([*map(LETTERS.index, moves)], np.uint8)
        return SnakeReplay(self._settings, seed, codes, self._networks())

    def encoded(self) -> Encoded:
        return Encoded(codec.KIND, self._settings.model_dump(), codec.encode(*self._network))

    def diagram(self) -> Json:
        return diagram(self._network, self._wiring, READINGS)


def report(outcomes: Array, side: int) -> Json:
    """What a player's OUTCOME records add up to."""
    won = outcomes["ending"] == WON
    moves, fruit = int(outcomes["moves"].sum()), int(outcomes["score"].sum())
    endings = np.bincount(outcomes["ending"], minlength=len(ENDINGS)).tolist()
    return {
        **summarise(outcomes["score"].astype(np.float64), 0, side**2 - 1),
        "unit": "fruit",
        "side": side,
        "win_rate": float(won.mean()),
        "moves": moves,
        "moves_per_win": float(outcomes["moves"][won].mean()) if won.any() else None,
        "moves_per_fruit": moves / fruit if fruit else None,
        "endings": {name: endings[code] for code, name in enumerate(ENDINGS) if code != PLAYING},
    }
