"""The installed package, against a plain BFS and published figures."""

import doctest
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest

import tilebase
from plain import neighbours

ROOT = Path(__file__).resolve().parents[3]
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
HARD_5X5 = "14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13"


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/recipes.md", "docs/zh.md"])
def test_documented_examples(page):
    result = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert result.attempted > 0 and result.failed == 0


def documented_script(words):
    scripts = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
    (script,) = (one for one in scripts if words in one)
    return script


def test_the_documented_ways_to_a_million_boards(monkeypatch):
    monkeypatch.delenv("TILEBASE_GENERATE", raising=False)
    names = {}
    exec(documented_script("1_000_000").replace("1_000_000", "60"), names)
    assert tilebase.distance(names["boards"]).tolist() == names["labels"].tolist()
    assert names["boards"].shape == (60, 16)


def test_the_documented_workers():
    script = documented_script("Pool")
    Path("workers.py").write_text(script)
    printed = subprocess.check_output([sys.executable, "workers.py"], text=True)
    assert printed == script.split("# ")[1]


@pytest.mark.parametrize("kind", ["uint8", "int8", "int64", ">i4", "float32"])
def test_an_array_of_every_board(plain, kind):
    boards = numpy.array(list(plain), kind)
    assert tilebase.distance(boards).tolist() == list(plain.values())
    assert tilebase.distance(boards[::-7].reshape(-1, 3, 3)).tolist() == list(plain.values())[::-7]


def test_arrays_at_the_edges():
    assert tilebase.distance(numpy.zeros((0, 9), int)).shape == (0,)
    assert tilebase.distance(numpy.array([GOAL])).tolist() == [0]
    assert tilebase.distance(numpy.array([GOAL, (2, 1) + GOAL[2:]])).tolist() == [0, -1]
    assert tilebase.distance(numpy.array([[1, 2, 3, 4, 0, 5]] * 2), shape=(2, 3)).tolist() == [1, 1]
    assert tilebase.distance(numpy.roll(numpy.arange(16), -1).reshape(4, 4)) == 0
    for row in ([1, 1, 3, 4, 5, 6, 7, 8, 2], [65537, 2, 3, 4, 5, 6, 7, 8, 0]):
        with pytest.raises(tilebase.InputError, match="board 1 of the array"):
            tilebase.distance(numpy.array([GOAL, row]))
    with pytest.raises(tilebase.InputError, match="whole numbers"):
        tilebase.distance(numpy.array([GOAL, GOAL]) * 1.5)


def test_every_form_of_a_board():
    rows = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]
    array = numpy.array(rows)
    forms = ["867254301", rows, tuple(map(tuple, rows)), array, array.ravel(), list(array)]
    forms += [array * 1.0, list(array.ravel()), list("8672543_1"), ["867", "254", "301"]]
    assert [tilebase.distance(form) for form in forms] == [31] * len(forms)
    assert tilebase.distance([1, 2, 3, 4, 0, 5], [[1, 2, 3], [4, 5, 0]]) == 1


def test_paths_and_best_moves(plain):
    for board in list(plain)[::997]:
        solution = tilebase.solve(board)
        assert [plain[step] for step in solution.boards()] == list(range(plain[board], -1, -1))
        best = [name for name, after in neighbours(board) if plain[after] < plain[board]]
        assert tilebase.best_moves(board) == best
        assert tilebase.check(board, list(solution.moves)).verdict == "optimal"
        assert tilebase.check(board, list(solution.boards())).verdict == "optimal"


def test_masks_and_actions(plain):
    boards = numpy.array(list(plain)[::7] + [(2, 1) + GOAL[2:]])
    names = tilebase.move_names()
    best, legal = tilebase.best_moves(boards), tilebase.legal_moves(boards)
    assert names == list("LURD") and best.dtype == bool and not best[-1].any()
    actions = numpy.arange(len(boards)) % 4
    stepped = tilebase.apply(boards, actions, skip_illegal=True)
    for row, board in enumerate(map(tuple, boards[:-1].tolist())):
        after = dict(neighbours(board))
        assert legal[row].tolist() == [name in after for name in names]
        assert best[row].tolist() == [plain[after.get(n, board)] < plain[board] for n in names]
        assert tuple(stepped[row]) == after.get(names[actions[row]], board)
    assert (tilebase.best_moves(boards, moves="tile") == best[:, [2, 3, 0, 1]]).all()


