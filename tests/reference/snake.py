"""Snake straight from its definition: slow, and sharing nothing with the kernels."""

from fractions import Fraction

CLOCKWISE = [(1, 0), (0, 1), (-1, 0), (0, -1)]
TURNS = {"L": -1, "A": 0, "R": 1}
MASK = 2**64 - 1


def mix(bits):
    bits = (bits + 0x9E3779B97F4A7C15) & MASK
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & MASK
    return bits ^ bits >> 31


def uniform(seed, index, draw):
    return (mix(mix(mix(seed) + index) + draw) >> 11) / 2**53


def plus(tile, offset):
    return tile[0] + offset[0], tile[1] + offset[1]


def distances(start, tiles):
    """Steps from `start` to each of `tiles` that it connects to."""
    found, edge, steps = {}, {start}, 0
    while edge:
        found.update(dict.fromkeys(edge, steps))
        around = {(x + dx, y + dy) for x, y in edge for dx, dy in CLOCKWISE}
        edge, steps = {tile for tile in around & tiles if tile not in found}, steps + 1
    return found


class Game:
    def __init__(self, side, seed, idle_budget=300):
        self.side, self.seed = side, seed
        self.board = {(x, y) for x in range(side) for y in range(side)}
        self.budget = max(int(idle_budget * Fraction(side, 10)), 1)
        self.snake = [(side // 2, side // 2)]  # head first
        self.heading = self.idle = 0
        self.moves, self.fruits, self.waits = "", [], []
        self.ending = "playing"
        self.drop_fruit()

    @property
    def score(self):
        return len(self.snake) - 1

    @property
    def fruit(self):
        return self.fruits[-1]

    def drop_fruit(self):
        for attempt in range(10**6):
            index = int(uniform(self.seed, self.score, attempt) * self.side**2)
            tile = (index % self.side, index // self.side)
            if tile not in self.snake:
                self.fruits.append(tile)
                return

    def open_tiles(self):
        return self.board - set(self.snake[:-1] if len(self.snake) > 1 else self.snake)

    def direction(self, move):
        return CLOCKWISE[(self.heading + TURNS[move]) % 4]

    def target(self, move):
        return plus(self.snake[0], self.direction(move))

    def play(self, move):
        tile = self.target(move)
        self.moves += move
        if tile not in self.board or tile in self.snake[:-1]:
            self.ending = "body" if tile in self.board else "wall"
            return
        self.heading = (self.heading + TURNS[move]) % 4
        self.snake.insert(0, tile)
        if tile == self.fruit:
            self.waits.append(self.idle)
            self.idle = 0
            if len(self.snake) == len(self.board):
                self.ending = "won"
            else:
                self.drop_fruit()
        else:
            self.snake.pop()
            self.idle += 1
            if self.idle >= self.budget:
                self.ending = "starved"

    def nearness(self, distance):
        return 1 / (1 + distance * 10 / self.side)

    def senses(self):
        tiles, head = self.open_tiles(), self.snake[0]
        lines = {move: self.direction(move) for move in "LAR"}
        lines |= {f"A{side}": plus(lines["A"], lines[side]) for side in "LR"}
        readings = {}
        for name, line in lines.items():
            steps, tile = 1, plus(head, line)
            while tile in tiles:
                steps, tile = steps + 1, plus(tile, line)
            readings[f"wall {name}"] = 1 / steps
        for move in "LAR":
            room = distances(self.target(move), tiles) if self.target(move) in tiles else {}
            readings[f"room {move}"] = len(room) / self.side**2
            readings[f"tail {move}"] = int(
                bool(room) and (not self.score or self.snake[-1] in room)
            )
            readings[f"path {move}"] = self.nearness(room[self.fruit]) if self.fruit in room else 0
        away = (self.fruit[0] - head[0], self.fruit[1] - head[1])
        ahead, across = (away[0] * lines[m][0] + away[1] * lines[m][1] for m in "AR")
        readings["food A"] = ahead / (abs(ahead) + abs(across))
        readings["food X"] = across / (abs(ahead) + abs(across))
        readings["near"] = self.nearness(abs(away[0]) + abs(away[1]))
        readings["hunger"] = self.idle / self.budget
        return readings

    def fitness(self):
        prompt = [1 - wait / self.budget for wait in self.waits]
        return (
            self.score * 500 * 99 / (self.side**2 - 1)
            + 250 * (sum(prompt) / len(prompt) if prompt else 0)
            + min(len(self.moves) / (self.side / 10), 300)
        )

    def record(self):
        return {
            "side": self.side,
            "fruits": [list(tile) for tile in self.fruits],
            "moves": self.moves,
            "score": self.score,
            "ending": self.ending,
        }
