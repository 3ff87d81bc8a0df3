"""A program written against the Python package 0.1: every documented name and keyword."""

import re
from pathlib import Path

import numpy
import pytest

import tilebase

TABLES = Path(__file__).resolve().parent / "tables"
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
FAR = "14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13"  # 95 from blank-first
SHORTEST_FROM_FAR = (
    "LDRURRDLURULLLURDLDDRDLUURRULDDRDLURRDLUURURDDDL"
    "UUULURRDLULLDDRRRDLLURULLLDDDRRRUURULLURDLDLLUU"
)


@pytest.fixture(autouse=True)
def sandbox(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEBASE_TABLES", str(tmp_path))
    monkeypatch.setenv("TILEBASE_GENERATE", "0")
    monkeypatch.chdir(tmp_path)


def digits(boards):
    assert all(type(board) is tuple for board in boards)
    return " ".join("".join(map(str, board)) for board in boards)


def test_version():
    assert re.match(r"\d+\.\d+\.\d+", tilebase.__version__)


def test_solve():
    solution = tilebase.solve("283104765", "spiral")
    assert isinstance(solution, tilebase.Solution)
    assert (solution.moves, solution.length, solution.optimal) == ("ULDR", 4, True)
    assert (solution.distance, solution.lower_bound, solution.shape) == (4, 4, (3, 3))
    assert solution.start == (2, 8, 3, 1, 0, 4, 7, 6, 5)
    assert digits(list(solution.boards())) == "283104765 203184765 023184765 123084765 123804765"
    assert solution == tilebase.solve(board="a1", goal="b", moves="blank", rules="single")
    assert tilebase.solve("a1", "b", moves="tile").moves == "DRUL"
    assert tilebase.solve("a1", "b", moves="numbers").moves == "8 2 1 8"
    assert tilebase.solve("867254301", order="DLRU").moves == "LURDRULURDLLDRRULULDDRUULDDRURD"
    assert tilebase.solve("213456780") is None
    assert tilebase.solve("213456780", rules="diagonal").moves == "UL U L DR DR"
    assert tilebase.solve([1, 2, 3, 4, 0, 5], shape="3x2", tables=TABLES).shape == (3, 2)


def test_distance():
    rows = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]
    forms = ["867254301", rows, tuple(map(tuple, rows)), sum(rows, []), numpy.array(rows)]
    forms.append([[8, 6, 7], [2, 5, 4], [3, None, 1]])
    assert [tilebase.distance(form) for form in forms] == [31] * 6
    assert tilebase.distance(board=rows, goal=GOAL, rules="multi") == 20
    assert tilebase.distance([1, 2, 3, 4, 0, 5], shape=(2, 3)) == 1
    assert tilebase.distance([1, 2, 3, 4, 0, 5], [[1, 2, 3], [4, 5, 0]]) == 1
    assert tilebase.distance("213456780") is None


def test_arrays():
    boards = numpy.array([GOAL, (2, 1) + GOAL[2:], GOAL[:7] + (0, 8)])
    assert tilebase.distance(boards).tolist() == [0, -1, 1]
    assert tilebase.distance(boards.reshape(3, 3, 3).astype("uint8")).tolist() == [0, -1, 1]
    assert tilebase.distance(numpy.array([[1, 2, 3, 4, 0, 5]] * 2), shape="2x3").tolist() == [1, 1]


def test_best_moves():
    assert tilebase.best_moves((1, 2, 3, 4, 0, 5, 7, 8, 6)) == ["R"]
    assert tilebase.best_moves(board="a1", goal="spiral", moves="numbers") == ["8"]
    assert tilebase.best_moves("123045", shape="2x3", rules="multi", tables=TABLES) == ["R2"]
    assert tilebase.best_moves("213456780") == tilebase.best_moves(GOAL) == []


def test_check():
    grade = tilebase.check("283104765", "URLLDR", "spiral")
    assert isinstance(grade, tilebase.Grade) and not grade and grade.explanation
    assert (grade.verdict, grade.solvable, grade.other_convention) == ("suboptimal", True, False)
    assert (grade.distance, grade.length, grade.excess) == (4, 6, 2)
    assert (grade.step, grade.better) == (2, "L")
    assert tilebase.check(board="a1", answer=list("DRUL"), goal="b", moves="tile")
    assert tilebase.check("123045", "R2", shape="2x3", rules="multi", tables=TABLES)
    assert tilebase.check("213456780", None).verdict == "optimal"
    assert tilebase.check("a1", "UU", "b").verdict == "illegal"
    assert tilebase.check("a1", "DRUL", "b").verdict == "not_solved"


def test_time_limit():
    hurried = {"goal": "blank-first", "time_limit": 0.02}
    solution = tilebase.solve(FAR, **hurried)
    assert not solution.optimal and solution.distance is None
    assert solution.lower_bound <= 95 <= solution.length
    assert tilebase.check(FAR, SHORTEST_FROM_FAR, **hurried).verdict == "valid"
    for exact in tilebase.distance, tilebase.best_moves:
        with pytest.raises(tilebase.OutOfReach):
            exact(FAR, **hurried)
    assert tilebase.distance("12345/67809", time_limit=0) == 1


