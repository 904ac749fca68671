"""Replays, frames and scores for the page. Games are played again on demand, never stored."""

import json
import math
import time
from collections.abc import Callable
from typing import NamedTuple

from core.arrays import Json
from core.contracts import Encoded, Game, Player, Replay
from core.errors import BadInput
from core.randomness import unseen_games
from core.workers import Interrupted, Workers
from lab.genome_file import GenomeFile
from lab.library import Library
from lab.store import Store
from web.memo import Memo
from web.messages import MAX_MOVES, Frames, Hand, Scene, Subject
from web.wire import Written

FRAMES_AT_ONCE = 64
WALL_MOVES = 50_000  # each, so that a wall of long games stays quick to play and to send


class Cast(NamedTuple):
    key: str  # equal for two subjects that play alike
    game: Game
    player: Player
    evaluation: Json  # empty unless it was measured when the genome was crowned


class Repertoire:
    """What was played lately, shared by all viewers."""

    def __init__(self) -> None:
        self.casts: Memo[Cast] = Memo(64)
        self.replays: Memo[Replay] = Memo(64)
        self.openings: Memo[Written] = Memo(64)
        self.frames: Memo[Written] = Memo(256)
        self.scores: Memo[Json] = Memo(256)
        self.walls: Memo[Written] = Memo(8)


class Theatre:
    """Answers one request. `vet` may refuse a player; `patience` bounds the work, in seconds."""

    def __init__(
        self, store: Store, played: Repertoire, vet: Callable[[Player], None], patience: int | None
    ) -> None:
        self._store, self._played, self._vet = store, played, vet
        self._deadline = time.thread_time() + (patience or math.inf)

    def replay(self, scene: Scene) -> Written:
        cast = self._cast(scene)

        def write() -> Written:
            record, player = self._replay(cast, scene).record(), cast.player
            settings = player.encoded().player
            return Written({"record": record, "diagram": player.diagram(), "settings": settings})

        return self._played.openings.get((cast.key, scene.deal), write)

    def frames(self, request: Frames) -> Written:
        cast = self._cast(request)
        moves = range(request.start, request.start + FRAMES_AT_ONCE * request.step, request.step)
        return self._played.frames.get(
            (cast.key, request.deal, moves),
            lambda: Written({"frames": self._replay(cast, request).frames(moves)}),
        )

    def hand(self, request: Hand) -> Written:
        game = self._cast(request).player.retrace(_game_seed(request), request.moves)
        return Written({"record": game.record()})

    def population(self, scene: Scene) -> Written:
        if scene.run is None or scene.generation is None:
            raise BadInput("a population belongs to a run; name one, and a generation")
        run_id, generation = scene.run, scene.generation

        def play() -> Written:
            game, members = self._store.run(run_id).recipe.game, []
            for member in self._store.sample(run_id, generation):
                player = GenomeFile(game, Encoded(*member.pop("encoded"))).player(scene.settings)
                self._vet(player)
                if self._is_overdue():
                    raise _too_long()
                replay = player.replay(_game_seed(scene), WALL_MOVES)
                members.append({**member, "record": replay.record()})
            return Written({"members": members})

        return self._played.walls.get((_key(scene), scene.deal), play)

    def score(self, subject: Subject) -> Json:
        """Its evaluation, with the game's own measure of it as `score`."""
        cast = self._cast(subject)
        evaluation = self._evaluation(cast)
        return {**evaluation, "score": cast.game.measure.read(evaluation)._asdict()}

    def evaluation(self, subject: Subject) -> Json:
        return self._evaluation(self._cast(subject))

    def _evaluation(self, cast: Cast) -> Json:
        """Measured by this program: when a run's champion was crowned, or else now."""

        def measure() -> Json:
            games = unseen_games(0, cast.player.affordable_games())
            try:
                with Workers(1, self._is_overdue) as workers:
                    return {**cast.player.evaluate(games, workers), "seed": 0}
            except Interrupted:
                raise _too_long() from None

        return cast.evaluation or self._played.scores.get(cast.key, measure)

    def _cast(self, subject: Subject) -> Cast:
        def prepare() -> Cast:
            if subject.run is not None:
                champion = self._store.champion(subject.run, subject.generation)
                game = self._store.run(subject.run).recipe.game
                file, measured = GenomeFile(game, champion.encoded), champion.evaluation
            elif subject.genome is not None:
                file, measured = Library(self._store).open(subject.genome), {}
            else:
                raise BadInput("name a run or a genome")
            player = file.player(subject.settings)
            key = GenomeFile(file.game, player.encoded()).digest()
            return Cast(key, file.game, player, measured if key == file.digest() else {})

        is_latest = subject.run is not None and subject.generation is None  # which keeps changing
        cast = prepare() if is_latest else self._played.casts.get(_key(subject), prepare)
        self._vet(cast.player)
        return cast

    def _replay(self, cast: Cast, scene: Scene) -> Replay:
        return self._played.replays.get(
            (cast.key, scene.deal), lambda: cast.player.replay(_game_seed(scene), MAX_MOVES)
        )

    def _is_overdue(self) -> bool:
        return time.thread_time() > self._deadline


def _too_long() -> BadInput:
    return BadInput("those games take longer than this server allows; try a smaller board")


def _game_seed(scene: Scene) -> int:
    """Deal N is game N of `evaluate` and `replay`."""
    return int(unseen_games(0, 1)[0]) + scene.deal - 1


def _key(subject: Subject) -> str:
    named = [subject.run, subject.generation, subject.genome, subject.settings]
    return json.dumps(named, sort_keys=True)