@pytest.mark.parametrize("shape, rules", [("2x4", "multi"), ("3x2", "diagonal"), ("4x4", "single")])
def test_following_a_mask_takes_the_distance(shape, rules):
    boards = tilebase.sample(shape, depth=8, count=30, seed=1, rules=rules, array=True)
    puzzle = {"shape": shape, "rules": rules}
    names = numpy.array(tilebase.move_names(**puzzle))
    for left in range(8, 0, -1):
        assert (tilebase.distance(boards, threads=2, **puzzle) == left).all()
        mask = tilebase.best_moves(boards, threads=2, **puzzle)
        assert names[mask[0]].tolist() == tilebase.best_moves(boards[0], **puzzle)
        boards = tilebase.apply(boards, mask.argmax(1), **puzzle)
    assert (boards == numpy.roll(numpy.arange(boards.shape[1]), -1)).all()


def test_applying_to_many():
    boards = numpy.array([GOAL, GOAL], "int8").reshape(2, 3, 3)
    left, up = (1, 2, 3, 4, 5, 6, 7, 0, 8), (1, 2, 3, 4, 5, 0, 7, 8, 6)
    for path in ["L", "U"], [0, 1], [[0, -1, -1], [0, 2, 1]]:
        after = tilebase.apply(boards, path)
        assert after.dtype == "int8" and (after == numpy.reshape([left, up], (2, 3, 3))).all()
    assert tilebase.apply([GOAL, GOAL], "8", moves="numbers").tolist() == [list(left)] * 2
    own = numpy.array([GOAL, GOAL], "uint8")
    tilebase.apply(own, "L")
    assert (own == GOAL).all()
    for path, fault in ([0, 2], "board 1 .* not legal"), ([0, 4], "no action"), ([0], "2 boards"):
        with pytest.raises(tilebase.InputError, match=fault):
            tilebase.apply(boards, path)


def test_heuristics_of_every_board(plain):
    boards = numpy.array(list(plain))
    published = {"misplaced": 7.111, "manhattan": 14, "linear-conflict": 15.119}
    for name, mean in published.items():
        assert tilebase.heuristic(boards, name).mean() == pytest.approx(mean, abs=5e-4)
    assert tilebase.heuristic("123406785", "euclidean") == pytest.approx(2**0.5)
    assert tilebase.audit("euclidean", "2x3") and not tilebase.audit("nilsson", "3x3", "spiral")


def test_lists_of_boards(plain):
    for count in 2, 3, 9, 500:
        boards = list(plain)[::300][:count]
        texts = ["".join(map(str, board)) for board in boards]
        nested = numpy.reshape(boards, (-1, 3, 3))
        holes = [[tile or None for tile in board] for board in boards]
        for form in boards, texts, numpy.array(texts), nested.tolist(), list(nested), holes:
            assert tilebase.distance(form).tolist() == [plain[board] for board in boards]
    for second in "1234", "123/450", (1, 2, 3):
        with pytest.raises(tilebase.InputError, match="board 1 of"):
            tilebase.distance([GOAL, second])
    with pytest.raises(tilebase.InputError, match="shape="):
        tilebase.distance([(1, 2, 3, 4, 5, 0)] * 2)


def test_data_frames():
    pandas = pytest.importorskip("pandas")
    boards = [(0, 1, 2, 3, 4, 5, 7, 8, 6), GOAL]
    texts = pandas.DataFrame({"id": [7, 8], "board": ["012345786", "123456780"]})
    tiles = pandas.DataFrame(boards)
    for form in texts, texts["board"], tiles, tiles.astype("Int64"), pandas.Series(boards):
        assert tilebase.distance(form).tolist() == [16, 0]
    assert tilebase.distance(texts[:1]).tolist() == [16]
    with pytest.raises(tilebase.InputError, match="dtype="):
        tilebase.distance(texts.astype(int))
    with pytest.raises(tilebase.InputError, match="goal="):
        tilebase.distance(texts.assign(goal="123804765"))
    with pytest.raises(tilebase.InputError, match="lock="):
        tilebase.distance(texts.assign(lock="3"))
    for name, value in ("Target", "123804765"), ("to", "spiral"), ("how", "multi"), ("size", "2x8"):
        with pytest.raises(tilebase.InputError, match=f"the column {name} could give"):
            tilebase.distance(texts.assign(**{name: value}))
    harmless = texts.assign(name="Ada", answer="8 2 1 8", size="3x3", score=1.5, seen=None)
    assert tilebase.distance(harmless).tolist() == [16, 0]


