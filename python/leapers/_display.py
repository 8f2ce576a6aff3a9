"""What a notebook shows of a figure or a report."""

import base64
import html
import itertools
import re
from dataclasses import dataclass
from typing import Any, TypeAlias

from ._program import Error
from ._request import Request

Bundle: TypeAlias = tuple[dict[str, str], dict[str, Any]]

# A walk that is estimated to take longer than this to animate has thousands of moves, and shows as a still.
_MAX_SECONDS_TO_ANIMATE = 0.1
# A browser is slow to show a still or a table of more bytes than this.
_MAX_BYTES = 2_000_000


@dataclass(frozen=True)
class Picture:
    """A picture in one theme and at one width."""

    request: Request
    svg: bytes
    is_animated: bool

    def size(self) -> tuple[int, int]:
        width, height = self._attribute("viewBox").split()[2:]
        return round(float(width)), round(float(height))

    def description(self) -> str:
        return html.unescape(self._attribute("aria-label"))

    def png(self) -> str:
        """Returns a still in base 64, with twice the pixels each way where the limits allow."""
        still = self.request.changed(animate=()) if "animate" in self.request.values else self.request
        try:
            return _base64(still.changed(scale=("2",)).run("--format=png")[0])
        except Error:
            return _base64(still.run("--format=png")[0])

    def markup(self) -> str:
        """Returns an `<img>`, since an inlined SVG would share its ids and styles with the whole page."""
        is_heavy = len(self.svg) > _MAX_BYTES and not self.is_animated
        source = f"png;base64,{self.png()}" if is_heavy else f"svg+xml;base64,{_base64(self.svg)}"
        width, height = self.size()
        return (
            f'<img src="data:image/{source}" width="{width}" height="{height}" '
            f'style="max-width:100%;height:auto" alt="{html.escape(self.description())}">'
        )

    def _attribute(self, name: str) -> str:
        root = self.svg[: self.svg.index(b">")].decode()
        found = re.search(f' {name}="([^"]*)"', root)
        return found[1] if found else ""


def variants(request: Request) -> list[Request]:
    """Returns a request for each theme and width, since a picture holds only one of each."""
    keywords = [keyword for keyword in ("theme", "width") if keyword in request.values]
    choices = itertools.product(*(request.values[keyword] for keyword in keywords))
    return [request.changed(**{key: (one,) for key, one in zip(keywords, choice, strict=True)}) for choice in choices]


def playing(request: Request) -> Request:
    """Animates a short figure of a command whose default format is an animation."""
    if request.command.formats[0] != "gif" or "frame" in request.values:
        return request
    animated = request.changed(animate=("",))
    try:
        estimate, _ = animated.run("--format=svg", "--dry-run")
    except Error:
        return request
    seconds = re.match(rb"about ([\d.]+) s", estimate)
    return animated if seconds and float(seconds[1]) <= _MAX_SECONDS_TO_ANIMATE else request


def of_pictures(pictures: list[Picture]) -> Bundle:
    """Returns HTML for the screen and a PNG for print. The PNG's size is left unstated, or it could overrun a page."""
    first = pictures[0]
    data = {"text/html": "\n".join(picture.markup() for picture in pictures), "image/png": first.png()}
    return data, {"image/png": {"alt": first.description()}}


def of_report(markdown: bytes) -> Bundle:
    if len(markdown) > _MAX_BYTES:
        return {"text/plain": "This report is too long to show. Use its `save` or `data`."}, {}
    return {"text/markdown": markdown.decode()}, {}


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
