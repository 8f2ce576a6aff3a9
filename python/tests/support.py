import shlex
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

import leapers

PROJECT = Path(__file__).parents[2]
PROGRAM = Path(sysconfig.get_path("scripts"), "leapers")


def typed(line: str) -> bytes:
    """Returns what the installed command prints for a line that is typed in a shell."""
    return subprocess.run([PROGRAM, *shlex.split(line)], capture_output=True, check=True).stdout


def case(figure: leapers.Figure) -> dict[str, Any]:
    return figure.data["cases"][0]