def test_an_audit_in_batches():
    sizes = []

    def model(boards):
        sizes.append(len(boards))
        return tilebase.heuristic(boards, "manhattan-blank")[:, None]

    assert tilebase.audit(model, batch_size=50_001) == tilebase.audit("manhattan-blank")
    assert sizes == [50_001] * 3 + [181_440 - 150_003]
    with pytest.raises(tilebase.InputError, match="a number for each"):
        tilebase.audit(lambda boards: boards, batch_size=100)


def test_steps_and_searches():
    steps = tilebase.check("283104765", "URLLDR", "spiral", steps=True).steps
    assert [step.distance for step in steps] == [3, 4, 3, 2, 1, 0] and steps[0] == ("U", 8, 3)
    course = {"goal": "blank-first", "order": "UDLR", "goal_test": "expand"}
    assert tilebase.search("125340678", method="bfs", **course).expanded == 10
    deep = tilebase.search("125340678", method="dfs", **course)
    assert (deep.expanded, deep.solution.moves, deep.solution.optimal) == (181_437, "ULL", True)
    assert tilebase.search("867254301", method="astar").expanded == 6744  # as the program does
    stopped = tilebase.search("867254301", node_limit=5, tree=True)
    assert (stopped.solution, stopped.stopped_by) == (None, "node_limit")
    assert stopped.tree.startswith("digraph")


def test_what_a_notebook_shows():
    def shown(value):
        return " ".join(ElementTree.fromstring(value._repr_html_()).itertext())

    solution = pickle.loads(pickle.dumps(tilebase.solve("a1", "b", moves="tile")))
    assert shown(solution).startswith("4 moves, the fewest possible:  DRUL")
    picture = ElementTree.fromstring(solution._repr_html_()).find(".//{*}svg")
    assert "max-width:100%" in picture.get("style")
    assert "24,047 states at 24 moves" in shown(tilebase.depths())
    assert "500 random boards" in shown(tilebase.estimate("3x3", count=500))
    assert "7 of 181,440 states" in shown(tilebase.audit("linear-conflict-pairs"))


def test_tables_make_themselves_unless_told_not_to(tmp_path, monkeypatch):
    monkeypatch.delenv("TILEBASE_GENERATE", raising=False)
    tilebase.estimate("2x5", count=2, seed=1, generate=False)
    assert not list(tmp_path.glob("*.tlb"))
    low, high = tilebase.estimate("2x5", count=2000, seed=1).mean_interval
    assert low < 34.7287 < high and len(list(tmp_path.glob("*.tlb"))) == 1


def test_a_partial_goal(plain):
    rest = {(1, 2, 3, *("?" if tile else 0 for tile in b[3:])) for b in plain if b[:3] == (1, 2, 3)}
    assert set(tilebase.sample(goal="row", depth=0, count=9, allow_fewer=True)) == rest
    boards = tilebase.sample(goal="row", depth=9, count=40, seed=1)
    array = tilebase.sample(goal="row", depth=9, count=40, seed=1, array=True)
    filled = tilebase.sample(goal="row", depth=9, count=40, seed=1, fill=True)
    assert array.tolist() == [[-1 if tile == "?" else tile for tile in b] for b in boards]
    assert all(board in plain for board in filled)
    for form in boards, array, filled, array.tolist():
        assert tilebase.distance(form, "row").tolist() == [9] * 40
        assert tilebase.distance(form[0], "row") == 9
    after = tilebase.apply(array, tilebase.best_moves(array, "row").argmax(1), goal="row")
    assert (tilebase.distance(after, "row") == 8).all() and after.min() == -1
    solution = tilebase.solve(boards[0], [[1, 2, 3], ["?"] * 3, ["?"] * 3])
    assert list(solution.boards())[-1] in rest and "?" in solution._repr_html_()
    assert tilebase.audit(lambda board: board.count("?") - 5, goal="row").exact == 6
    exact = tilebase.audit(lambda some: tilebase.distance(some, "row"), goal="row", batch_size=999)
    assert exact.exact == sum(tilebase.depths(goal="row")) == 9 * 8 * 7 * 6


