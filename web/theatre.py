"""Replays, frames and scores for the page. Games are played again on demand, never stored."""

import json
from typing import NamedTuple

from core.arrays import Json
from core.contracts import Encoded, Player, Replay
from core.errors import BadInput, NotFound, quote
from core.randomness import unseen_games
from core.workers import Workers
from lab import genome_file
from lab.catalog import bundled_champions
from lab.genome_file import GenomeFile
from lab.store import Store
from web.memo import Memo
from web.messages import MAX_MOVES, Frames, Hand, Scene, Subject

FRAMES_AT_ONCE = 64
WALL_MOVES = 50_000  # each, so that a wall of long games stays quick to play and to send


class Cast(NamedTuple):
    key: str  # equal for two subjects that play alike
    file: GenomeFile
    player: Player


class Theatre:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._casts: Memo[Cast] = Memo(64)
        self._replays: Memo[Replay] = Memo(64)
        self._scores: Memo[Json] = Memo(256)
        self._walls: Memo[Json] = Memo(8)

    def file(self, subject: Subject) -> GenomeFile:
        if subject.run is not None:
            champion = self._store.champion(subject.run, subject.generation)
            return GenomeFile.of_champion(self._store.run(subject.run).recipe, champion)
        if subject.genome is None:
            raise BadInput("name a run or a genome")
        if path := bundled_champions().get(subject.genome):
            return genome_file.read(path)
        raise NotFound(f"there is no genome {quote(subject.genome)}")

    def cast(self, subject: Subject) -> Cast:
        def prepare() -> Cast:
            file = self.file(subject)
            player = file.player(subject.settings)
            return Cast(GenomeFile(file.game, player.encoded()).digest(), file, player)

        if subject.run is not None and subject.generation is None:
            return prepare()  # "the latest" keeps changing
        return self._casts.get(_key(subject, "run", "generation", "genome", "settings"), prepare)

    def replay(self, scene: Scene) -> Json:
        cast = self.cast(scene)
        return {
            "record": self._replay(cast, scene).record(),
            "diagram": cast.player.diagram(),
            "settings": cast.player.encoded().player,
        }

    def frames(self, request: Frames) -> Json:
        moves = range(request.start, request.start + FRAMES_AT_ONCE * request.step, request.step)
        return {"frames": self._replay(self.cast(request), request).frames(moves)}

    def hand(self, request: Hand) -> Json:
        game = self.cast(request).player.retrace(_game_seed(request), request.moves)
        return {"record": game.record()}

    def population(self, scene: Scene) -> Json:
        if scene.run is None or scene.generation is None:
            raise BadInput("a population belongs to a run; name one, and a generation")
        run_id, generation = scene.run, scene.generation

        def play() -> Json:
            game, members = self._store.run(run_id).recipe.game, []
            for member in self._store.sample(run_id, generation):
                player = GenomeFile(game, Encoded(*member.pop("encoded"))).player(scene.settings)
                replay = player.replay(_game_seed(scene), WALL_MOVES)
                members.append({**member, "record": replay.record()})
            return {"members": members}

        return self._walls.get(_key(scene, "run", "generation", "settings", "deal"), play)

    def score(self, subject: Subject) -> Json:
        """Measured by this program: when the champion was crowned, or else now."""
        cast = self.cast(subject)
        if cast.file.evaluation and cast.key == cast.file.digest():
            return cast.file.evaluation

        def measure() -> Json:
            with Workers(1) as workers:
                games = unseen_games(0, cast.player.affordable_games())
                return {**cast.player.evaluate(games, workers), "seed": 0}

        return self._scores.get(cast.key, measure)

    def _replay(self, cast: Cast, scene: Scene) -> Replay:
        return self._replays.get(
            (cast.key, scene.deal), lambda: cast.player.replay(_game_seed(scene), MAX_MOVES)
        )


def _game_seed(scene: Scene) -> int:
    """Deal N is game N of `evaluate` and `replay`."""
    return int(unseen_games(0, 1)[0]) + scene.deal - 1


def _key(request: Subject, *names: str) -> str:
    return json.dumps([getattr(request, name) for name in names], sort_keys=True)
