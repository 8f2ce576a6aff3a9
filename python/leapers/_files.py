"""The files that a figure reads, kept as they were when it was made."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

# The program refuses any larger input, so there is no need to keep one.
_MAX_BYTES = 1 << 28


@dataclass(frozen=True)
class InputFile:
    """A file's bytes. It has no `original` if it was made from Python values, and no `content` if it is unreadable."""

    name: str
    content: bytes | None
    original: Path | None = None
    grid_size: str | None = None

    @classmethod
    def read(cls, name: "str | os.PathLike[str]") -> "InputFile":
        path = Path(os.path.expanduser(name)).absolute()
        return cls(path.name, _content(path), path)

    def path(self, scratch: Path) -> Path:
        """Returns the original while it is unchanged, so that the program guards it, and otherwise a copy."""
        if self.original and (self.content is None or self.content == _content(self.original)):
            return self.original
        copy = Path(tempfile.mkdtemp(dir=scratch), self.name)
        copy.write_bytes(self.content or b"")
        return copy

    def is_at(self, name: str) -> bool:
        try:
            return self.original is not None and self.original.samefile(name)
        except (OSError, ValueError):
            return False


def _content(path: Path) -> bytes | None:
    """Returns None for a file that cannot be read. The program will say why."""
    try:
        return path.read_bytes() if path.is_file() and path.stat().st_size <= _MAX_BYTES else None
    except (OSError, ValueError):
        return None
