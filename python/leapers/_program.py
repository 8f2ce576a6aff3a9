"""Runs the program that came with this module, and reads what it reports."""

import functools
import importlib.metadata
import os
import re
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path

# An interrupted program has this long to delete its temporary files.
_SECONDS_TO_STOP = 2


class Error(ValueError):
    """A request was refused or failed. `message` says why, and `hint`, if there is one, says what to do next."""

    __module__ = "leapers"

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message, hint)
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.message}\nhint: {self.hint}" if self.hint else self.message


@functools.cache
def program() -> Path:
    """Returns the wheel's own program. The PATH is not searched, since it may lead to another version."""
    name = "leapers.exe" if os.name == "nt" else "leapers"
    # `pip install --target` moves the program without correcting its record.
    places = [Path(__file__).parent.parent / "bin" / name]
    for distribution in importlib.metadata.distributions(name="leapers"):
        places += [Path(str(file.locate())) for file in distribution.files or () if file.name == name]
    for place in places:
        if place.is_file():
            return place.resolve()
    raise Error("the program that belongs to this module is missing", "install `leapers` again with pip")


def run(words: Sequence[str], scratch: str) -> tuple[bytes, list[str]]:
    """Returns the program's output and warnings, or raises its first error. Messages lose the folders in `scratch`."""
    command = [str(program()), *words]
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    except ValueError as error:
        raise Error(f"a value is not valid text: {error}", "take that character out") from None
    except OSError as error:
        hint = "give long lists in a file, as `path_file` or `shape`, or as ranges" if len(words) > 1000 else None
        raise Error(f"cannot start {command[0]}: {error.strerror}", hint) from error
    with child:
        try:
            output, errors = child.communicate()
        except BaseException:
            _stop(child)
            raise
    report = re.sub(re.escape(scratch) + r"[/\\]\w+[/\\]", "", errors.decode(errors="replace"))
    if child.returncode:
        raise _first_error(report, child.returncode)
    return output, re.findall(r"^warning: (.*)", report, re.MULTILINE)


def _stop(child: "subprocess.Popen[bytes]") -> None:
    try:
        child.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        child.wait(_SECONDS_TO_STOP)
    except subprocess.TimeoutExpired:
        pass
    finally:
        child.kill()
        child.wait()


def _first_error(report: str, status: int) -> Error:
    errors = re.split(r"^error: ", report, flags=re.MULTILINE)[1:]
    if not errors:
        return Error(f"the program ended with status {status}. {report.strip()}".rstrip())
    message, _, rest = errors[0].partition("\n")
    # An error in a theme's file comes with its place, and with the line that it is about.
    if place := re.match(r" *--> (.*)", rest):
        message = f"{place[1]}: {message}"
    hint = re.search(r"^ +(?:= )?hint: (.*)", rest, re.MULTILINE)
    return Error(message, hint[1] if hint else None)
