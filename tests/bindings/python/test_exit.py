"""The interpreter exits while a daemon thread is in a call."""

import pytest

START = """
import atexit, os, sys, threading, time
import tilebase

FAR = "14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13"

class SlowNumber:
    def __float__(self):
        time.sleep(0.001)
        return 0.0

class SlowToFree(float):
    def __del__(self):
        time.sleep(0.001)

class SlowPath:
    def __fspath__(self):
        time.sleep(0.001)
        return "."

class SlowExit:
    # Freed while the interpreter exits, so that the thread has time to ask for the GIL.
    def __del__(self, sleep=time.sleep):
        sleep(0.1)

def start(call):
    def repeat():
        while True:
            call()
    threading.Thread(target=repeat, daemon=True).start()
    time.sleep(0.1)

def search():
    tilebase.solve(FAR, "blank-first", time_limit=0)
"""


@pytest.mark.parametrize("linger", ["", "sys.linger = SlowExit()"])
@pytest.mark.parametrize(
    "call",
    [
        "search()",
        "tilebase.generate('3x4', rules='diagonal')",
        "tilebase.generate('2x2')",
        "tilebase.depths('2x2', tables=SlowPath())",
        "tilebase.sample('2x5', count=1000)",
        "tilebase.search(FAR, 'blank-first', heuristic=lambda board: SlowNumber())",
        "tilebase.audit(lambda board: sum(board))",
        "tilebase.audit(lambda board: SlowNumber())",
        "tilebase.audit(lambda board: SlowToFree())",
    ],
)
def test_the_exit_is_clean(call, linger, run, tmp_path):
    result = run(START + f"start(lambda: {call})\n{linger}\nsys.exit(7)", status=7)
    assert result.stderr == ""
    assert [path.name for path in tmp_path.iterdir() if path.suffix != ".tlb"] == []


def test_an_exit_handler_can_wait_for_a_thread(run):
    script = """
def hurry():
    print(tilebase.solve(FAR, "blank-first", time_limit=0.2).length >= 95)
thread = threading.Thread(target=hurry, daemon=True)
thread.start()
atexit.register(thread.join)
"""
    assert run(START + script).stdout == "True\n"


def test_a_forked_child_does_not_wait_for_the_work_of_its_parent(run):
    script = """
start(search)
if os.fork() == 0:
    sys.exit(7)
print(os.waitstatus_to_exitcode(os.wait()[1]))
"""
    assert run(START + script).stdout == "7\n"
