"""One game of Snake as a record, as frames and as text."""

from collections import deque

import numpy as np

from core.arrays import Array, Json
from neat.network import Networks
from snake.bitboard import blank_rows
from snake.retrace import Story, Thoughts, follow, reconsider
from snake.rules import ENDINGS, LETTERS, MOVES, WON, new_arena
from snake.senses import READINGS, ROOM, WALL
from snake.settings import PlaySettings

_FATES = {
    "playing": "is still playing after",
    "won": "filled the board in",
    "wall": "hit the wall after",
    "body": "ran into itself after",
    "starved": "starved after",
}


class SnakeReplay:
    def __init__(self, settings: PlaySettings, seed: int, moves: Array, networks: Networks) -> None:
        """Moves that come after the end of the game are dropped."""
        self._settings = settings
        self._seed = seed
        self._networks = networks
        tiles = settings.side**2
        self._story = Story(np.zeros((tiles, 2), np.int64), np.zeros(tiles, np.int64))
        arena = new_arena(settings.side, settings.idle_budget)
        self._score, self._ending, made = follow(arena, seed, moves, self._story)
        self._moves = moves[:made]

    def record(self) -> Json:
        return {
            "side": self._settings.side,
            "fruits": self._story.fruits[: self._score + (self._ending != WON)].tolist(),
            "moves": np.frombuffer(LETTERS.encode(), np.uint8)[self._moves].tobytes().decode(),
            "score": self._score,
            "ending": ENDINGS[self._ending],
            "meals": self._story.meals[: self._score].tolist(),
        }

    def thoughts(self, moves: range) -> Thoughts:
        """Unrounded, for those of `moves` that the game has."""
        side = self._settings.side
        wanted = np.array(range(len(self._moves))[moves.start : moves.stop : moves.step], np.int64)
        thoughts = Thoughts(
            wanted=wanted,
            values=np.zeros((len(wanted), self._networks.slots)),
            rooms=blank_rows(side, len(wanted), len(MOVES)),
            routes=np.zeros((len(wanted), side**2, 2), np.int8),
            route_lengths=np.zeros(len(wanted), np.int64),
            ripples=blank_rows(side, side**2 + 1),
        )
        arena = new_arena(side, self._settings.idle_budget)
        reconsider(arena, self._seed, self._moves, self._networks, thoughts)
        return thoughts

    def frames(self, moves: range) -> list[Json]:
        thoughts = self.thoughts(moves)
        # A file's weights can overflow, and JSON has no word for that.
        values = np.nan_to_num(thoughts.values).clip(-1e12, 1e12).round(3).tolist()
        rays = np.rint(1 / thoughts.values[:, WALL:ROOM]).astype(int).tolist()
        rooms = thoughts.rooms[:, :, : self._settings.side].tolist()
        return [
            {
                "move": move,
                "choice": int(self._moves[move]),
                "ratings": values[frame][READINGS : READINGS + len(MOVES)],
                "values": values[frame],
                "rays": rays[frame],
                "rooms": rooms[frame],
                "route": thoughts.routes[frame, : thoughts.route_lengths[frame]].tolist(),
            }
            for frame, move in enumerate(thoughts.wanted.tolist())
        ]

    def caption(self) -> str:
        best, fate = self._settings.side**2 - 1, _FATES[ENDINGS[self._ending]]
        return f"{self._score} of {best} fruit: {fate} {len(self._moves):,} moves"

    def picture(self) -> str:
        record, side = self.record(), self._settings.side
        survived = record["moves"][: -1 if record["ending"] in ("wall", "body") else None]
        head, heading = complex(side // 2, side // 2), 1 + 0j
        body = deque([head], maxlen=record["score"] + 1)
        for letter in survived:
            heading *= {"L": -1j, "A": 1, "R": 1j}[letter]
            body.append(body[-1] + heading)
        marks = {complex(*record["fruits"][-1]): "*", **dict.fromkeys(body, "o"), body[-1]: "@"}
        rows = ((marks.get(complex(x, y), ".") for x in range(side)) for y in range(side))
        return "\n".join(" ".join(row) for row in rows)
