"""Snake's entry in the catalog."""

from core.contracts import Game, Preset
from snake.experiment import SnakeExperiment
from snake.player import SnakePlayer
from snake.rules import MAX_SIDE, MIN_SIDE
from snake.settings import PlaySettings, SnakeSettings


def _warm_up() -> None:
    """Small and large boards compile apart. Small ones go first, since the page opens on one."""
    for side in (MIN_SIDE, MAX_SIDE):
        experiment = SnakeExperiment(SnakeSettings(population=4, sides=(side,)))
        genome = experiment.start(0, None).ask()[0]
        replay = SnakePlayer(experiment.encode(genome)).replay(0, limit=1)
        replay.record()
        replay.frames(range(1))


SNAKE = Game(
    name="snake",
    title="Snake",
    headline="Watch a neural network learn Snake.",
    presets={
        "classic": Preset(
            title="Classic",
            summary="The published recipe: 18 senses and 12 games a genome, on a 10×10 board.",
            settings={},
            generations=120,
        ),
        "five-boards": Preset(
            title="Five boards",
            summary="The same senses, with one network for boards from 8×8 to 20×20.",
            settings={"sides": (8, 10, 12, 16, 20)},
            generations=150,
        ),
    },
    settings=SnakeSettings,
    play_settings=PlaySettings,
    experiment=SnakeExperiment,
    open=SnakePlayer,
    warm_up=_warm_up,
)
