import subprocess
import sys

import pytest

from plain import distances_to


@pytest.fixture(scope="session")
def plain():
    """The distance of every 3x3 board."""
    return distances_to((1, 2, 3, 4, 5, 6, 7, 8, 0))


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Each test works in an empty folder, which also holds its tables."""
    monkeypatch.setenv("TILEBASE_TABLES", str(tmp_path))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    """Runs a script in another interpreter, which must end with that status."""

    def run_script(script, status=0):
        command = [sys.executable, "-c", script]
        result = subprocess.run(command, capture_output=True, text=True, timeout=300)
        assert result.returncode == status, result.stderr
        return result

    return run_script
