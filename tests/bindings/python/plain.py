"""Puzzles solved by brute force, with no help from the package. A wall is "="."""

from collections import deque


def neighbours(board, columns=3, locked=()):
    blank = board.index(0)
    for name, step in zip("LURD", (-1, -columns, 1, columns)):
        cell = blank + step
        is_beside = abs(step) == columns or cell // columns == blank // columns
        if 0 <= cell < len(board) and is_beside and board[cell] not in ("=", *locked):
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], 0
            yield name, tuple(tiles)


def distances_to(goal, columns=3, locked=()):
    distances = {goal: 0}
    queue = deque([goal])
    while queue:
        board = queue.popleft()
        for _, after in neighbours(board, columns, locked):
            if after not in distances:
                distances[after] = distances[board] + 1
                queue.append(after)
    return distances