def test_identical_tiles():
    goal, start = "1 1 2/2 0 3/3 4 4", numpy.array([[1, 0, 2], [2, 1, 3], [3, 4, 4]])
    assert tilebase.distance(start, goal) == 1
    assert tilebase.distance([start, start], goal).tolist() == [1, 1]
    with pytest.raises(tilebase.InputError, match="board 1 .*tile 1 is in the start once"):
        tilebase.distance(numpy.array([start.ravel(), GOAL]), goal)


def test_an_unsolvable_board():
    assert tilebase.solve("213456780") is None
    assert tilebase.distance("213456780") is None
    assert tilebase.best_moves("213456780") == []
    assert tilebase.check("213456780", "unsolvable") and not tilebase.check("213456780", "U")
    assert list(tilebase.solve("213456780", rules="diagonal").boards())[-1] == GOAL


@pytest.mark.parametrize("missing", [None, "", [], float("nan")])
def test_a_missing_answer_claims_nothing(missing):
    verdicts = [tilebase.check(one, missing).verdict for one in ("213456780", "123456708", GOAL)]
    is_empty_path = missing in ("", [])
    assert verdicts == ["not_solved", "not_solved", "optimal" if is_empty_path else "not_solved"]


def test_a_text_may_bring_its_goal_and_rules():
    text = '{"start": "123/456/078", "goal": "123/456/780", "rules": "multi"}'
    assert tilebase.solve(text).moves == "R2" and "R2" in tilebase.legal_moves(text)
    assert tilebase.distance("Start: 283104765\nGoal: 123804765") == 4
    assert tilebase.distance([text, text]).tolist() == [1, 1]
    with pytest.raises(tilebase.InputError, match="board 1 .* not those of the first"):
        tilebase.distance([text, "123456078"])


def test_keywords_choose_the_moves():
    assert tilebase.solve("a1", "b", moves="numbers").moves == "8 2 1 8"
    assert tilebase.solve("867254301", order="DLRU").moves == "LURDRULURDLLDRRULULDDRUULDDRURD"
    grade = tilebase.check("283104765", "URLLDR", "spiral")
    assert (grade.distance, grade.length, grade.excess) == (4, 6, 2)
    assert (grade.step, grade.better, grade.other_convention) == (2, "L", False)
    assert tilebase.check("a1", list("DRUL"), "b", moves="tile")
    assert tilebase.check("1 2 3/? ? ?/? ? 0", "L", "row", steps=True).steps[0].tile == "?"


def test_a_folder_that_cannot_hold_tables_gives_a_warning(tmp_path, monkeypatch):
    monkeypatch.delenv("TILEBASE_GENERATE", raising=False)
    (tmp_path / "file").touch()
    with pytest.warns(RuntimeWarning, match="file/tables") as caught:
        assert tilebase.distance("05321/94876", tables="file/tables", time_limit=0) == 55
    assert [warning.filename for warning in caught] == [__file__]


def test_depths_up_to_a_depth(tmp_path):
    published = (ROOT / "data/published/5x5-single-corner-shallow.tsv").read_text().split()[1::2]
    cut = tilebase.depths("5x5", max_depth=12, memory="1M", scratch=tmp_path / "scratch")
    assert cut == [int(count) for count in published[:13]]
    assert pickle.loads(pickle.dumps(cut)).is_cut and not list((tmp_path / "scratch").iterdir())
    assert "counted only up to 12" in cut._repr_html_() and "mean" not in cut._repr_html_()
    whole = tilebase.depths("2x3", "row", rules="multi", max_depth=99, memory=10**9)
    assert whole == tilebase.depths("2x3", "row", rules="multi") and not whole.is_cut
    with pytest.raises(tilebase.ResourceError, match="give scratch=") as caught:
        tilebase.depths("5x5", max_depth=60)
    assert caught.value.code == "no_room"
    for keywords in ({"memory": "8"}, {"deepest": True}, {"tables": "."}):
        with pytest.raises(tilebase.InputError):
            tilebase.depths(max_depth=3, **keywords)


