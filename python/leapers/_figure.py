"""What each command returns."""

import functools
import json
import os
import sys
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from types import FrameType
from typing import Any

from . import _display
from ._display import Bundle, Picture
from ._program import Error
from ._request import Command, Request
from ._values import File

# These are parts of the program's messages. The first warns of an option that only other formats use, and is never
# passed on, since any format may be asked for next.
_FOR_OTHER_FORMATS = "has no effect: it is for "
_OVER_A_LIMIT = ", and the limit is "
_ONE_CASE_ONLY = " holds one case, "


class Figure:
    """A figure or a report, as a function like `reach` returns it. It shows itself in a notebook.

    It keeps its input files as they were at the call, and runs the program again for each other format.
    """

    __module__ = "leapers"

    def __init__(self, request: Request, *, as_report: bool = False, may_play: bool = False) -> None:
        self._request = request
        self._warned: set[str] = set()
        self._pictures: list[Picture] = []
        self._bundle: Bundle | None = None
        # Drawing at once raises every error at the call, even those that only the layout finds.
        try:
            if as_report or "svg" not in request.command.formats:
                self._bundle = _display.of_report(self.encode("md"))
            else:
                self._pictures = [self._draw(variant, may_play) for variant in _display.variants(request)]
        except Error as error:
            if _ONE_CASE_ONLY in error.message:
                error = Error(f"`{request.command.name}` takes one case", "call it once for each knight and board")
            if as_report or _OVER_A_LIMIT not in error.message or not self._fits_some_format():
                raise error from None
            self._bundle = {"text/plain": f"This is too large to show: {error.message}. Use its `save` or `data`."}, {}

    @functools.cached_property
    def data(self) -> dict[str, Any]:
        """All the numbers: the command's JSON, as dicts and lists."""
        document: dict[str, Any] = json.loads(self.encode("json"))
        return document

    def report(self) -> "Figure":
        """Returns the same figure, which now shows as its prose and tables, and not as its picture."""
        return Figure(self._request, as_report=True)

    def encode(self, format: str) -> bytes:
        """Returns the bytes of a file in a format like "png", "svg", "pdf", "gif", "csv" or "dot"."""
        return self._run(self._request, f"--format={format}")

    def save(self, path: File, *more_paths: File) -> None:
        """Writes each file whole or not at all, in the format of its extension, and makes any missing folders.

        A name may hold `{knight}`, `{theme}`, `{frame}` and the other placeholders of `--output`.
        """
        names = [os.path.expanduser(os.fsdecode(name)) for name in (path, *more_paths)]
        # The program guards only the files that it reads, and it reads a copy of one that has changed.
        for name in names:
            if any(file.is_at(name) for file in self._request.files()):
                raise Error(f"`{name}` is one of this figure's inputs", "save it under another name")
        self._run(self._request, *(f"--output={name}" for name in names))

    def __repr__(self) -> str:
        description = f": {self._pictures[0].description()}" if self._pictures else ""
        return f"<leapers.{self._request.command.name}{description}>"

    def __str__(self) -> str:
        """Returns the report as plain text, if the command has one."""
        return self.encode("text").decode().rstrip("\n") if "text" in self._request.command.formats else repr(self)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Bundle:
        self._bundle = self._bundle or _display.of_pictures(self._pictures)
        data, metadata = self._bundle
        return dict(data), dict(metadata)

    def _draw(self, request: Request, may_play: bool) -> Picture:
        request = _display.playing(request) if may_play else request
        return Picture(request, self._run(request, "--format=svg"), is_animated="animate" in request.values)

    def _fits_some_format(self) -> bool:
        """Returns whether some format is within the limits and uses every option, so that the call had a purpose."""
        for format in self._request.command.formats:
            try:
                _, notes = self._request.run(f"--format={format}", "--dry-run")
            except Error:
                continue
            if format != "svg" and not any(_FOR_OTHER_FORMATS in note for note in notes):
                return True
        return False

    def _run(self, request: Request, *output_words: str) -> bytes:
        output, notes = request.run(*output_words)
        for note in notes:
            if _FOR_OTHER_FORMATS not in note and note not in self._warned:
                self._warned.add(note)
                _warn(note)
        return output


def draw(command: Command, arguments: Mapping[str, Any]) -> Figure:
    """Makes the figure for the arguments of one of the package's functions."""
    given = [part for item in arguments.get("parts", ()) for part in _listed(item)]
    parts = [_as_part(number, part) for number, part in enumerate(given, 1)]
    if "parts" in arguments and not parts:
        raise Error("`compose` was given no part", 'give it figures, like leapers.reach("camel")')
    return Figure(command.request(arguments, parts), may_play=arguments.get("animate", False) is None)


def _listed(item: object) -> Iterable[object]:
    return item if isinstance(item, Iterable) and not isinstance(item, str) else [item]


def _as_part(number: int, figure: object) -> Request:
    """Returns a figure's request without the options that only a whole page takes."""
    if not isinstance(figure, Figure):
        raise Error(f"part {number}, {figure!r}, is not a figure", 'give figures, like leapers.reach("camel")')
    request = figure._request
    kept = {key: values for key, values in request.values.items() if request.command.options[key].suits_a_part}
    if left_out := [f"`{keyword}`" for keyword in request.values if keyword not in kept]:
        _warn(f"part {number} loses {', '.join(left_out)}: only a whole page takes such options")
    return replace(request, values=kept)


def _warn(message: str) -> None:
    """Warns at the line of the user's own code."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in ("leapers", "functools"):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
