"""Has CMake build the Python module."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


def pybind11_options() -> list[str]:
    """Points CMake to pip's pybind11. Without one, it finds the system's."""
    found = subprocess.run(
        [sys.executable, "-m", "pybind11", "--cmakedir"], capture_output=True, text=True
    )
    return [f"-Dpybind11_DIR={found.stdout.strip()}"] if found.returncode == 0 else []


class CMakeBuild(build_ext):
    def build_extension(self, ext: Extension) -> None:
        if shutil.which("cmake") is None:
            sys.exit("tilebase is built with CMake, which is missing; install it and try again")
        folder = Path(self.build_temp)
        options = ["-DTILEBASE_PROGRAMS=OFF", "-DTILEBASE_PYTHON=ON", *pybind11_options()]
        options.append(f"-DPython_EXECUTABLE={sys.executable}")
        options += shlex.split(os.environ.get("CMAKE_ARGS", ""))
        subprocess.run(["cmake", "-S", str(ROOT), "-B", str(folder), *options], check=True)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
        subprocess.run(["cmake", "--build", str(folder), "--parallel", jobs], check=True)
        target = Path(self.get_ext_fullpath(ext.name))  # type: ignore[no-untyped-call]
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(folder / "bindings/python" / target.name, target)


setup(
    version=re.findall(r"tilebase VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    license="MIT",
    ext_modules=[Extension("tilebase._core", [])],
    cmdclass={"build_ext": CMakeBuild},
)
