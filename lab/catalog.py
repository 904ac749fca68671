"""The games on offer. The first is the home page."""

from pathlib import Path

from core.contracts import Game
from core.errors import BadInput, quote
from othello.game import OTHELLO
from snake.game import SNAKE
from tetris.game import TETRIS
from tictactoe.game import TICTACTOE

GAMES: dict[str, Game] = {game.name: game for game in [SNAKE, TETRIS, TICTACTOE, OTHELLO]}
HOME = next(iter(GAMES.values()))

CHAMPIONS = Path(__file__).resolve().parent.parent / "static" / "champions"


def game_named(name: str) -> Game:
    if name not in GAMES:
        raise BadInput(f"game: {quote(name)} is not allowed; use one of {', '.join(GAMES)}")
    return GAMES[name]


def bundled_champions() -> dict[str, Path]:
    """The genome file that ships with each preset, by its name: GAME-PRESET."""
    names = (f"{game.name}-{preset}" for game in GAMES.values() for preset in game.presets)
    return {name: CHAMPIONS / f"{name}.json" for name in names}


def baselines() -> dict[str, Path]:
    """Players that were written rather than evolved, by their name: GAME-RULE."""
    names = (f"{game.name}-{rule}" for game in GAMES.values() for rule in game.baselines)
    return {name: CHAMPIONS.with_name("baselines") / f"{name}.json" for name in names}
