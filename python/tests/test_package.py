"""The installed package is whole, typed, and uses its own program."""

import importlib.metadata
import os
import re
import subprocess
import sys
from pathlib import Path

from support import PROJECT, typed

import leapers


def test_every_version_is_the_crates() -> None:
    version = re.search(r'^version = "(.*)"', (PROJECT / "Cargo.toml").read_text(), re.MULTILINE)[1]
    assert leapers.__version__ == version
    assert typed("--version").decode() == f"leapers {version}\n"


def test_it_needs_no_other_package() -> None:
    assert not importlib.metadata.requires("leapers")


def test_another_program_on_the_path_is_not_used() -> None:
    Path("leapers").write_text("#!/bin/sh\nexit 9\n")
    Path("leapers").chmod(0o755)
    script = "import leapers; print(leapers.reach().data['cases'][0]['reached'])"
    ran = subprocess.run(
        [sys.executable, "-c", script], env={"PATH": os.getcwd()}, capture_output=True, text=True, check=False
    )
    assert (ran.stdout, ran.stderr) == ("64\n", "")


def test_a_docstring_has_the_programs_help() -> None:
    assert "to: Draw and count the shortest paths to this square" in leapers.reach.__doc__


USER_SCRIPT = """\
from pathlib import Path
import numpy as np
import leapers
figure = leapers.reach("camel", (3, 2), (range(3), 1), board=[np.int64(8), (5, 4)], from_=["a1", (1, 1)], hide=["notes"])
leapers.compose(figure, leapers.roam(path=[(0, 0), (1, 2)], mark={"d4": "home"})).save(Path("a.png"))
leapers.map(values=np.eye(3), theme=[Path("a.toml"), "dark"], arrow=("a1", "b3"), labels=False, width=400)
leapers.reach(bord=8)
leapers.roam(steps="many")
"""


def test_mypy_catches_a_misspelt_keyword_and_a_wrong_type() -> None:
    Path("user.py").write_text(USER_SCRIPT)
    ran = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "user.py"], capture_output=True, text=True, check=False
    )
    errors = re.findall(r"^user\.py:(\d+): error: .*\[(.*)\]$", ran.stdout, re.MULTILINE)
    assert errors == [("7", "call-arg"), ("8", "arg-type")], ran.stdout
