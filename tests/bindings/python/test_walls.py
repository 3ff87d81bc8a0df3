"""Walls and locked tiles in every function, against a plain BFS."""

import pickle
from collections import Counter
from functools import partial

import numpy
import pytest

import tilebase
from plain import distances_to, neighbours

# The goal's tiles, the columns and the locks. Each is also what the standard goal gives.
PUZZLES = [
    ((1, 2, 3, 4, "=", 5, 6, 7, 0), 3, ()),
    (("=", 2, 3, 4, 5, 6, 7, 0), 4, ()),
    ((1, 2, 3, 4, 5, 6, 7, 8, 0), 3, (1, 2, 3)),
    ((1, 2, "=", 3, 4, 5, 6, 7, 0), 3, (1,)),
]


def as_array(boards, columns):
    items = [[-2 if tile == "=" else tile for tile in board] for board in boards]
    return numpy.array(items, "int8").reshape(len(boards), -1, columns)


@pytest.fixture(params=PUZZLES, ids=str)
def puzzle(request):
    goal, columns, lock = request.param
    keywords = {"shape": (len(goal) // columns, columns), "lock": lock}
    return goal, keywords, distances_to(goal, columns, lock)


def test_every_form_of_a_batch(puzzle):
    goal, keywords, plain = puzzle
    boards = list(plain)[:: len(plain) // 50]
    array = as_array(boards, keywords["shape"][1])
    texts = [" ".join(map(str, board)) for board in boards]
    for form in boards, array, array.tolist(), texts:
        for one in "standard", goal:
            assert tilebase.distance(form, one, **keywords).tolist() == [plain[b] for b in boards]
            assert tilebase.distance(form[-1], one, **keywords) == plain[boards[-1]]
    assert (tilebase.heuristic(array, **keywords) <= [plain[board] for board in boards]).all()

    legal, best = tilebase.legal_moves(array, **keywords), tilebase.best_moves(array, **keywords)
    for board, may, should in zip(boards, legal.tolist(), best.tolist()):
        after = dict(neighbours(board, keywords["shape"][1], keywords["lock"]))
        assert may == [name in after for name in "LURD"]
        assert should == [plain[after.get(name, board)] < plain[board] for name in "LURD"]
    paths = [one.moves for one in tilebase.solve(array, **keywords)]
    assert all(tilebase.check(texts, paths, **keywords))
    assert (tilebase.apply(array, paths, **keywords) == as_array([goal], array.shape[2])).all()


def test_one_board(puzzle):
    goal, keywords, plain = puzzle
    far = list(plain)[-1]
    solution = pickle.loads(pickle.dumps(tilebase.solve(far, **keywords)))
    boards = list(solution.boards())
    assert [plain[board] for board in boards] == list(range(plain[far], -1, -1))
    assert tilebase.apply(solution.start, solution.moves, **keywords) == goal
    assert tilebase.check(far, boards, **keywords)
    assert tilebase.svg(far, solution.moves, **keywords)[-200:-9] in solution._repr_html_()
    assert solution.moves == tilebase.all_paths(far, **keywords)[0]
    back = tilebase.invert(solution.moves, far, **keywords)
    assert tilebase.improve(far, solution.moves + back + solution.moves, **keywords).optimal
    for method in "bfs", "astar", "idastar":
        assert tilebase.search(far, method=method, **keywords).solution.length == plain[far]


def test_the_whole_puzzle(puzzle):
    goal, keywords, plain = puzzle
    keywords = {**keywords, "goal": goal}
    counts = list(Counter(plain.values()).values())
    swept = tilebase.depths(deepest=True, **keywords)
    assert swept == counts == tilebase.depths(**keywords)
    assert {plain[board] for board in swept.deepest} == {len(counts) - 1}
    assert tilebase.depths(max_depth=5, **keywords) == counts[:6]
    assert sum(tilebase.estimate(count=20, seed=1, **keywords).counts) == 20

    boards, labels = tilebase.sample(count=len(plain), seed=1, distances=True, **keywords)
    assert dict(zip(boards, labels)) == plain
    array = tilebase.sample(count=len(plain), seed=1, array=True, **keywords)
    assert array.tolist() == as_array(boards, 1)[..., 0].tolist()
    (table,) = tilebase.generate(**keywords)
    assert tilebase.distance(array, goal, lock=keywords["lock"], tables=table).tolist() == labels

    assert tilebase.audit(plain.get, **keywords).exact == len(plain)
    exact = tilebase.audit(partial(tilebase.distance, **keywords), batch_size=99, **keywords)
    assert exact.exact == len(plain) and tilebase.audit("manhattan", **keywords)


def test_each_board_of_a_batch_may_have_its_own_walls(plain):
    boards, wanted = [list(plain)[999]], [plain[list(plain)[999]]]
    for goal in PUZZLES[0][0], PUZZLES[3][0], ("=", 2, 3, 4, 5, 6, 7, 8, 0):
        board, distance = list(distances_to(goal).items())[40]
        boards.append(board)
        wanted.append(distance)
    values = list(map(tilebase.heuristic, boards))
    for step in 1, -1:
        for form in boards[::step], as_array(boards[::step], 3):
            assert tilebase.distance(form).tolist() == wanted[::step]
            assert tilebase.heuristic(form).tolist() == values[::step]
    with pytest.raises(tilebase.InputError, match="board 1 .* has a wall"):
        tilebase.distance(as_array(boards, 3), "123456780")


def test_a_goal_gives_its_shape():
    goal = "1 2 3 =/4 5 6 0"
    assert sum(tilebase.depths(goal=goal)) == len(distances_to((1, 2, 3, "=", 4, 5, 6, 0), 4))
    assert tilebase.distance(tilebase.sample(goal=goal, depth=5)).tolist() == [5]
    assert len(tilebase.generate(goal=goal)) == 1
    with pytest.raises(tilebase.InputError, match="give shape="):
        tilebase.generate()


def test_the_ways_to_name_locks():
    board = "123780456"
    forms = ["1-3", "1,2,3", [3, 2, 1], range(1, 4), {1, 2, 3}, numpy.arange(1, 4)]
    wanted = distances_to(PUZZLES[2][0], 3, (1, 2, 3))[tuple(map(int, board))]
    assert {tilebase.distance(board, lock=form) for form in forms} == {wanted}
    assert tilebase.distance([board], "=1 =2 =3/4 5 6/7 8 0").tolist() == [wanted]
    assert tilebase.distance(board, lock=[]) == tilebase.distance(board) < wanted
    assert tilebase.legal_moves("123405786", lock=2) == ["L", "R", "D"]


def test_what_walls_and_locks_refuse():
    for form in "413205786", ["123456780", "413205786"], numpy.array([[4, 1, 3, 2, 0, 5, 7, 8, 6]]):
        with pytest.raises(tilebase.InputError, match="locked, but is not home"):
            tilebase.distance(form, lock=1)
    assert tilebase.check("123405786", "U", lock=2).verdict == "illegal"
    with pytest.raises(tilebase.InputError, match="not legal"):
        tilebase.apply(["1 2 3/4 = 5/6 0 7"], [1])
    with pytest.raises(tilebase.InputError, match="32768 is no tile"):
        tilebase.distance(numpy.array([[1, 2, 3, 4, 32768, 5, 6, 7, 0]] * 2, "uint16"))
    with pytest.raises(tilebase.InputError, match="="):
        tilebase.distance([[1, 2, 3], [4, "#", 5], [6, 7, 0]])
