"""Searches, pattern databases and near-optimal paths, against brute force."""

import threading
from itertools import combinations, permutations
from xml.etree import ElementTree

import numpy
import pytest

import tilebase
from plain import neighbours

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
HARDEST = "867254301"
MIDDLING = "724506831"  # 20 moves


@pytest.fixture(autouse=True)
def tables_are_made(monkeypatch):
    monkeypatch.delenv("TILEBASE_GENERATE", raising=False)


def manhattan(board):
    cells = [(at, tile - 1) for at, tile in enumerate(board) if tile != 0]
    return sum(abs(at // 3 - to // 3) + abs(at % 3 - to % 3) for at, to in cells)


def test_stats_of_the_default_method():
    assert tilebase.solve(HARDEST).stats is None
    looked_up = tilebase.solve([HARDEST], stats=True)[0].stats
    assert (looked_up.heuristic, looked_up.expanded, looked_up.estimate) == ("table", 0, 31)
    searched = tilebase.solve(HARDEST, stats=True, patterns="4-4", threads=1).stats
    assert searched.estimate == tilebase.heuristic(HARDEST, "patterns", patterns="4-4")
    assert searched.heuristic.startswith("patterns 1,") and searched.generated > searched.expanded
    assert searched.iterations[-1].bound == 31 and searched.seconds > 0


def test_stats_of_a_search_and_of_one_that_is_stopped():
    stats = tilebase.search(HARDEST, method="IDA*").stats
    assert [one.bound for one in stats.iterations] == list(range(21, 32, 2))
    assert sum(one.expanded for one in stats.iterations) == stats.expanded
    stopped = tilebase.search(HARDEST, method="idastar", node_limit=500)
    assert stopped.solution is None and 21 < stopped.lower_bound < 31
    assert stopped.stats.iterations[0] == stats.iterations[0]
    assert tilebase.search(GOAL, stats=False).stats is None


def test_side_by_side():
    rows = tilebase.search(MIDDLING, method="A*", heuristic=["hamming", "manhattan", manhattan])
    assert [row.heuristic for row in rows] == ["misplaced", "manhattan", "manhattan"]
    assert rows[0].expanded > rows[1].expanded == rows[2].expanded
    assert rows[:2] == tilebase.search(MIDDLING, heuristic="misplaced,manhattan")
    for row in rows:
        tree = sum(row.branching_factor**depth for depth in range(21))
        assert tree == pytest.approx(row.generated, rel=1e-3)
        assert 0 < row.peak_frontier < row.generated
    assert f"{rows[0].expanded:,}" in repr(rows).splitlines()[1]
    assert len(ElementTree.fromstring(rows._repr_html_())) == 4

    methods = tilebase.search("413205786", method="all", heuristic="misplaced")
    assert [row.method for row in methods] == ["bfs", "iddfs", "astar", "idastar"]
    assert [row.heuristic for row in methods] == [None, None, "misplaced", "misplaced"]
    assert "patterns" in tilebase.search("413205786", heuristic="all")[-1].heuristic


def test_a_trace():
    found = tilebase.search(MIDDLING, trace=True)
    nodes = {node.number: node for node in found.trace}
    assert len(nodes) == found.generated and tilebase.search(MIDDLING).trace is None
    for node in found.trace[1:]:
        parent = nodes[node.parent]
        assert dict(neighbours(parent.board))[node.move] == node.board and parent.expansion
        assert (node.g, node.h, node.f) == (parent.g + 1, manhattan(node.board), node.g + node.h)
    order = sorted((node.expansion, node.f) for node in found.trace if node.expansion)
    assert [f for _, f in order] == sorted(f for _, f in order) and len(order) == found.expanded
    both = tilebase.search("123/045", method="bfs", trace=True, tree=True)
    assert both.tree.startswith("digraph") and tilebase.distance(both.trace[0].board) == 2


def test_a_function_as_the_heuristic(plain):
    threads = set()

    def exact(board):
        threads.add(threading.current_thread())
        return numpy.int8(plain[board])

    found = tilebase.search(HARDEST, heuristic=exact)
    assert (found.expanded, found.solution.length, found.guarantee) == (31, 31, None)
    assert threads == {threading.current_thread()}
    assert tilebase.search("123/045", heuristic=tilebase.distance).expanded == 2
    with pytest.raises(ZeroDivisionError):
        tilebase.search(HARDEST, heuristic=lambda board: 1 / 0)
    for value in None, float("nan"):
        with pytest.raises(tilebase.InputError, match="number"):
            tilebase.search(HARDEST, heuristic=lambda board: value)


def test_a_weight_keeps_its_guarantee(plain):
    for board in list(plain)[::9001]:
        found = tilebase.search(board, weight=1.5)
        assert found.guarantee == 1.5
        assert found.lower_bound <= plain[board] <= found.solution.length <= 1.5 * plain[board]
    assert tilebase.search(HARDEST, weight=3).expanded < tilebase.search(HARDEST).expanded / 2


@pytest.mark.parametrize(
    "keywords",
    [
        {"method": "bfs", "weight": 2},
        {"method": "bfs", "heuristic": manhattan},
        {"heuristic": "manhattan", "patterns": "4-4"},
        {"heuristic": ["manhattan", "guess"]},
        {"weight": 0.5},
    ],
)
def test_a_keyword_that_cannot_work_is_refused(keywords):
    with pytest.raises(tilebase.InputError):
        tilebase.search(HARDEST, **keywords)


def test_pattern_databases_as_a_heuristic(plain):
    boards = numpy.array(list(plain)[::50])
    values = tilebase.heuristic(boards, "patterns", patterns="4-4")
    assert (tilebase.heuristic(boards) <= values).all()
    assert (values <= list(plain.values())[::50]).all()
    found = tilebase.search(HARDEST, patterns="4-4")
    assert found.solution.distance == 31 and found.expanded < tilebase.search(HARDEST).expanded / 4
    small, large = (tilebase.audit("patterns", "2x4", patterns=one) for one in ("3-2-2", "5-2"))
    assert small.admissible and large.admissible and small.mean_value < large.mean_value
    with pytest.raises(tilebase.InputError, match="leave out patterns="):
        tilebase.heuristic(boards, "manhattan", patterns="4-4")


def test_the_entries_of_a_database_are_indexed_as_documented(plain):
    goal = (1, 2, 3, 8, 0, 4, 7, 6, 5)
    databases = tilebase.pattern_databases("3x3", goal, patterns="1,2,6/3,4,5,7,8")
    assert [one.tiles for one in databases] == [(1, 2, 6), (3, 4, 5, 7, 8)]
    boards = tilebase.sample(goal=goal, count=40, seed=1)
    sums = numpy.zeros(len(boards))
    for database in databases:
        entries, rows = database.entries(), database.rows()
        assert numpy.bincount(entries.ravel()).tolist() == database.histogram
        placements = list(combinations(database.cells, len(database.tiles)))
        orders = list(permutations(database.tiles))
        for at, board in enumerate(boards):
            cells = tuple(cell for cell in database.cells if board[cell] in database.tiles)
            row = rows[placements.index(cells), board.index(0)]
            sums[at] += entries[row, orders.index(tuple(board[cell] for cell in cells))]
    values = tilebase.heuristic(boards, "patterns", goal, patterns="1,2,6/3,4,5,7,8")
    assert (sums <= values).all() and (sums == values).sum() > 10  # the rest are a mirror image's


def walks(path, boards, moves_left):
    if boards[-1] == GOAL:
        yield path
    elif manhattan(boards[-1]) <= moves_left:
        for name, after in neighbours(boards[-1]):
            if after not in boards:
                yield from walks(path + name, [*boards, after], moves_left - 1)


@pytest.mark.parametrize("within", [0, 1, 2, 8])
def test_paths_within_a_few_moves(plain, within):
    for board in list(plain)[:3000:750]:
        wanted = sorted(walks("", [board], plain[board] + within), key=len)
        assert tilebase.all_paths(board, within=within) == wanted
        assert tilebase.all_paths(board, within=within, limit=2) == wanted[:2]
        assert tilebase.count_paths(board, within=within) == len(wanted)
    assert (tilebase.all_paths("213456780"), tilebase.count_paths("213456780")) == ([], 0)


@pytest.mark.parametrize("moves", ["blank", "tile", "numbers"])
def test_improving_a_path(moves):
    given = tilebase.search(HARDEST, method="greedy", moves=moves).solution.moves
    better = tilebase.improve(HARDEST, given, moves=moves, stats=True)
    assert better.distance == 31 and better.replaced and better.stats.heuristic == "table"
    split = str.split if moves == "numbers" else list
    path = split(given)
    for first, last, length, stretch in reversed(better.replaced):
        assert len(split(stretch)) == length <= last - first
        path[first - 1:last] = split(stretch)
    assert path == split(better.moves) and tilebase.apply(HARDEST, path, moves=moves) == GOAL
    assert tilebase.improve(HARDEST, better.moves, moves=moves).replaced == ()
    with pytest.raises(tilebase.InputError, match="goal"):
        tilebase.improve(HARDEST, "L")


def test_a_width_gives_one_path_on_any_threads():
    (board,) = tilebase.sample("6x6", seed=1)
    one, two = (tilebase.solve(board, width=20, threads=threads) for threads in (1, 2))
    assert one == two and list(one.boards())[-1] == (*range(1, 36), 0)
    assert one.moves != tilebase.solve(board, width=3).moves
