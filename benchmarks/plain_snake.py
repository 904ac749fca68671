"""Snake as a competent user would write it in plain Python: the peer for speed ratios.

A deque, a set, and one breadth-first survey from the fruit per move. Its fruit is drawn by
`random`, so it plays the same game as the kernels but not the same deals.
"""

from collections import deque
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

Tile = tuple[int, int]
Brain = Callable[[list[float]], Sequence[float]]


class Result(NamedTuple):
    score: int
    moves: int
    promptness: float


def survey(start: Tile, blocked: set[Tile], side: int) -> dict[Tile, int]:
    distance = {start: 0}
    queue = deque([start])
    while queue:
        x, y = tile = queue.popleft()
        steps = distance[tile] + 1
        for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            on_board = 0 <= near[0] < side and 0 <= near[1] < side
            if on_board and near not in distance and near not in blocked:
                distance[near] = steps
                queue.append(near)
    return distance


def sense(
    snake: deque[Tile], blocked: set[Tile], heading: Tile, fruit: Tile, side: int
) -> list[float]:
    """All but hunger."""
    (x, y), (dx, dy) = snake[0], heading
    lines = [(dy, -dx), (dx, dy), (-dy, dx), (dx + dy, dy - dx), (dx - dy, dy + dx)]
    walls = []
    for step_x, step_y in lines:
        steps, at_x, at_y = 1, x + step_x, y + step_y
        while 0 <= at_x < side and 0 <= at_y < side and (at_x, at_y) not in blocked:
            steps, at_x, at_y = steps + 1, at_x + step_x, at_y + step_y
        walls.append(1 / steps)
    regions = [survey(fruit, blocked, side)]
    rooms, tails, paths = [0.0] * 3, [0.0] * 3, [0.0] * 3
    for move in range(3):
        if walls[move] == 1:
            continue
        tile = (x + lines[move][0], y + lines[move][1])
        region = next((known for known in regions if tile in known), None)
        if region is None:
            regions.append(region := survey(tile, blocked, side))
        rooms[move] = len(region) / side**2
        tails[move] = float(len(snake) == 1 or snake[-1] in region)
        if region is regions[0]:
            paths[move] = 1 / (1 + region[tile] * 10 / side)
    away_x, away_y = fruit[0] - x, fruit[1] - y
    far = abs(away_x) + abs(away_y)
    bearing = [(away_x * dx + away_y * dy) / far, (away_y * dx - away_x * dy) / far]
    return [*walls, *rooms, *tails, *paths, *bearing, 1 / (1 + far * 10 / side)]


def play(brain: Brain, side: int, rng: Random) -> Result:
    snake = deque([(side // 2, side // 2)])
    blocked, heading, budget = set(snake), (1, 0), 30 * side
    moves = idle = 0
    promptness = 0.0

    def drop_fruit() -> Tile:
        while (tile := (rng.randrange(side), rng.randrange(side))) in blocked or tile == snake[-1]:
            pass
        return tile

    fruit = drop_fruit()
    while idle < budget:
        left, ahead, right = brain([*sense(snake, blocked, heading, fruit, side), idle / budget])
        if right > max(left, ahead):
            heading = (-heading[1], heading[0])
        elif left > ahead:
            heading = (heading[1], -heading[0])
        head = (snake[0][0] + heading[0], snake[0][1] + heading[1])
        moves += 1
        if head in blocked or not (0 <= head[0] < side and 0 <= head[1] < side):
            break
        snake.appendleft(head)
        if head == fruit:
            promptness, idle = promptness + 1 - idle / budget, 0
        else:
            blocked.discard(snake.pop())
            idle += 1
        blocked.discard(snake[-1])  # the tail tip is about to leave
        blocked.add(head)
        if len(snake) == side**2:
            break
        if head == fruit:
            fruit = drop_fruit()
    score = len(snake) - 1
    return Result(score, moves, promptness / max(score, 1))


def brain_of(genome: dict[str, Any]) -> Brain:
    """The `genome` of a file whose nodes are identity or relu, as a list of sums."""
    nodes = {node["id"]: node for node in genome["nodes"]}
    links = [link for link in genome["connections"] if link["enabled"]]
    sums: dict[int, tuple[float, bool, list[tuple[int, float]]]] = {}

    def add(node: int) -> None:
        terms = [(link["from"], link["weight"]) for link in links if link["to"] == node]
        for source, _ in terms:
            if source >= 0 and source not in sums:
                add(source)
        rectified = {"identity": False, "relu": True}[nodes[node]["activation"]]
        sums[node] = (nodes[node]["bias"], rectified, terms)

    for output in range(3):
        add(output)

    def brain(senses: list[float]) -> list[float]:
        values = {-1 - index: value for index, value in enumerate(senses)}
        for node, (bias, rectified, terms) in sums.items():
            total = bias + sum(values[source] * weight for source, weight in terms)
            values[node] = max(total, 0.0) if rectified else total
        return [values[0], values[1], values[2]]

    return brain
