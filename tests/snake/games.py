"""Games that reach every sort of position, played on the reference."""

from random import Random

from tests.reference.snake import Game, distances


def cycle_step(tile, side):
    """The next tile on a tour of the largest even square: along the rows, back up column 0."""
    x, y = tile
    size = side - side % 2
    if x == 0:
        return (1, 0) if y == 0 else (0, y - 1)
    if y % 2 == 0:
        return (x + 1, y) if x < size - 1 else (x, y + 1)
    return (x - 1, y) if x > 1 or y == size - 1 else (x, y + 1)


def next_move(game, rng, style):
    tiles = game.open_tiles()
    moves = [move for move in "LAR" if game.target(move) in tiles]
    if not moves or rng.random() < 0.0005:
        return rng.choice("LAR")
    if style == "tour":
        wanted = [m for m in moves if game.target(m) == cycle_step(game.snake[0], game.side)]
        return (wanted or moves)[0]
    rng.shuffle(moves)
    if style == "careful":  # chases the fruit but keeps its tail in reach, so it grows long
        safe = distances(game.snake[-1], tiles)
        moves = [move for move in moves if game.target(move) in safe] or moves
    if rng.random() < (0.6 if style == "drunk" else 0.1):
        return moves[0]
    x, y = game.fruit
    return min(moves, key=lambda m: abs(game.target(m)[0] - x) + abs(game.target(m)[1] - y))


def played(side, seed, style, look=lambda game: None, limit=None):
    """A whole game, and what `look` saw before each move."""
    game, rng, seen = Game(side, seed), Random(seed), []
    while game.ending == "playing" and len(seen) != limit:
        seen.append(look(game))
        game.play(next_move(game, rng, style))
    return game, seen


def tiles_of(rows):
    return {(x, y) for y, row in enumerate(rows) for x in range(len(rows)) if row >> x & 1}
