"""A call of one command, and the command line that it stands for."""

import shlex
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from . import _program, _values
from ._files import InputFile
from ._program import Error
from ._values import Speller, Value


@dataclass(frozen=True)
class Option:
    """An option, as the program declares it. `key` is its long flag, without the dashes."""

    key: str
    spell: Speller
    is_positional: bool = False
    repeats: bool = False
    has_default: bool = False
    suits_a_part: bool = False

    def values(self, keyword: str, given: object) -> tuple[Value, ...]:
        try:
            values = tuple(self.spell(given))
        except Error as error:
            raise Error(f"{keyword}: {error.message}", error.hint) from None
        if not values and self.has_default:
            raise Error(f"{keyword}: the list is empty", "give at least one value, or leave it out for the default")
        if len(values) > 1 and not self.repeats:
            raise Error(f"{keyword}: it takes one value, and got {len(values)}", "make a figure for each")
        return values


@dataclass(frozen=True)
class Command:
    """A command, as the program declares it. Its default format comes first, and its options are listed by keyword."""

    name: str
    formats: Sequence[str]
    options: Mapping[str, Option]

    def request(self, arguments: Mapping[str, object], parts: "Sequence[Request]" = ()) -> "Request":
        values = {}
        for keyword, option in self.options.items():
            given = arguments.get(keyword)
            if given is not None and not (option.is_positional and given == ()):
                values[keyword] = option.values(keyword, given)
        for grid in values.get("values", ()):
            if isinstance(grid, InputFile) and grid.grid_size:
                sizes = [f"{size}x{size}" if "x" not in str(size) else size for size in values.get("board", ())]
                if sizes not in ([], [grid.grid_size]):
                    raise Error(f"the grid of `values` is {grid.grid_size}, and `board` differs", "leave out `board`")
                values["board"] = (grid.grid_size,)
        return Request(self, {keyword: value for keyword, value in values.items() if value}, tuple(parts))


@dataclass(frozen=True)
class Request:
    command: Command
    values: Mapping[str, tuple[Value, ...]]
    parts: "tuple[Request, ...]"

    def changed(self, **values: tuple[Value, ...]) -> "Request":
        """Returns the request with other values for some keywords. An empty tuple leaves its option out."""
        return replace(self, values={**self.values, **values})

    def files(self) -> Iterator[InputFile]:
        for values in self.values.values():
            yield from (value for value in values if isinstance(value, InputFile))
        for part in self.parts:
            yield from part.files()

    def run(self, *output_words: str) -> tuple[bytes, list[str]]:
        with tempfile.TemporaryDirectory(prefix="leapers-") as scratch:
            name, *words = self._words(Path(scratch))
            return _program.run([name, *output_words, *words], scratch)

    def _words(self, scratch: Path) -> list[str]:
        """Joins each value to its flag, or puts it after `--`, so that none can be taken for an option."""
        flags = []
        positionals = [shlex.join(part._words(scratch)) for part in self.parts]
        for keyword, values in self.values.items():
            option = self.command.options[keyword]
            texts = [value if isinstance(value, str) else str(value.path(scratch)) for value in values]
            if option.is_positional:
                positionals += texts
            else:
                flags += [f"--{option.key}" + ("" if option.spell is _values.switch else f"={text}") for text in texts]
        return [self.command.name, *flags, "--", *positionals]