def test_depths():
    assert tilebase.depths() == tilebase.depths("3x3", "standard")
    assert tilebase.depths()[:5] == [1, 2, 4, 8, 16]
    assert tilebase.depths(shape=(3, 3), goal="spiral")[:3] == [1, 4, 8]
    assert tilebase.depths("2x2", rules="diagonal", tables=TABLES, threads=1) == [1, 3, 6, 9, 5]


def test_sample():
    def drawn(*arguments, **keywords):
        return digits(tilebase.sample(*arguments, **keywords))

    assert drawn("3x3", depth=20, count=3, seed=1) == "261354078 056123784 048512736"
    assert drawn(depth=(10, 11), count=2, seed=3, per_depth=True, one_path=True) == (
        "053276148 123768054 501263478 435281706"
    )
    assert drawn(depth=31, count=3, seed=1, allow_fewer=True) == "867254301 647850321"
    assert drawn("3x3", "spiral", rules="multi", count=2, seed=4) == "436075812 721543806"
    assert drawn(shape="2x5", goal="standard", depth=40, seed=6, tables=TABLES, threads=2) == (
        "5321896047"
    )
    assert tilebase.distance(tilebase.sample(depth=12)[0]) == 12


def test_audit():
    result = tilebase.audit("linear-conflict-pairs")
    assert isinstance(result, tilebase.Audit) and isinstance(result.by_depth[31], tilebase.Figures)
    assert not result and not result.admissible and not result.consistent
    assert (result.states, result.exact, result.overestimated) == (181440, 2989, 7)
    assert (result.edges, result.inconsistent, result.by_depth[31].states) == (483840, 1800, 2)
    assert (result.mean_value, result.mean_error, result.mean_absolute_error) == pytest.approx(
        (15.166667, 6.805732, 6.805908)
    )
    assert result.overestimates[0] == tilebase.Overestimate(
        board=(7, 8, 0, 6, 5, 4, 1, 2, 3), distance=26, value=28
    )
    assert result.inconsistencies[0] == tilebase.Inconsistency(
        board=(7, 0, 2, 1, 5, 3, 4, 8, 6), distance=13, value=11, move="L", next_value=8
    )
    names = ["misplaced", "manhattan", "linear-conflict", "manhattan-blank"]
    assert [bool(tilebase.audit(name, "2x3", "spiral")) for name in names] == [True] * 3 + [False]
    own = tilebase.audit(
        heuristic=lambda board: int(board != (0, 1, 2, 3)),
        shape="2x2",
        goal="blank-first",
        rules="diagonal",
        tables=TABLES,
        threads=1,
    )
    assert own and (own.states, own.exact) == (24, 4)


def test_generate(tmp_path):
    assert tilebase.generate("3x2") == [tmp_path / "2x3-single-blank-r2c3-full.tlb"]
    (table,) = tilebase.generate(
        shape=(2, 4), goal="blank-first", rules="multi", layout="compact", tables="made", threads=1
    )
    assert table.resolve() == tmp_path / "made/2x4-multi-blank-r2c4-compact.tlb"
    assert table.read_bytes() == (TABLES / table.name).read_bytes()
    assert len(tilebase.generate("2x4", "standard", patterns=True)) == 2
    assert sorted(path.name for path in tilebase.generate("2x5", patterns="3-3-3")) == sorted(
        path.name for path in (TABLES / "patterns").iterdir()
    )


@pytest.mark.parametrize("tables", ["", "2x5-single-blank-r2c5-compact.tlb", "patterns"])
def test_the_released_tables_answer(tables):
    assert tilebase.distance("05321/94876", tables=TABLES / tables) == 55
    assert tilebase.distance("05321/94876", tables=str(TABLES / tables)) == 55


def test_errors():
    Path("cut.tlb").write_bytes((TABLES / "2x4-single-blank-r2c4-full.tlb").read_bytes()[:-1])
    for kinds, call in [
        ((tilebase.InputError, ValueError), lambda: tilebase.distance("123456580")),
        ((tilebase.InputError,), lambda: tilebase.sample(depth=31, count=3)),
        ((tilebase.TableError,), lambda: tilebase.distance("1234/5607", tables="cut.tlb")),
        ((tilebase.TableError,), lambda: tilebase.depths("2x7")),
        ((tilebase.ResourceError, OSError), lambda: tilebase.generate("2x2", tables="cut.tlb/in")),
    ]:
        with pytest.raises(tilebase.Error) as caught:
            call()
        assert all(isinstance(caught.value, kind) for kind in kinds)
    assert issubclass(tilebase.OutOfReach, tilebase.Error)
    with pytest.raises(TypeError):
        tilebase.distance(123456780)
