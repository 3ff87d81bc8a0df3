"""A forked child works, whatever its parent has done or is doing."""

import pytest

START = """
import multiprocessing, os, signal, sys, threading, time
import tilebase

HARDEST = "05321/94876"

def work(_=None):
    signal.alarm(60)  # a child that hangs is ended
    boards = tilebase.sample("2x4", depth=20, count=5, seed=1, threads=2)
    assert tilebase.distance(boards, threads=2).tolist() == [20] * 5
    assert tilebase.distance(HARDEST, time_limit=0, threads=2) == 55
    assert len(tilebase.generate("2x4", tables=f"own-{os.getpid()}", threads=2)) == 1
    return boards

def keep_calling(call):
    def repeat():
        while True:
            call()
    threading.Thread(target=repeat, daemon=True).start()

def fork_and_work():
    child = os.fork()
    if child == 0:
        work()
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
"""


def test_after_the_parent_has_used_threads(run):
    run(START + "work()\nfork_and_work()\nwork()")


@pytest.mark.parametrize(
    "call",
    [
        "tilebase.distance([HARDEST] * 50, threads=2)",
        "tilebase.generate('2x4', threads=2)",
        "tilebase.sample('2x4', depth=20, threads=2)",
        "tilebase.heuristic(['123456780'] * 20_000, threads=2)",
    ],
)
def test_while_another_thread_is_in_a_call(call, run):
    run(START + f"keep_calling(lambda: {call})\nfor _ in range(8): fork_and_work()")


def test_while_another_thread_makes_the_table_that_the_child_needs(run):
    script = """
FAR = "0 6 4 3 8 1/11 5 10 9 2 7"
keep_calling(lambda: tilebase.distance(FAR, time_limit=0))
while not os.listdir():
    time.sleep(0.001)
if os.fork() == 0:
    signal.alarm(60)
    os._exit(tilebase.distance(FAR, time_limit=0))
assert os.waitstatus_to_exitcode(os.wait()[1]) == 80
"""
    run(START + script)


def test_a_pool_of_forked_workers(run):
    script = """
keep_calling(lambda: tilebase.sample("2x4", depth=20, threads=2))
with multiprocessing.get_context("fork").Pool(3) as pool:
    drawn = pool.map_async(work, range(6)).get(200)
assert [tilebase.distance(boards).tolist() for boards in drawn] == [[20] * 5] * 6
"""
    run(START + script)


def test_a_pool_of_spawned_workers(run):
    script = """
with multiprocessing.get_context("spawn").Pool(2) as pool:
    assert pool.map(tilebase.distance, tilebase.sample("2x8", depth=5, count=3)) == [5, 5, 5]
"""
    run(START + script)
