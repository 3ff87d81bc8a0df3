"""check_npy.py FOLDER BOARDS: proves an npy export from its own conventions."""

import json
import re
import sys
from pathlib import Path

import numpy

folder = Path(sys.argv[1])
conventions = json.loads((folder / "conventions.json").read_text())
rows, columns = conventions["shape"]
states = numpy.load(folder / "states.npy")
distances = numpy.load(folder / "distances.npy", mmap_mode="r")
optimal = numpy.load(folder / "optimal_moves.npy")

assert (states.dtype, distances.dtype, optimal.dtype) == ("uint8", "uint8", "bool")
assert states.shape == (conventions["states"], rows * columns)
assert optimal.shape == (conventions["states"], len(conventions["moves"]))
assert numpy.bincount(distances).tolist() == conventions["counts"]
assert states[distances == 0].tolist() == [conventions["goal"]]

boards = Path(sys.argv[2]).read_text().replace("/", "").split()
assert states.tolist() == [[int(tile) for tile in board] for board in boards]
distance_of = {tuple(board): depth for board, depth in zip(states.tolist(), distances.tolist())}
assert len(distance_of) == len(states)


def after(board: tuple[int, ...], move: str) -> tuple[int, ...] | None:
    tiles = list(board)
    row, column = divmod(tiles.index(0), columns)
    for _ in range(int(re.sub(r"\D", "", move) or 1)):
        blank = row * columns + column
        row += ("D" in move) - ("U" in move)
        column += ("R" in move) - ("L" in move)
        if not (0 <= row < rows and 0 <= column < columns):
            return None
        tiles[blank], tiles[row * columns + column] = tiles[row * columns + column], 0
    return tuple(tiles)


for (board, distance), flags in zip(distance_of.items(), optimal.tolist()):
    neighbours = [after(board, move) for move in conventions["moves"]]
    changes = [distance_of[other] - distance if other else 0 for other in neighbours]
    assert all(abs(change) <= 1 for change in changes), board
    assert flags == [change == -1 for change in changes], board
    assert any(flags) == (distance > 0), board
