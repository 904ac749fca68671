"""The player and its exam, plainly, on open_spiel's rules. It shares no code with the game."""

from functools import cache

import numpy as np
import pyspiel


def marks_of(state):
    return str(state).replace("\n", "")


@cache
def states():
    """Every reachable state, by its marks, such as "x...o...."."""
    found, waiting = {}, [pyspiel.load_game("tic_tac_toe").new_initial_state()]
    while waiting:
        state = waiting.pop()
        if found.setdefault(marks_of(state), state) is state:
            waiting += [state.child(move) for move in state.legal_actions()]
    return found


def unfinished():
    return [marks for marks, state in states().items() if not state.is_terminal()]


@cache
def children(marks):
    state = states()[marks]
    return {move: marks_of(state.child(move)) for move in state.legal_actions()}


@cache
def value_for_x(marks):
    state = states()[marks]
    if state.is_terminal():
        return state.returns()[0]
    return (min if state.current_player() else max)(map(value_for_x, children(marks).values()))


def right_moves(marks):
    value = value_for_x(marks)
    return [move for move, child in children(marks).items() if value_for_x(child) == value]


def mover(marks):
    return "xo"[states()[marks].current_player()]


@cache
def digits(marks, me, canonical=False):
    grid = np.array([0 if mark == "." else 1 if mark == me else 2 for mark in marks]).reshape(3, 3)
    views = [np.rot90(side, turns) for side in (grid, grid.T) for turns in range(4)]
    return min(tuple(view.ravel().tolist()) for view in (views if canonical else [grid]))


def ratings(genome, canonical):
    """The network's rating of each move in each unfinished position."""
    options = [
        (marks, move, child) for marks in unfinished() for move, child in children(marks).items()
    ]
    boards = np.array([digits(child, mover(marks), canonical) for marks, _, child in options])
    firing = np.zeros((len(boards), 18))
    firing[:, 0::2], firing[:, 1::2] = boards == 1, boards == 2
    for layer in genome["layers"]:
        firing = 1.0 * (firing @ np.transpose(layer["weights"]) >= layer["thresholds"])
    rated = {}
    for (marks, move, _), rating in zip(
        options, (firing * genome["output"]).sum(axis=1), strict=True
    ):
        rated.setdefault(marks, {})[move] = float(rating)
    return rated


def failures(genome, canonical):
    """The positions in which some top-rated move is wrong."""
    return [
        marks
        for marks, rated in ratings(genome, canonical).items()
        if any(rated[move] == max(rated.values()) for move in set(rated) - set(right_moves(marks)))
    ]


def ply(marks):
    return 9 - marks.count(".")


def age(failed):
    return min(map(ply, failed), default=9)


def staged_fitness(failed):
    examined = {marks for marks in unfinished() if ply(marks) <= max(age(failed), 3)}
    return 10_000 * age(failed) + len(examined - set(failed))
