"""Reads patterns/ and boards.npy as the manual says, and checks each entry by a search."""

import json
from collections import deque
from itertools import combinations, permutations
from pathlib import Path

import numpy

folder = Path("patterns")
conventions = json.loads((folder / "conventions.json").read_text())
rows, columns = conventions["shape"]
boards = numpy.load("boards.npy").tolist()
distances = numpy.load("boards.distances.npy")


def search(tiles: list[int]) -> dict[tuple[int, ...], int]:
    """The fewest moves of these tiles, by the blank's cell and then theirs."""
    found: dict[tuple[int, ...], int] = {}
    queue = deque([(tuple(conventions["goal"].index(tile) for tile in [0, *tiles]), 0)])
    while queue:
        state, moves = queue.popleft()
        if state in found:
            continue
        found[state] = moves
        row, column = divmod(state[0], columns)
        for down, across in (0, 1), (1, 0), (0, -1), (-1, 0):
            if not (0 <= row + down < rows and 0 <= column + across < columns):
                continue
            cell = state[0] + down * columns + across
            after = (cell, *(state[0] if other == cell else other for other in state[1:]))
            if cell in state:
                queue.append((after, moves + 1))
            else:
                queue.appendleft((after, moves))
    return found


sums = numpy.zeros(len(boards), int)
for pattern in conventions["patterns"]:
    tiles = pattern["tiles"]
    entries, row_of = numpy.load(folder / pattern["entries"]), numpy.load(folder / pattern["rows"])
    assert numpy.bincount(entries.ravel()).tolist() == pattern["counts"]
    placements = list(combinations(conventions["cells"], len(tiles)))
    orders = list(permutations(tiles))
    expected = search(tiles)
    for at, board in enumerate(boards):
        cells = tuple(cell for cell, tile in enumerate(board) if tile in tiles)
        row = row_of[placements.index(cells), board.index(0)]
        value = entries[row, orders.index(tuple(board[cell] for cell in cells))]
        assert value == expected[tuple(board.index(tile) for tile in [0, *tiles])], board
        sums[at] += value
assert (sums <= distances).all() and ((distances - sums) % 2 == 0).all()
