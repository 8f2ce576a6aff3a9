"""Times whole processes, each in a fresh folder."""

import os
import shlex
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LEAPERS = ROOT / "target" / "release" / "leapers"
SCRATCH = ROOT / "target" / "bench"

# Settings that pin OpenBLAS to an older processor would slow the Python side.
ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith("OPENBLAS_")}


@dataclass
class Run:
    seconds: float
    output: str


def leapers(arguments: str) -> list[str]:
    return [str(LEAPERS), *shlex.split(arguments)]


def run(command: list[str], folder: Path) -> Run:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True, check=True)
    return Run(time.perf_counter() - start, done.stdout)


def peak_megabytes(command: list[str], folder: Path) -> float:
    """GNU time measures the peak, since a child of this process would start from this process's own peak."""
    report = SCRATCH / "peak.txt"
    run(["time", "--format=%M", f"--output={report}", *command], folder)
    return int(report.read_text()) * 1024 / 1e6