def test_the_deepest_boards(plain):
    found = tilebase.depths(deepest=True)
    assert found == tilebase.depths() and tilebase.depths().deepest is None
    assert sorted(found.deepest) == sorted(board for board in plain if plain[board] == 31)
    wide = tilebase.depths("2x4", "spiral", deepest=True, memory="64M")
    assert tilebase.distance(wide.deepest, "spiral").tolist() == [len(wide) - 1] * wide[-1]


def test_memory_and_scratch_reach_the_generator():
    Path("file").touch()
    for function in (tilebase.generate, tilebase.depths):
        with pytest.raises(tilebase.ResourceError, match="file/inside"):
            function("3x4", memory="16M", scratch="file/inside")


def test_samples_and_depths(plain):
    assert tilebase.depths() == numpy.bincount(list(plain.values())).tolist()
    boards = tilebase.sample(depth=20, count=50, seed=3)
    assert len(set(boards)) == 50 and {plain[board] for board in boards} == {20}
    assert boards == tilebase.sample(depth=20, count=50, seed=3, threads=1)
    with pytest.raises(tilebase.InputError, match="only 2 .* allow_fewer="):
        tilebase.sample(depth=31, count=3)


def test_an_audit_gives_the_published_figures():
    def with_blank(board):
        homes = ((tile - 1) % 9 for tile in board)
        return sum(abs(at // 3 - to // 3) + abs(at % 3 - to % 3) for at, to in enumerate(homes))

    result = tilebase.audit(with_blank)
    assert (result.overestimated, result.inconsistent) == (4650, 136080)
    assert result == tilebase.audit("manhattan-blank")
    assert not result and tilebase.audit("manhattan")
    with pytest.raises(ZeroDivisionError):
        tilebase.audit(lambda board: 1 / 0)
    with pytest.raises(tilebase.InputError, match="return a number"):
        tilebase.audit(lambda board: None)


def test_generated_tables_are_used_and_checked():
    hardest = "05321/94876"
    (table,) = tilebase.generate("2x5", layout="compact")
    assert tilebase.distance(hardest, tables=table) == tilebase.distance(hardest) == 55
    assert len(tilebase.generate((2, 5), patterns="3-3-3", tables="patterns")) == 3
    assert tilebase.distance(hardest, tables="patterns") == 55
    Path("cut.tlb").write_bytes(table.read_bytes()[:-1])
    with pytest.raises(tilebase.TableError):
        tilebase.distance(hardest, tables="cut.tlb")
    with pytest.raises(OSError):
        tilebase.generate("2x2", tables="cut.tlb/inside")


def test_bad_input_names_its_remedy():
    with pytest.raises(ValueError, match="shape="):
        tilebase.distance([1, 2, 3, 4, 5, 0])
    with pytest.raises(tilebase.InputError, match="single, multi or diagonal"):
        tilebase.solve(GOAL, rules="knight")
    for boards in [GOAL, GOAL], numpy.array([GOAL, GOAL]):
        with pytest.raises(tilebase.InputError, match="several boards"):
            tilebase.search(boards)
    with pytest.raises(tilebase.InputError, match="time_limit"):
        tilebase.distance(GOAL, time_limit=-1)
    with pytest.raises(TypeError):
        tilebase.distance(123456780)


def test_a_search_that_runs_out_of_time():
    solution = tilebase.solve(HARD_5X5, "blank-first", time_limit=0.05)
    assert solution.distance is None and solution.lower_bound <= 95 <= solution.length
    assert list(solution.boards())[-1] == tuple(range(25))
    with pytest.raises(tilebase.OutOfReach) as caught:
        tilebase.distance(HARD_5X5, "blank-first", time_limit=0.05)
    assert (caught.value.code, caught.value.line) == ("out_of_time", None)
    assert 70 < caught.value.lower_bound <= 95


@pytest.mark.parametrize(
    "work",
    [
        lambda: tilebase.solve(HARD_5X5, "blank-first", time_limit=0),
        lambda: [tilebase.generate("3x4", rules="diagonal") for _ in range(100)],
    ],
)
def test_ctrl_c(work, tmp_path):
    # A background job starts with SIGINT ignored, and the work would then never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        work()
    assert all(path.suffix == ".tlb" for path in tmp_path.iterdir())
