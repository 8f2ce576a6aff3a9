"""Draws generalized chess knights. Each function is a command of the program, and returns a `Figure`."""

# This file is written from the program's options by `RENEW=1 cargo test --lib python`. Do not edit it.
# fmt: off

from __future__ import annotations

from importlib.metadata import version as _version
from typing import Literal

from . import _values
from ._figure import Figure
from ._figure import draw as _draw
from ._program import Error
from ._request import Command as _Command
from ._request import Option as _Option
from ._values import Board, Count, File, Grid, Knight, Many, Marks, Renames, Square, Text, TwoSquares

__version__ = _version("leapers")
__all__ = ["Error", "Figure", "armies", "atlas", "classes", "clock", "compose", "explain", "leaps", "map", "matrix", "reach", "roam", "survival", "tour", "trapped"]


def leaps(
    *knights: Many[Knight],
    board: Many[Board] | None = None,
    topology: Many[Literal["bounded", "modular", "cylinder", "plane"] | str] | None = None,
    block: Many[Square] | None = None,
    shape: Grid | None = None,
    wall: Text | None = None,
    from_: Many[Square] | None = None,
    together: bool = False,
    url_prefix: Text | None = None,
    jobs: Count | None = None,
    theme: Many[File] | None = None,
    background: Text | None = None,
    palette: Many[str] | None = None,
    color_scale: Literal["auto", "shared", "each"] | str | None = None,
    scale: Count | None = None,
    columns: Count | None = None,
    bare: bool = False,
    table: bool = False,
    width: Many[Text] | None = None,
    height: Text | None = None,
    font_size: Text | None = None,
    font: File | None = None,
    bold_font: File | None = None,
    hide: Many[str] | None = None,
    title: Text | None = None,
    subtitle: Text | None = None,
    alt: Text | None = None,
    caption: Many[Text] | None = None,
    note: Many[Text] | None = None,
    rename: Renames | None = None,
    cell: Count | None = None,
    labels: Literal["auto", "on", "off"] | str | bool | None = None,
    origin: Literal["bottom", "top"] | str | None = None,
    coords: Literal["chess", "0", "1", "centered"] | str | int | None = None,
    flip: bool = False,
    mark: Marks | None = None,
    arrow: Many[TwoSquares] | None = None,
    zoom: Many[TwoSquares] | None = None,
) -> Figure:
    """Draw a knight and the squares that it can leap to.

    Formats: png, webp, svg, pdf, json, csv, html.

    Args:
        knights: A leap (3,1) or a name (camel). Also a compound (2,1+3,1) or ranges (1..4,1..4);
            add @25 for a board of its own [default: 2,1]
        board: 8, 12x5, or ranges like 2..9x2..9. To suit each knight: auto (side 2(a+b), at least
            8), prime (the least prime from there) or fit (just holds its leaps) [one or a list]
            [default: fit]
        topology: bounded, modular, cylinder, plane. Modular wraps both axes, and cylinder only x;
            plane is a window on an endless board [one or a list] [default: bounded]
        block: Take a square (d4) or a rectangle (c3:f6) off the board [one or a list]
        shape: The board as text (. a square, # none), FEN or a PNG's dark pixels
        wall: Just these characters are the shape's gaps
        from_: Start on d4, 3,3, center or far-corner [one or a list] [default: center]
        together: Draw all the pieces on one board
        url_prefix: What stands before each picture's name in html, like /figures/
        jobs: Use at most N threads
        theme: light, dark or FILE.toml. Several need {theme} in -o [one or a list] [default: light]
        background: A CSS colour, or none for a transparent page
        palette: viridis, cividis, magma, inferno, plasma, blues, oranges, greys, okabe-ito, or
            colours like gold,navy
        color_scale: The panels' colour scales: auto, shared, each [default: auto]
        scale: N times the pixels a side, for a sharper image [default: 1]
        columns: How many panels stand in a row
        bare: Draw the board alone, with nothing round it
        table: Arrange the knights' panels in a table, by a and b
        width: The figure's exact width, like 700, 8.4cm or 3.3in. Also px, mm, pt [one or a list]
        height: The figure's exact height
        font_size: The size of ordinary text; other sizes follow [default: 14px]
        font: A TrueType or OpenType font of your own
        bold_font: Another font, for titles and numbers
        hide: Leave out any of title, subtitle, captions, notes, axes, legend, start, grid, insets
        title: A title of your own
        subtitle: The line under the title
        alt: The alt text that is stored in the picture
        caption: The name of each panel or curve in turn [one or a list]
        note: A remark, in place of the figure's own [one or a list]
        rename: Rename a piece, a square, or a label of the legend or an axis [one or a list]
        cell: The side of a square
        labels: Numbers in the squares: auto, on, off [default: auto]
        origin: Where y = 0 is: bottom, top [default: bottom]
        coords: How squares are named: chess, 0, 1, centered. Chess is a1; the others are x,y
            counted from 0, from 1 or from the start
        flip: Show the board from Black's side
        mark: Ring a square, with any text as its callout [one or a list]
        arrow: Draw an arrow, like a1:b3 [one or a list]
        zoom: Add a close-up of this rectangle, like a1:d4 [one or a list]
    """
    return _draw(_LEAPS, locals())


_LEAPS = _Command("leaps", ["png", "webp", "svg", "pdf", "json", "csv", "html"], {
    "knights": _Option("knights", _values.knights, is_positional=True, repeats=True, has_default=True, suits_a_part=True),
    "board": _Option("board", _values.boards, repeats=True, has_default=True, suits_a_part=True),
    "topology": _Option("topology", _values.texts, repeats=True, has_default=True, suits_a_part=True),
    "block": _Option("block", _values.squares, repeats=True, suits_a_part=True),
    "shape": _Option("shape", _values.shape, suits_a_part=True),
    "wall": _Option("wall", _values.texts, suits_a_part=True),
    "from_": _Option("from", _values.squares, repeats=True, has_default=True, suits_a_part=True),
    "together": _Option("together", _values.switch, suits_a_part=True),
    "url_prefix": _Option("url-prefix", _values.texts),
    "jobs": _Option("jobs", _values.texts),
    "theme": _Option("theme", _values.themes, repeats=True, has_default=True),
    "background": _Option("background", _values.texts),
    "palette": _Option("palette", _values.comma_list, suits_a_part=True),
    "color_scale": _Option("color-scale", _values.texts, has_default=True, suits_a_part=True),
    "scale": _Option("scale", _values.texts, has_default=True),
    "columns": _Option("columns", _values.texts),
    "bare": _Option("bare", _values.switch),
    "table": _Option("table", _values.switch, suits_a_part=True),
    "width": _Option("width", _values.texts, repeats=True),
    "height": _Option("height", _values.texts),
    "font_size": _Option("font-size", _values.texts, has_default=True),
    "font": _Option("font", _values.file),
    "bold_font": _Option("bold-font", _values.file),
    "hide": _Option("hide", _values.comma_list, repeats=True, suits_a_part=True),
    "title": _Option("title", _values.texts, suits_a_part=True),
    "subtitle": _Option("subtitle", _values.texts),
    "alt": _Option("alt", _values.texts),
    "caption": _Option("caption", _values.texts, repeats=True, suits_a_part=True),
    "note": _Option("note", _values.texts, repeats=True),
    "rename": _Option("rename", _values.renames, repeats=True, suits_a_part=True),
    "cell": _Option("cell", _values.texts, suits_a_part=True),
    "labels": _Option("labels", _values.on_off, has_default=True, suits_a_part=True),
    "origin": _Option("origin", _values.texts, has_default=True, suits_a_part=True),
    "coords": _Option("coords", _values.texts, suits_a_part=True),
    "flip": _Option("flip", _values.switch, suits_a_part=True),
    "mark": _Option("mark", _values.marks, repeats=True, suits_a_part=True),
    "arrow": _Option("arrow", _values.two_squares, repeats=True, suits_a_part=True),
    "zoom": _Option("zoom", _values.two_squares, repeats=True, suits_a_part=True),
})


def reach(
    *knights: Many[Knight],
    board: Many[Board] | None = None,
    topology: Many[Literal["bounded", "modular", "cylinder", "plane"] | str] | None = None,
    block: Many[Square] | None = None,
    shape: Grid | None = None,
    wall: Text | None = None,
    from_: Many[Square] | None = None,
    to: Square | None = None,
    together: bool = False,
    cycle: Count | None = None,
    url_prefix: Text | None = None,
    jobs: Count | None = None,
    theme: Many[File] | None = None,
    background: Text | None = None,
    palette: Many[str] | None = None,
    color_scale: Literal["auto", "shared", "each"] | str | None = None,
    scale: Count | None = None,
    columns: Count | None = None,
    bare: bool = False,
    table: bool = False,
    width: Many[Text] | None = None,
    height: Text | None = None,
    font_size: Text | None = None,
    font: File | None = None,
    bold_font: File | None = None,
    hide: Many[str] | None = None,
    title: Text | None = None,
    subtitle: Text | None = None,
    alt: Text | None = None,
    caption: Many[Text] | None = None,
    note: Many[Text] | None = None,
    rename: Renames | None = None,
    cell: Count | None = None,
    labels: Literal["auto", "on", "off"] | str | bool | None = None,
    origin: Literal["bottom", "top"] | str | None = None,
    coords: Literal["chess", "0", "1", "centered"] | str | int | None = None,
    flip: bool = False,
    mark: Marks | None = None,
    arrow: Many[TwoSquares] | None = None,
    zoom: Many[TwoSquares] | None = None,
    animate: bool = False,
    frame: Count | None = None,
    delay: Count | None = None,
    hold: Count | None = None,
    once: bool = False,
) -> Figure:
    """Draw the moves needed to reach each square.

    Formats: png, webp, svg, pdf, gif, json, csv, text, md, tex, dot, graphml, html.

    Args:
        knights: A leap (3,1) or a name (camel). Also a compound (2,1+3,1) or ranges (1..4,1..4);
            add @25 for a board of its own [default: 2,1]
        board: 8, 12x5, or ranges like 2..9x2..9. To suit each knight: auto (side 2(a+b), at least
            8), prime (the least prime from there) or fit (just holds its leaps) [one or a list]
            [default: 8]
        topology: bounded, modular, cylinder, plane. Modular wraps both axes, and cylinder only x;
            plane is a window on an endless board [one or a list] [default: bounded]
        block: Take a square (d4) or a rectangle (c3:f6) off the board [one or a list]
        shape: The board as text (. a square, # none), FEN or a PNG's dark pixels
        wall: Just these characters are the shape's gaps
        from_: Start on d4, 3,3, center or far-corner [one or a list] [default: a1]
        to: Draw and count the shortest paths to this square
        together: Draw all the pieces on one board
        cycle: Repeat the palette every N moves
        url_prefix: What stands before each picture's name in html, like /figures/
        jobs: Use at most N threads
        theme: light, dark or FILE.toml. Several need {theme} in -o [one or a list] [default: light]
        background: A CSS colour, or none for a transparent page
        palette: viridis, cividis, magma, inferno, plasma, blues, oranges, greys, okabe-ito, or
            colours like gold,navy
        color_scale: The panels' colour scales: auto, shared, each [default: auto]
        scale: N times the pixels a side, for a sharper image [default: 1]
        columns: How many panels stand in a row
        bare: Draw the board alone, with nothing round it
        table: Arrange the knights' panels in a table, by a and b
        width: The figure's exact width, like 700, 8.4cm or 3.3in. Also px, mm, pt [one or a list]
        height: The figure's exact height
        font_size: The size of ordinary text; other sizes follow [default: 14px]
        font: A TrueType or OpenType font of your own
        bold_font: Another font, for titles and numbers
        hide: Leave out any of title, subtitle, captions, notes, axes, legend, start, grid, insets
        title: A title of your own
        subtitle: The line under the title
        alt: The alt text that is stored in the picture
        caption: The name of each panel or curve in turn [one or a list]
        note: A remark, in place of the figure's own [one or a list]
        rename: Rename a piece, a square, or a label of the legend or an axis [one or a list]
        cell: The side of a square
        labels: Numbers in the squares: auto, on, off [default: auto]
        origin: Where y = 0 is: bottom, top [default: bottom]
        coords: How squares are named: chess, 0, 1, centered. Chess is a1; the others are x,y
            counted from 0, from 1 or from the start
        flip: Show the board from Black's side
        mark: Ring a square, with any text as its callout [one or a list]
        arrow: Draw an arrow, like a1:b3 [one or a list]
        zoom: Add a close-up of this rectangle, like a1:d4 [one or a list]
        animate: Make SVG and PNG move, as a GIF does
        frame: Draw a still of the animation after N steps
        delay: The milliseconds of each step [default: 500]
        hold: The milliseconds of the last frame [default: 2000]
        once: Play once, and do not loop
    """
    return _draw(_REACH, locals())


_REACH = _Command("reach", ["png", "webp", "svg", "pdf", "gif", "json", "csv", "text", "md", "tex", "dot", "graphml", "html"], {
    "knights": _Option("knights", _values.knights, is_positional=True, repeats=True, has_default=True, suits_a_part=True),
    "board": _Option("board", _values.boards, repeats=True, has_default=True, suits_a_part=True),
    "topology": _Option("topology", _values.texts, repeats=True, has_default=True, suits_a_part=True),
    "block": _Option("block", _values.squares, repeats=True, suits_a_part=True),
    "shape": _Option("shape", _values.shape, suits_a_part=True),
    "wall": _Option("wall", _values.texts, suits_a_part=True),
    "from_": _Option("from", _values.squares, repeats=True, has_default=True, suits_a_part=True),
    "to": _Option("to", _values.squares, suits_a_part=True),
    "together": _Option("together", _values.switch, suits_a_part=True),
    "cycle": _Option("cycle", _values.texts, suits_a_part=True),
    "url_prefix": _Option("url-prefix", _values.texts),
    "jobs": _Option("jobs", _values.texts),
    "theme": _Option("theme", _values.themes, repeats=True, has_default=True),
    "background": _Option("background", _values.texts),
    "palette": _Option("palette", _values.comma_list, suits_a_part=True),
    "color_scale": _Option("color-scale", _values.texts, has_default=True, suits_a_part=True),
    "scale": _Option("scale", _values.texts, has_default=True),
    "columns": _Option("columns", _values.texts),
    "bare": _Option("bare", _values.switch),
    "table": _Option("table", _values.switch, suits_a_part=True),
    "width": _Option("width", _values.texts, repeats=True),
    "height": _Option("height", _values.texts),
    "font_size": _Option("font-size", _values.texts, has_default=True),
    "font": _Option("font", _values.file),
    "bold_font": _Option("bold-font", _values.file),
    "hide": _Option("hide", _values.comma_list, repeats=True, suits_a_part=True),
    "title": _Option("title", _values.texts, suits_a_part=True),
    "subtitle": _Option("subtitle", _values.texts),
    "alt": _Option("alt", _values.texts),
    "caption": _Option("caption", _values.texts, repeats=True, suits_a_part=True),
    "note": _Option("note", _values.texts, repeats=True),
    "rename": _Option("rename", _values.renames, repeats=True, suits_a_part=True),
    "cell": _Option("cell", _values.texts, suits_a_part=True),
    "labels": _Option("labels", _values.on_off, has_default=True, suits_a_part=True),
    "origin": _Option("origin", _values.texts, has_default=True, suits_a_part=True),
    "coords": _Option("coords", _values.texts, suits_a_part=True),
    "flip": _Option("flip", _values.switch, suits_a_part=True),
    "mark": _Option("mark", _values.marks, repeats=True, suits_a_part=True),
    "arrow": _Option("arrow", _values.two_squares, repeats=True, suits_a_part=True),
    "zoom": _Option("zoom", _values.two_squares, repeats=True, suits_a_part=True),
    "animate": _Option("animate", _values.switch),
    "frame": _Option("frame", _values.texts, suits_a_part=True),
    "delay": _Option("delay", _values.texts, has_default=True),
    "hold": _Option("hold", _values.texts, has_default=True),
    "once": _Option("once", _values.switch),
})


def roam(
    *knights: Many[Knight],
    board: Many[Board] | None = None,
    topology: Many[Literal["bounded", "modular", "cylinder", "plane"] | str] | None = None,
    block: Many[Square] | None = None,
    shape: Grid | None = None,
    wall: Text | None = None,
    from_: Many[Square] | None = None,
    steps: Count | None = None,
    seed: Many[Count] | None = None,
    fall: bool = False,
    path: Many[Many[Square]] | None = None,
    path_file: File | None = None,
    together: bool = False,
    color_by: Literal["time", "parity", "congruence"] | str | None = None,
    url_prefix: Text | None = None,
    jobs: Count | None = None,
    theme: Many[File] | None = None,
    background: Text | None = None,
    palette: Many[str] | None = None,
    color_scale: Literal["auto", "shared", "each"] | str | None = None,
    scale: Count | None = None,
    columns: Count | None = None,
    bare: bool = False,
    table: bool = False,
    width: Many[Text] | None = None,
    height: Text | None = None,
    font_size: Text | None = None,
    font: File | None = None,
    bold_font: File | None = None,
    hide: Many[str] | None = None,
    title: Text | None = None,
    subtitle: Text | None = None,
    alt: Text | None = None,
    caption: Many[Text] | None = None,
    note: Many[Text] | None = None,
    rename: Renames | None = None,
    cell: Count | None = None,
    labels: Literal["auto", "on", "off"] | str | bool | None = None,
    origin: Literal["bottom", "top"] | str | None = None,
    coords: Literal["chess", "0", "1", "centered"] | str | int | None = None,
    flip: bool = False,
    mark: Marks | None = None,
    arrow: Many[TwoSquares] | None = None,
    zoom: Many[TwoSquares] | None = None,
    tween: Count | None = None,
    animate: bool | None = None,
    frame: Count | None = None,
    delay: Count | None = None,
    hold: Count | None = None,
    once: bool = False,
) -> Figure:
    """Animate a random walk or your own, or draw its whole path.

    Formats: gif, png, webp, svg, pdf, json, csv, html.

    Args:
        knights: A leap (3,1) or a name (camel). Also a compound (2,1+3,1) or ranges (1..4,1..4);
            add @25 for a board of its own [default: 2,1]
        board: 8, 12x5, or ranges like 2..9x2..9. To suit each knight: auto (side 2(a+b), at least
            8), prime (the least prime from there) or fit (just holds its leaps) [one or a list]
            [default: 8]
        topology: bounded, modular, cylinder, plane. Modular wraps both axes, and cylinder only x;
            plane is a window on an endless board [one or a list] [default: bounded]
        block: Take a square (d4) or a rectangle (c3:f6) off the board [one or a list]
        shape: The board as text (. a square, # none), FEN or a PNG's dark pixels
        wall: Just these characters are the shape's gaps
        from_: Start on d4, 3,3, center or far-corner [one or a list] [default: a1]
        steps: How many steps the walk takes [default: 40]
        seed: Picks one of the random outcomes [one or a list] [default: 1]
        fall: Let the knight leap off the board, which ends the walk
        path: Your own walk, like 'a1 b3 c5'. Repeat it for several walks: of one knight, or of each
            knight in turn [one or a list]
        path_file: Your own walk: squares, chess moves, a table, or a grid of step numbers. Also the
            CSV, JSON or text that roam or tour wrote
        together: Draw all the pieces on one board
        color_by: What colour shows: time, parity, congruence [default: time]
        url_prefix: What stands before each picture's name in html, like /figures/
        jobs: Use at most N threads
        theme: light, dark or FILE.toml. Several need {theme} in -o [one or a list] [default: light]
        background: A CSS colour, or none for a transparent page
        palette: viridis, cividis, magma, inferno, plasma, blues, oranges, greys, okabe-ito, or
            colours like gold,navy
        color_scale: The panels' colour scales: auto, shared, each [default: auto]
        scale: N times the pixels a side, for a sharper image [default: 1]
        columns: How many panels stand in a row
        bare: Draw the board alone, with nothing round it
        table: Arrange the knights' panels in a table, by a and b
        width: The figure's exact width, like 700, 8.4cm or 3.3in. Also px, mm, pt [one or a list]
        height: The figure's exact height
        font_size: The size of ordinary text; other sizes follow [default: 14px]
        font: A TrueType or OpenType font of your own
        bold_font: Another font, for titles and numbers
        hide: Leave out any of title, subtitle, captions, notes, axes, legend, start, grid, insets
        title: A title of your own
        subtitle: The line under the title
        alt: The alt text that is stored in the picture
        caption: The name of each panel or curve in turn [one or a list]
        note: A remark, in place of the figure's own [one or a list]
        rename: Rename a piece, a square, or a label of the legend or an axis [one or a list]
        cell: The side of a square
        labels: Numbers in the squares: auto, on, off [default: auto]
        origin: Where y = 0 is: bottom, top [default: bottom]
        coords: How squares are named: chess, 0, 1, centered. Chess is a1; the others are x,y
            counted from 0, from 1 or from the start
        flip: Show the board from Black's side
        mark: Ring a square, with any text as its callout [one or a list]
        arrow: Draw an arrow, like a1:b3 [one or a list]
        zoom: Add a close-up of this rectangle, like a1:d4 [one or a list]
        tween: Frames in each move [default: 4, or fewer if the delay is short]
        animate: Make SVG and PNG move, as a GIF does
        frame: Draw a still of the animation after N steps
        delay: The milliseconds of each step [default: 400]
        hold: The milliseconds of the last frame [default: 2000]
        once: Play once, and do not loop
    """
    return _draw(_ROAM, locals())


_ROAM = _Command("roam", ["gif", "png", "webp", "svg", "pdf", "json", "csv", "html"], {
    "knights": _Option("knights", _values.knights, is_positional=True, repeats=True, has_default=True, suits_a_part=True),
    "board": _Option("board", _values.boards, repeats=True, has_default=True, suits_a_part=True),
    "topology": _Option("topology", _values.texts, repeats=True, has_default=True, suits_a_part=True),
    "block": _Option("block", _values.squares, repeats=True, suits_a_part=True),
    "shape": _Option("shape", _values.shape, suits_a_part=True),
    "wall": _Option("wall", _values.texts, suits_a_part=True),
    "from_": _Option("from", _values.squares, repeats=True, has_default=True, suits_a_part=True),
    "steps": _Option("steps", _values.texts, has_default=True, suits_a_part=True),
    "seed": _Option("seed", _values.texts, repeats=True, has_default=True, suits_a_part=True),
    "fall": _Option("fall", _values.switch, suits_a_part=True),
    "path": _Option("path", _values.walks, repeats=True, suits_a_part=True),
    "path_file": _Option("path-file", _values.file, suits_a_part=True),
    "together": _Option("together", _values.switch, suits_a_part=True),
    "color_by": _Option("color-by", _values.texts, has_default=True, suits_a_part=True),
    "url_prefix": _Option("url-prefix", _values.texts),
    "jobs": _Option("jobs", _values.texts),
    "theme": _Option("theme", _values.themes, repeats=True, has_default=True),
    "background": _Option("background", _values.texts),
    "palette": _Option("palette", _values.comma_list, suits_a_part=True),
    "color_scale": _Option("color-scale", _values.texts, has_default=True, suits_a_part=True),
    "scale": _Option("scale", _values.texts, has_default=True),
    "columns": _Option("columns", _values.texts),
    "bare": _Option("bare", _values.switch),
    "table": _Option("table", _values.switch, suits_a_part=True),
    "width": _Option("width", _values.texts, repeats=True),
    "height": _Option("height", _values.texts),
    "font_size": _Option("font-size", _values.texts, has_default=True),
    "font": _Option("font", _values.file),
    "bold_font": _Option("bold-font", _values.file),
    "hide": _Option("hide", _values.comma_list, repeats=True, suits_a_part=True),
    "title": _Option("title", _values.texts, suits_a_part=True),
    "subtitle": _Option("subtitle", _values.texts),
    "alt": _Option("alt", _values.texts),
    "caption": _Option("caption", _values.texts, repeats=True, suits_a_part=True),
    "note": _Option("note", _values.texts, repeats=True),
    "rename": _Option("rename", _values.renames, repeats=True, suits_a_part=True),
    "cell": _Option("cell", _values.texts, suits_a_part=True),
    "labels": _Option("labels", _values.on_off, has_default=True, suits_a_part=True),
    "origin": _Option("origin", _values.texts, has_default=True, suits_a_part=True),
    "coords": _Option("coords", _values.texts, suits_a_part=True),
    "flip": _Option("flip", _values.switch, suits_a_part=True),
    "mark": _Option("mark", _values.marks, repeats=True, suits_a_part=True),
    "arrow": _Option("arrow", _values.two_squares, repeats=True, suits_a_part=True),
    "zoom": _Option("zoom", _values.two_squares, repeats=True, suits_a_part=True),
    "tween": _Option("tween", _values.texts, has_default=True),
    "animate": _Option("animate", _values.switch),
    "frame": _Option("frame", _values.texts, suits_a_part=True),
    "delay": _Option("delay", _values.texts, has_default=True),
    "hold": _Option("hold", _values.texts, has_default=True),
    "once": _Option("once", _values.switch),
})


def tour(
    *knights: Many[Knight],
    board: Many[Board] | None = None,
    topology: Many[Literal["bounded", "modular", "cylinder", "plane"] | str] | None = None,
    block: Many[Square] | None = None,
    shape: Grid | None = None,
    wall: Text | None = None,
    from_: Many[Square] | None = None,
    closed: bool = False,
    reachable: bool = False,
    symmetry: Literal["auto", "none", "half", "quarter"] | str | None = None,
    seed: Count | None = None,
    effort: Count | None = None,
    url_prefix: Text | None = None,
    jobs: Count | None = None,
    theme: Many[File] | None = None,
    background: Text | None = None,
    palette: Many[str] | None = None,
    color_scale: Literal["auto", "shared", "each"] | str | None = None,
    scale: Count | None = None,
    columns: Count | None = None,
    bare: bool = False,
    table: bool = False,
    width: Many[Text] | None = None,
    height: Text | None = None,
    font_size: Text | None = None,
    font: File | None = None,
    bold_font: File | None = None,
    hide: Many[str] | None = None,
    title: Text | None = None,
    subtitle: Text | None = None,
    alt: Text | None = None,
    caption: Many[Text] | None = None,
    note: Many[Text] | None = None,
    rename: Renames | None = None,
    cell: Count | None = None,
    labels: Literal["auto", "on", "off"] | str | bool | None = None,
    origin: Literal["bottom", "top"] | str | None = None,
    coords: Literal["chess", "0", "1", "centered"] | str | int | None = None,
    flip: bool = False,
    mark: Marks | None = None,
    arrow: Many[TwoSquares] | None = None,
    zoom: Many[TwoSquares] | None = None,
    animate: bool = False,
    frame: Count | None = None,
    delay: Count | None = None,
    hold: Count | None = None,
    once: bool = False,
) -> Figure:
    """Visit every square once, or show why that cannot be done.

    Formats: png, webp, svg, pdf, gif, json, csv, text, md, html.

    Args:
        knights: A leap (3,1) or a name (camel). Also a compound (2,1+3,1) or ranges (1..4,1..4);
            add @25 for a board of its own [default: 2,1]
        board: 8, 12x5, or ranges like 2..9x2..9. To suit each knight: auto (side 2(a+b), at least
            8), prime (the least prime from there) or fit (just holds its leaps) [one or a list]
            [default: 8]
        topology: bounded, modular, cylinder, plane. Modular wraps both axes, and cylinder only x;
            plane is a window on an endless board [one or a list] [default: bounded]
        block: Take a square (d4) or a rectangle (c3:f6) off the board [one or a list]
        shape: The board as text (. a square, # none), FEN or a PNG's dark pixels
        wall: Just these characters are the shape's gaps
        from_: Start on d4, 3,3, center or far-corner [one or a list] [default: a1]
        closed: Accept only a tour that leads back to its start. An open tour starts anywhere,
            unless --from is given
        reachable: Tour only the squares that the start can reach
        symmetry: A turn that leaves the tour unchanged: auto, none, half, quarter. Auto takes the
            highest found quickly; half and quarter imply --closed [default: auto]
        seed: Picks one of the random outcomes [default: 1]
        effort: Search for tours N times as long [default: 1]
        url_prefix: What stands before each picture's name in html, like /figures/
        jobs: Use at most N threads
        theme: light, dark or FILE.toml. Several need {theme} in -o [one or a list] [default: light]
        background: A CSS colour, or none for a transparent page
        palette: viridis, cividis, magma, inferno, plasma, blues, oranges, greys, okabe-ito, or
            colours like gold,navy
        color_scale: The panels' colour scales: auto, shared, each [default: auto]
        scale: N times the pixels a side, for a sharper image [default: 1]
        columns: How many panels stand in a row
        bare: Draw the board alone, with nothing round it
        table: Arrange the knights' panels in a table, by a and b
        width: The figure's exact width, like 700, 8.4cm or 3.3in. Also px, mm, pt [one or a list]
        height: The figure's exact height
        font_size: The size of ordinary text; other sizes follow [default: 14px]
        font: A TrueType or OpenType font of your own
        bold_font: Another font, for titles and numbers
        hide: Leave out any of title, subtitle, captions, notes, axes, legend, start, grid, insets
        title: A title of your own
        subtitle: The line under the title
        alt: The alt text that is stored in the picture
        caption: The name of each panel or curve in turn [one or a list]
        note: A remark, in place of the figure's own [one or a list]
        rename: Rename a piece, a square, or a label of the legend or an axis [one or a list]
        cell: The side of a square
        labels: Numbers in the squares: auto, on, off [default: auto]
        origin: Where y = 0 is: bottom, top [default: bottom]
        coords: How squares are named: chess, 0, 1, centered. Chess is a1; the others are x,y
            counted from 0, from 1 or from the start
        flip: Show the board from Black's side
        mark: Ring a square, with any text as its callout [one or a list]
        arrow: Draw an arrow, like a1:b3 [one or a list]
        zoom: Add a close-up of this rectangle, like a1:d4 [one or a list]
        animate: Make SVG and PNG move, as a GIF does
        frame: Draw a still of the animation after N steps
        delay: The milliseconds of each step [default: 240]
        hold: The milliseconds of the last frame [default: 2000]
        once: Play once, and do not loop
    """
    return _draw(_TOUR, locals())


_TOUR = _Command("tour", ["png", "webp", "svg", "pdf", "gif", "json", "csv", "text", "md", "html"], {
    "knights": _Option("knights", _values.knights, is_positional=True, repeats=True, has_default=True, suits_a_part=True),
    "board": _Option("board", _values.boards, repeats=True, has_default=True, suits_a_part=True),
    "topology": _Option("topology", _values.texts, repeats=True, has_default=True, suits_a_part=True),
    "block": _Option("block", _values.squares, repeats=True, suits_a_part=True),
    "shape": _Option("shape", _values.shape, suits_a_part=True),
    "wall": _Option("wall", _values.texts, suits_a_part=True),
    "from_": _Option("from", _values.squares, repeats=True, has_default=True, suits_a_part=True),
    "closed": _Option("closed", _values.switch, suits_a_part=True),
    "reachable": _Option("reachable", _values.switch, suits_a_part=True),
    "symmetry": _Option("symmetry", _values.texts, has_default=True, suits_a_part=True),
    "seed": _Option("seed", _values.texts, has_default=True, suits_a_part=True),
    "effort": _Option("effort", _values.texts, has_default=True, suits_a_part=True),
    "url_prefix": _Option("url-prefix", _values.texts),
    "jobs": _Option("jobs", _values.texts),
    "theme": _Option("theme", _values.themes, repeats=True, has_default=True),
    "background": _Option("background", _values.texts),
    "palette": _Option("palette", _values.comma_list, suits_a_part=True),
    "color_scale": _Option("color-scale", _values.texts, has_default=True, suits_a_part=True),
    "scale": _Option("scale", _values.texts, has_default=True),
    "columns": _Option("columns", _values.texts),
    "bare": _Option("bare", _values.switch),
    "table": _Option("table", _values.switch, suits_a_part=True),
    "width": _Option("width", _values.texts, repeats=True),
    "height": _Option("height", _values.texts),
    "font_size": _Option("font-size", _values.texts, has_default=True),
    "font": _Option("font", _values.file),
    "bold_font": _Option("bold-font", _values.file),
    "hide": _Option("hide", _values.comma_list, repeats=True, suits_a_part=True),
    "title": _Option("title", _values.texts, suits_a_part=True),
    "subtitle": _Option("subtitle", _values.texts),
    "alt": _Option("alt", _values.texts),
    "caption": _Option("caption", _values.texts, repeats=True, suits_a_part=True),
    "note": _Option("note", _values.texts, repeats=True),
    "rename": _Option("rename", _values.renames, repeats=True, suits_a_part=True),
    "cell": _Option("cell", _values.texts, suits_a_part=True),
    "labels": _Option("labels", _values.on_off, has_default=True, suits_a_part=True),
    "origin": _Option("origin", _values.texts, has_default=True, suits_a_part=True),
    "coords": _Option("coords", _values.texts, suits_a_part=True),
    "flip": _Option("flip", _values.switch, suits_a_part=True),
    "mark": _Option("mark", _values.marks, repeats=True, suits_a_part=True),
    "arrow": _Option("arrow", _values.two_squares, repeats=True, suits_a_part=True),
    "zoom": _Option("zoom", _values.two_squares, repeats=True, suits_a_part=True),
    "animate": _Option("animate", _values.switch),
    "frame": _Option("frame", _values.texts, suits_a_part=True),
    "delay": _Option("delay", _values.texts, has_default=True),
    "hold": _Option("hold", _values.texts, has_default=True),
    "once": _Option("once", _values.switch),
})


def survival(
    *knights: Many[Knight],
    board: Many[Board] | None = None,
    topology: Many[Literal["bounded", "modular", "cylinder", "plane"] | str] | None = None,
    block: Many[Square] | None = None,
    shape: Grid | None = None,
    wall: Text | None = None,
    from_: Many[Square] | None = None,
    steps: Count | None = None,
    at: Many[Count] | None = None,
    digits: Count | None = None,
    log: bool = False,
    exact: bool = False,
    formula: bool = False,
    simulate: Count | None = None,
    seed: Many[Count] | None = None,
    url_prefix: Text | None = None,
    jobs: Count | None = None,
    theme: Many[File] | None = None,
    background: Text | None = None,
    palette: Many[str] | None = None,
    scale: Count | None = None,
    width: Many[Text] | None = None,
    height: Text | None = None,
    font_size: Text | None = None,
    font: File | None = None,
    bold_font: File | None = None,
    hide: Many[str] | None = None,
    title: Text | None = None,
    subtitle: Text | None = None,
    alt: Text | None = None,
    caption: Many[Text] | None = None,
    note: Many[Text] | None = None,
    rename: Renames | None = None,
    coords: Literal["chess", "0", "1", "centered"] | str | int | None = None,
) -> Figure:
    """Plot the chance that a random walk has not yet left the board.

    Formats: png, webp, svg, pdf, json, csv, text, md, tex, html.

    Args:
        knights: A leap (3,1) or a name (camel). Also a compound (2,1+3,1) or ranges (1..4,1..4);
            add @25 for a board of its own [default: 2,1]
        board: 8, 12x5, or ranges like 2..9x2..9. To suit each knight: auto (side 2(a+b), at least
            8), prime (the least prime from there) or fit (just holds its leaps) [one or a list]
            [default: 8]
        topology: bounded, modular, cylinder, plane. Modular wraps both axes, and cylinder only x;
            plane is a window on an endless board [one or a list] [default: bounded]
        block: Take a square (d4) or a rectangle (c3:f6) off the board [one or a list]
        shape: The board as text (. a square, # none), FEN or a PNG's dark pixels
        wall: Just these characters are the shape's gaps
        from_: Start on d4, 3,3, center or far-corner [one or a list] [default: a1]
        steps: How many steps the walk takes [default: 20]
        at: Keep only these steps in tables, like 0,1,10; run to the largest
        digits: Round tables and labels to N significant digits
        log: Plot on a log scale. Tables get a column log10
        exact: Give exact fractions too
        formula: Give the recurrence, generating function and long-run form
        simulate: Simulate this many walks too
        seed: Picks one of the random outcomes [one or a list] [default: 1]
        url_prefix: What stands before each picture's name in html, like /figures/
        jobs: Use at most N threads
        theme: light, dark or FILE.toml. Several need {theme} in -o [one or a list] [default: light]
        background: A CSS colour, or none for a transparent page
        palette: viridis, cividis, magma, inferno, plasma, blues, oranges, greys, okabe-ito, or
            colours like gold,navy
        scale: N times the pixels a side, for a sharper image [default: 1]
        width: The figure's exact width, like 700, 8.4cm or 3.3in. Also px, mm, pt [one or a list]
        height: The figure's exact height
        font_size: The size of ordinary text; other sizes follow [default: 14px]
        font: A TrueType or OpenType font of your own
        bold_font: Another font, for titles and numbers
        hide: Leave out any of title, subtitle, captions, notes, axes, legend, start, grid, insets
        title: A title of your own
        subtitle: The line under the title
        alt: The alt text that is stored in the picture
        caption: The name of each panel or curve in turn [one or a list]
        note: A remark, in place of the figure's own [one or a list]
        rename: Rename a piece, a square, or a label of the legend or an axis [one or a list]
        coords: How squares are named: chess, 0, 1, centered. Chess is a1; the others are x,y
            counted from 0, from 1 or from the start
    """
    return _draw(_SURVIVAL, locals())


_SURVIVAL = _Command("survival", ["png", "webp", "svg", "pdf", "json", "csv", "text", "md", "tex", "html"], {
    "knights": _Option("knights", _values.knights, is_positional=True, repeats=True, has_default=True, suits_a_part=True),
    "board": _Option("board", _values.boards, repeats=True, has_default=True, suits_a_part=True),
    "topology": _Option("topology", _values.texts, repeats=True, has_default=True, suits_a_part=True),
    "block": _Option("block", _values.squares, repeats=True, suits_a_part=True),
    "shape": _Option("shape", _values.shape, suits_a_part=True),
    "wall": _Option("wall", _values.texts, suits_a_part=True),
    "from_": _Option("from", _values.squares, repeats=True, has_default=True, suits_a_part=True),
    "steps": _Option("steps", _values.texts, has_default=True, suits_a_part=True),
    "at": _Option("at", _values.comma_list, repeats=True, suits_a_part=True),
    "digits": _Option("digits", _values.texts, suits_a_part=True),
    "log": _Option("log", _values.switch, suits_a_part=True),
    "exact": _Option("exact", _values.switch, suits_a_part=True),
    "formula": _Option("formula", _values.switch, suits_a_part=True),
    "simulate": _Option("simulate", _values.texts, suits_a_part=True),
    "seed": _Option("seed", _values.texts, repeats=True, has_default=True, suits_a_part=True),
    "url_prefix": _Option("url-prefix", _values.texts),
    "jobs": _Option("jobs", _values.texts),
    "theme": _Option("theme", _values.themes, repeats=True, has_default=True),
    "background": _Option("background", _values.texts),
    "palette": _Option("palette", _values.comma_list, suits_a_part=True),
    "scale": _Option("scale", _values.texts, has_default=True),
    "width": _Option("width", _values.texts, repeats=True),
    "height": _Option("height", _values.texts),
    "font_size": _Option("font-size", _values.texts, has_default=True),
    "font": _Option("font", _values.file),
    "bold_font": _Option("bold-font", _values.file),
    "hide": _Option("hide", _values.comma_list, repeats=True, suits_a_part=True),
    "title": _Option("title", _values.texts, suits_a_part=True),
    "subtitle": _Option("subtitle", _values.texts),
    "alt": _Option("alt", _values.texts),
    "caption": _Option("caption", _values.texts, repeats=True, suits_a_part=True),
    "note": _Option("note", _values.texts, repeats=True),
    "rename": _Option("rename", _values.renames, repeats=True, suits_a_part=True),
    "coords": _Option("coords", _values.texts, suits_a_part=True),
})


def classes(
    *knights: Many[Knight],
    board: Many[Board] | None = None,
    topology: Many[Literal["bounded", "modular", "cylinder", "plane"] | str] | None = None,
    block: Many[Square] | None = None,
    shape: Grid | None = None,
    wall: Text | None = None,
    from_: Many[Square] | None = None,
    outside: Literal["none", "sink", "landings", "rim"] | str | None = None,
    orbits: bool = False,
    condense: bool = False,
    probabilities: bool = False,
    layout: Literal["pinned", "layered", "free"] | str | None = None,
    url_prefix: Text | None = None,
    jobs: Count | None = None,
    theme: Many[File] | None = None,
    background: Text | None = None,
    palette: Many[str] | None = None,
    color_scale: Literal["auto", "shared", "each"] | str | None = None,
    scale: Count | None = None,
    columns: Count | None = None,
    bare: bool = False,
    table: bool = False,
    width: Many[Text] | None = None,
    height: Text | None = None,
    font_size: Text | None = None,
    font: File | None = None,
    bold_font: File | None = None,
    hide: Many[str] | None = None,
    title: Text | None = None,
    subtitle: Text | None = None,
    alt: Text | None = None,
    caption: Many[Text] | None = None,
    note: Many[Text] | None = None,
    rename: Renames | None = None,
    cell: Count | None = None,
    labels: Literal["auto", "on", "off"] | str | bool | None = None,
    origin: Literal["bottom", "top"] | str | None = None,
    coords: Literal["chess", "0", "1", "centered"] | str | int | None = None,
    flip: bool = False,
    mark: Marks | None = None,
    arrow: Many[TwoSquares] | None = None,
    zoom: Many[TwoSquares] | None = None,
) -> Figure:
    """Export or draw the Markov chain and its communicating classes.

    Formats: dot, png, webp, svg, pdf, graphml, csv, json, text, md, html.

    Args:
        knights: A leap (3,1) or a name (camel). Also a compound (2,1+3,1) or ranges (1..4,1..4);
            add @25 for a board of its own [default: 2,1]
        board: 8, 12x5, or ranges like 2..9x2..9. To suit each knight: auto (side 2(a+b), at least
            8), prime (the least prime from there) or fit (just holds its leaps) [one or a list]
            [default: 8]
        topology: bounded, modular, cylinder, plane. Modular wraps both axes, and cylinder only x;
            plane is a window on an endless board [one or a list] [default: bounded]
        block: Take a square (d4) or a rectangle (c3:f6) off the board [one or a list]
        shape: The board as text (. a square, # none), FEN or a PNG's dark pixels
        wall: Just these characters are the shape's gaps
        from_: Start on d4, 3,3, center or far-corner [one or a list] [default: a1]
        outside: States off the board: none, sink, landings, rim. With none the walk never leaves
            it; a sink is one state, landings are the squares that leaps land on, and a rim is the
            whole margin [default: none]
        orbits: Merge squares that a symmetry exchanges
        condense: Draw one node for each class
        probabilities: Label arcs with their probabilities
        layout: Where nodes stand: pinned, layered, free. Pinned is on their squares, and the others
            are for DOT [default: pinned]
        url_prefix: What stands before each picture's name in html, like /figures/
        jobs: Use at most N threads
        theme: light, dark or FILE.toml. Several need {theme} in -o [one or a list] [default: light]
        background: A CSS colour, or none for a transparent page
        palette: viridis, cividis, magma, inferno, plasma, blues, oranges, greys, okabe-ito, or
            colours like gold,navy
        color_scale: The panels' colour scales: auto, shared, each [default: auto]
        scale: N times the pixels a side, for a sharper image [default: 1]
        columns: How many panels stand in a row
        bare: Draw the board alone, with nothing round it
        table: Arrange the knights' panels in a table, by a and b
        width: The figure's exact width, like 700, 8.4cm or 3.3in. Also px, mm, pt [one or a list]
        height: The figure's exact height
        font_size: The size of ordinary text; other sizes follow [default: 14px]
        font: A TrueType or OpenType font of your own
        bold_font: Another font, for titles and numbers
        hide: Leave out any of title, subtitle, captions, notes, axes, legend, start, grid, insets
        title: A title of your own
        subtitle: The line under the title
        alt: The alt text that is stored in the picture
        caption: The name of each panel or curve in turn [one or a list]
        note: A remark, in place of the figure's own [one or a list]
        rename: Rename a piece, a square, or a label of the legend or an axis [one or a list]
        cell: The side of a square
        labels: Numbers in the squares: auto, on, off [default: auto]
        origin: Where y = 0 is: bottom, top [default: bottom]
        coords: How squares are named: chess, 0, 1, centered. Chess is a1; the others are x,y
            counted from 0, from 1 or from the start
        flip: Show the board from Black's side
        mark: Ring a square, with any text as its callout [one or a list]
        arrow: Draw an arrow, like a1:b3 [one or a list]
        zoom: Add a close-up of this rectangle, like a1:d4 [one or a list]
    """
    return _draw(_CLASSES, locals())


_CLASSES = _Command("classes", ["dot", "png", "webp", "svg", "pdf", "graphml", "csv", "json", "text", "md", "html"], {
    "knights": _Option("knights", _values.knights, is_positional=True, repeats=True, has_default=True, suits_a_part=True),
    "board": _Option("board", _values.boards, repeats=True, has_default=True, suits_a_part=True),
    "topology": _Option("topology", _values.texts, repeats=True, has_default=True, suits_a_part=True),
    "block": _Option("block", _values.squares, repeats=True, suits_a_part=True),
    "shape": _Option("shape", _values.shape, suits_a_part=True),
    "wall": _Option("wall", _values.texts, suits_a_part=True),
    "from_": _Option("from", _values.squares, repeats=True, has_default=True, suits_a_part=True),
    "outside": _Option("outside", _values.texts, has_default=True, suits_a_part=True),
    "orbits": _Option("orbits", _values.switch, suits_a_part=True),
    "condense": _Option("condense", _values.switch, suits_a_part=True),
    "probabilities": _Option("probabilities", _values.switch, suits_a_part=True),
    "layout": _Option("layout", _values.texts, has_default=True, suits_a_part=True),
    "url_prefix": _Option("url-prefix", _values.texts),
    "jobs": _Option("jobs", _values.texts),
    "theme": _Option("theme", _values.themes, repeats=True, has_default=True),
    "background": _Option("background", _values.texts),
    "palette": _Option("palette", _values.comma_list, suits_a_part=True),
    "color_scale": _Option("color-scale", _values.texts, has_default=True, suits_a_part=True),
    "scale": _Option("scale", _values.texts, has_default=True),
    "columns": _Option("columns", _values.texts),
    "bare": _Option("bare", _values.switch),
    "table": _Option("table", _values.switch, suits_a_part=True),
    "width": _Option("width", _values.texts, repeats=True),
    "height": _Option("height", _values.texts),
    "font_size": _Option("font-size", _values.texts, has_default=True),
    "font": _Option("font", _values.file),
    "bold_font": _Option("bold-font", _values.file),
    "hide": _Option("hide", _values.comma_list, repeats=True, suits_a_part=True),
    "title": _Option("title", _values.texts, suits_a_part=True),
    "subtitle": _Option("subtitle", _values.texts),
    "alt": _Option("alt", _values.texts),
    "caption": _Option("caption", _values.texts, repeats=True, suits_a_part=True),
    "note": _Option("note", _values.texts, repeats=True),
    "rename": _Option("rename", _values.renames, repeats=True, suits_a_part=True),
    "cell": _Option("cell", _values.texts, suits_a_part=True),
    "labels": _Option("labels", _values.on_off, has_default=True, suits_a_part=True),
    "origin": _Option("origin", _values.texts, has_default=True, suits_a_part=True),
    "coords": _Option("coords", _values.texts, suits_a_part=True),
    "flip": _Option("flip", _values.switch, suits_a_part=True),
    "mark": _Option("mark", _values.marks, repeats=True, suits_a_part=True),
    "arrow": _Option("arrow", _values.two_squares, repeats=True, suits_a_part=True),
    "zoom": _Option("zoom", _values.two_squares, repeats=True, suits_a_part=True),
})


def map(
    *knights: Many[Knight],
    board: Many[Board] | None = None,
    topology: Many[Literal["bounded", "modular", "cylinder", "plane"] | str] | None = None,
    block: Many[Square] | None = None,
    shape: Grid | None = None,
    wall: Text | None = None,
    from_: Many[Square] | None = None,
    show: Literal["moves", "parity", "congruence", "classes", "orbits", "obstacles", "survival", "lifetime", "occupancy", "visits", "exits", "stationary", "return", "hitting", "arrival"] | str | None = None,
    values: Grid | None = None,
    steps: Count | None = None,
    exact: bool = False,
    legal: bool = False,
    digits: Count | None = None,
    url_prefix: Text | None = None,
    jobs: Count | None = None,
    theme: Many[File] | None = None,
    background: Text | None = None,
    palette: Many[str] | None = None,
    color_scale: Literal["auto", "shared", "each"] | str | None = None,
    scale: Count | None = None,
    columns: Count | None = None,
    bare: bool = False,
    table: bool = False,
    width: Many[Text] | None = None,
    height: Text | None = None,
    font_size: Text | None = None,
    font: File | None = None,
    bold_font: File | None = None,
    hide: Many[str] | None = None,
    title: Text | None = None,
    subtitle: Text | None = None,
    alt: Text | None = None,
    caption: Many[Text] | None = None,
    note: Many[Text] | None = None,
    rename: Renames | None = None,
    cell: Count | None = None,
    labels: Literal["auto", "on", "off"] | str | bool | None = None,
    origin: Literal["bottom", "top"] | str | None = None,
    coords: Literal["chess", "0", "1", "centered"] | str | int | None = None,
    flip: bool = False,
    mark: Marks | None = None,
    arrow: Many[TwoSquares] | None = None,
    zoom: Many[TwoSquares] | None = None,
    animate: bool = False,
    frame: Count | None = None,
    delay: Count | None = None,
    hold: Count | None = None,
    once: bool = False,
) -> Figure:
    """Draw one quantity for every square, or your own --values.

    Formats: png, webp, svg, pdf, gif, json, csv, text, md, tex, html.

    Args:
        knights: A leap (3,1) or a name (camel). Also a compound (2,1+3,1) or ranges (1..4,1..4);
            add @25 for a board of its own [default: 2,1]
        board: 8, 12x5, or ranges like 2..9x2..9. To suit each knight: auto (side 2(a+b), at least
            8), prime (the least prime from there) or fit (just holds its leaps) [one or a list]
            [default: 8]
        topology: bounded, modular, cylinder, plane. Modular wraps both axes, and cylinder only x;
            plane is a window on an endless board [one or a list] [default: bounded]
        block: Take a square (d4) or a rectangle (c3:f6) off the board [one or a list]
        shape: The board as text (. a square, # none), FEN or a PNG's dark pixels
        wall: Just these characters are the shape's gaps
        from_: Start on d4, 3,3, center or far-corner [one or a list] [default: a1]
        show: moves, parity, congruence, classes, orbits, obstacles, survival, lifetime, occupancy,
            visits, exits, stationary, return, hitting, arrival. Stationary, return, hitting and
            arrival are of a random walk that stays on the board, and the other chances and means of
            one that may fall [default: moves]
        values: Your own numbers or words, as a CSV grid or rows of x,y or square. A grid has its
            top row first, and sets the board's size
        steps: How many steps the walk takes [default: 20]
        exact: Give exact fractions too
        legal: Show the occupancy of the walk that never leaves the board
        digits: Round tables and labels to N significant digits
        url_prefix: What stands before each picture's name in html, like /figures/
        jobs: Use at most N threads
        theme: light, dark or FILE.toml. Several need {theme} in -o [one or a list] [default: light]
        background: A CSS colour, or none for a transparent page
        palette: viridis, cividis, magma, inferno, plasma, blues, oranges, greys, okabe-ito, or
            colours like gold,navy
        color_scale: The panels' colour scales: auto, shared, each [default: auto]
        scale: N times the pixels a side, for a sharper image [default: 1]
        columns: How many panels stand in a row
        bare: Draw the board alone, with nothing round it
        table: Arrange the knights' panels in a table, by a and b
        width: The figure's exact width, like 700, 8.4cm or 3.3in. Also px, mm, pt [one or a list]
        height: The figure's exact height
        font_size: The size of ordinary text; other sizes follow [default: 14px]
        font: A TrueType or OpenType font of your own
        bold_font: Another font, for titles and numbers
        hide: Leave out any of title, subtitle, captions, notes, axes, legend, start, grid, insets
        title: A title of your own
        subtitle: The line under the title
        alt: The alt text that is stored in the picture
        caption: The name of each panel or curve in turn [one or a list]
        note: A remark, in place of the figure's own [one or a list]
        rename: Rename a piece, a square, or a label of the legend or an axis [one or a list]
        cell: The side of a square
        labels: Numbers in the squares: auto, on, off [default: auto]
        origin: Where y = 0 is: bottom, top [default: bottom]
        coords: How squares are named: chess, 0, 1, centered. Chess is a1; the others are x,y
            counted from 0, from 1 or from the start
        flip: Show the board from Black's side
        mark: Ring a square, with any text as its callout [one or a list]
        arrow: Draw an arrow, like a1:b3 [one or a list]
        zoom: Add a close-up of this rectangle, like a1:d4 [one or a list]
        animate: Make SVG and PNG move, as a GIF does
        frame: Draw a still of the animation after N steps
        delay: The milliseconds of each step [default: 500]
        hold: The milliseconds of the last frame [default: 2000]
        once: Play once, and do not loop
    """
    return _draw(_MAP, locals())


_MAP = _Command("map", ["png", "webp", "svg", "pdf", "gif", "json", "csv", "text", "md", "tex", "html"], {
    "knights": _Option("knights", _values.knights, is_positional=True, repeats=True, has_default=True, suits_a_part=True),
    "board": _Option("board", _values.boards, repeats=True, has_default=True, suits_a_part=True),
    "topology": _Option("topology", _values.texts, repeats=True, has_default=True, suits_a_part=True),
    "block": _Option("block", _values.squares, repeats=True, suits_a_part=True),
    "shape": _Option("shape", _values.shape, suits_a_part=True),
    "wall": _Option("wall", _values.texts, suits_a_part=True),
    "from_": _Option("from", _values.squares, repeats=True, has_default=True, suits_a_part=True),
    "show": _Option("show", _values.texts, has_default=True, suits_a_part=True),
    "values": _Option("values", _values.own_values, suits_a_part=True),
    "steps": _Option("steps", _values.texts, has_default=True, suits_a_part=True),
    "exact": _Option("exact", _values.switch, suits_a_part=True),
    "legal": _Option("legal", _values.switch, suits_a_part=True),
    "digits": _Option("digits", _values.texts, suits_a_part=True),
    "url_prefix": _Option("url-prefix", _values.texts),
    "jobs": _Option("jobs", _values.texts),
    "theme": _Option("theme", _values.themes, repeats=True, has_default=True),
    "background": _Option("background", _values.texts),
    "palette": _Option("palette", _values.comma_list, suits_a_part=True),
    "color_scale": _Option("color-scale", _values.texts, has_default=True, suits_a_part=True),
    "scale": _Option("scale", _values.texts, has_default=True),
    "columns": _Option("columns", _values.texts),
    "bare": _Option("bare", _values.switch),
    "table": _Option("table", _values.switch, suits_a_part=True),
    "width": _Option("width", _values.texts, repeats=True),
    "height": _Option("height", _values.texts),
    "font_size": _Option("font-size", _values.texts, has_default=True),
    "font": _Option("font", _values.file),
    "bold_font": _Option("bold-font", _values.file),
    "hide": _Option("hide", _values.comma_list, repeats=True, suits_a_part=True),
    "title": _Option("title", _values.texts, suits_a_part=True),
    "subtitle": _Option("subtitle", _values.texts),
    "alt": _Option("alt", _values.texts),
    "caption": _Option("caption", _values.texts, repeats=True, suits_a_part=True),
    "note": _Option("note", _values.texts, repeats=True),
    "rename": _Option("rename", _values.renames, repeats=True, suits_a_part=True),
    "cell": _Option("cell", _values.texts, suits_a_part=True),
    "labels": _Option("labels", _values.on_off, has_default=True, suits_a_part=True),
    "origin": _Option("origin", _values.texts, has_default=True, suits_a_part=True),
    "coords": _Option("coords", _values.texts, suits_a_part=True),
    "flip": _Option("flip", _values.switch, suits_a_part=True),
    "mark": _Option("mark", _values.marks, repeats=True, suits_a_part=True),
    "arrow": _Option("arrow", _values.two_squares, repeats=True, suits_a_part=True),
    "zoom": _Option("zoom", _values.two_squares, repeats=True, suits_a_part=True),
    "animate": _Option("animate", _values.switch),
    "frame": _Option("frame", _values.texts, suits_a_part=True),
    "delay": _Option("delay", _values.texts, has_default=True),
    "hold": _Option("hold", _values.texts, has_default=True),
    "once": _Option("once", _values.switch),
})


def matrix(
    *knights: Many[Knight],
    board: Many[Board] | None = None,
    topology: Many[Literal["bounded", "modular", "cylinder", "plane"] | str] | None = None,
    block: Many[Square] | None = None,
    shape: Grid | None = None,
    wall: Text | None = None,
    from_: Many[Square] | None = None,
    part: Text | None = None,
    power: Count | None = None,
    outside: Literal["none", "sink", "landings", "rim"] | str | None = None,
    orbits: bool = False,
    exact: bool = False,
    digits: Count | None = None,
    jobs: Count | None = None,
    hide: Many[str] | None = None,
    rename: Renames | None = None,
    coords: Literal["chess", "0", "1", "centered"] | str | int | None = None,
) -> Figure:
    """Print a random walk's transition matrix, or one derived from it.

    Formats: text, md, csv, tex, json.

    Args:
        knights: A leap (3,1) or a name (camel). Also a compound (2,1+3,1) or ranges (1..4,1..4);
            add @25 for a board of its own [default: 2,1]
        board: 8, 12x5, or ranges like 2..9x2..9. To suit each knight: auto (side 2(a+b), at least
            8), prime (the least prime from there) or fit (just holds its leaps) [one or a list]
            [default: 8]
        topology: bounded, modular, cylinder, plane. Modular wraps both axes, and cylinder only x;
            plane is a window on an endless board [one or a list] [default: bounded]
        block: Take a square (d4) or a rectangle (c3:f6) off the board [one or a list]
        shape: The board as text (. a square, # none), FEN or a PNG's dark pixels
        wall: Just these characters are the shape's gaps
        from_: Start on d4, 3,3, center or far-corner [one or a list] [default: a1]
        part: All of P, its part Q within the board, its part R that leaves, expected visits F, or
            exit chances B [default: P]
        power: Raise P or Q to this power
        outside: States off the board: none, sink, landings, rim. With none the walk never leaves
            it; a sink is one state, landings are the squares that leaps land on, and a rim is the
            whole margin [default: sink]
        orbits: Merge squares that a symmetry exchanges
        exact: Give exact fractions too
        digits: Round tables and labels to N significant digits
        jobs: Use at most N threads
        hide: Leave out any of title, subtitle, captions, notes, axes, legend, start, grid, insets
        rename: Rename a piece, a square, or a label of the legend or an axis [one or a list]
        coords: How squares are named: chess, 0, 1, centered. Chess is a1; the others are x,y
            counted from 0, from 1 or from the start
    """
    return _draw(_MATRIX, locals())


_MATRIX = _Command("matrix", ["text", "md", "csv", "tex", "json"], {
    "knights": _Option("knights", _values.knights, is_positional=True, repeats=True, has_default=True, suits_a_part=True),
    "board": _Option("board", _values.boards, repeats=True, has_default=True, suits_a_part=True),
    "topology": _Option("topology", _values.texts, repeats=True, has_default=True, suits_a_part=True),
    "block": _Option("block", _values.squares, repeats=True, suits_a_part=True),
    "shape": _Option("shape", _values.shape, suits_a_part=True),
    "wall": _Option("wall", _values.texts, suits_a_part=True),
    "from_": _Option("from", _values.squares, repeats=True, has_default=True, suits_a_part=True),
    "part": _Option("part", _values.texts, has_default=True, suits_a_part=True),
    "power": _Option("power", _values.texts, suits_a_part=True),
    "outside": _Option("outside", _values.texts, has_default=True, suits_a_part=True),
    "orbits": _Option("orbits", _values.switch, suits_a_part=True),
    "exact": _Option("exact", _values.switch, suits_a_part=True),
    "digits": _Option("digits", _values.texts, suits_a_part=True),
    "jobs": _Option("jobs", _values.texts),
    "hide": _Option("hide", _values.comma_list, repeats=True, suits_a_part=True),
    "rename": _Option("rename", _values.renames, repeats=True, suits_a_part=True),
    "coords": _Option("coords", _values.texts, suits_a_part=True),
})


def explain(
    *knights: Many[Knight],
    board: Many[Board] | None = None,
    topology: Many[Literal["bounded", "modular", "cylinder", "plane"] | str] | None = None,
    block: Many[Square] | None = None,
    shape: Grid | None = None,
    wall: Text | None = None,
    from_: Many[Square] | None = None,
    jobs: Count | None = None,
    rename: Renames | None = None,
    coords: Literal["chess", "0", "1", "centered"] | str | int | None = None,
) -> Figure:
    """Say why squares are out of reach, and what would cure it.

    Formats: text, md, json.

    Args:
        knights: A leap (3,1) or a name (camel). Also a compound (2,1+3,1) or ranges (1..4,1..4);
            add @25 for a board of its own [default: 2,1]
        board: 8, 12x5, or ranges like 2..9x2..9. To suit each knight: auto (side 2(a+b), at least
            8), prime (the least prime from there) or fit (just holds its leaps) [one or a list]
            [default: 8]
        topology: bounded, modular, cylinder, plane. Modular wraps both axes, and cylinder only x;
            plane is a window on an endless board [one or a list] [default: bounded]
        block: Take a square (d4) or a rectangle (c3:f6) off the board [one or a list]
        shape: The board as text (. a square, # none), FEN or a PNG's dark pixels
        wall: Just these characters are the shape's gaps
        from_: Start on d4, 3,3, center or far-corner [one or a list] [default: a1]
        jobs: Use at most N threads
        rename: Rename a piece, a square, or a label of the legend or an axis [one or a list]
        coords: How squares are named: chess, 0, 1, centered. Chess is a1; the others are x,y
            counted from 0, from 1 or from the start
    """
    return _draw(_EXPLAIN, locals())


_EXPLAIN = _Command("explain", ["text", "md", "json"], {
    "knights": _Option("knights", _values.knights, is_positional=True, repeats=True, has_default=True, suits_a_part=True),
    "board": _Option("board", _values.boards, repeats=True, has_default=True, suits_a_part=True),
    "topology": _Option("topology", _values.texts, repeats=True, has_default=True, suits_a_part=True),
    "block": _Option("block", _values.squares, repeats=True, suits_a_part=True),
    "shape": _Option("shape", _values.shape, suits_a_part=True),
    "wall": _Option("wall", _values.texts, suits_a_part=True),
    "from_": _Option("from", _values.squares, repeats=True, has_default=True, suits_a_part=True),
    "jobs": _Option("jobs", _values.texts),
    "rename": _Option("rename", _values.renames, repeats=True, suits_a_part=True),
    "coords": _Option("coords", _values.texts, suits_a_part=True),
})


def atlas(
    *knights: Many[Knight],
    board: Many[Board] | None = None,
    topology: Many[Literal["bounded", "modular", "cylinder", "plane"] | str] | None = None,
    block: Many[Square] | None = None,
    shape: Grid | None = None,
    wall: Text | None = None,
    from_: Many[Square] | None = None,
    show: Literal["share", "classes", "depth", "obstacles", "tours"] | str | None = None,
    effort: Count | None = None,
    url_prefix: Text | None = None,
    jobs: Count | None = None,
    theme: Many[File] | None = None,
    background: Text | None = None,
    palette: Many[str] | None = None,
    color_scale: Literal["auto", "shared", "each"] | str | None = None,
    scale: Count | None = None,
    columns: Count | None = None,
    bare: bool = False,
    width: Many[Text] | None = None,
    height: Text | None = None,
    font_size: Text | None = None,
    font: File | None = None,
    bold_font: File | None = None,
    hide: Many[str] | None = None,
    title: Text | None = None,
    subtitle: Text | None = None,
    alt: Text | None = None,
    caption: Many[Text] | None = None,
    note: Many[Text] | None = None,
    rename: Renames | None = None,
    cell: Count | None = None,
    labels: Literal["auto", "on", "off"] | str | bool | None = None,
    origin: Literal["bottom", "top"] | str | None = None,
    coords: Literal["chess", "0", "1", "centered"] | str | int | None = None,
) -> Figure:
    """Compare many knights, or many boards, with a cell for each.

    Formats: png, webp, svg, pdf, json, csv, html.

    Args:
        knights: A leap (3,1) or a name (camel). Also a compound (2,1+3,1) or ranges (1..4,1..4);
            add @25 for a board of its own [default: 2,1]
        board: 8, 12x5, or ranges like 2..9x2..9. To suit each knight: auto (side 2(a+b), at least
            8), prime (the least prime from there) or fit (just holds its leaps) [one or a list]
            [default: 8]
        topology: bounded, modular, cylinder, plane. Modular wraps both axes, and cylinder only x;
            plane is a window on an endless board [one or a list] [default: bounded]
        block: Take a square (d4) or a rectangle (c3:f6) off the board [one or a list]
        shape: The board as text (. a square, # none), FEN or a PNG's dark pixels
        wall: Just these characters are the shape's gaps
        from_: Start on d4, 3,3, center or far-corner [one or a list] [default: a1]
        show: The quantity: share, classes, depth, obstacles, tours. Share is how much of the board
            is reached, and depth the most moves that a square needs [default: share]
        effort: Search for tours N times as long [default: 1]
        url_prefix: What stands before each picture's name in html, like /figures/
        jobs: Use at most N threads
        theme: light, dark or FILE.toml. Several need {theme} in -o [one or a list] [default: light]
        background: A CSS colour, or none for a transparent page
        palette: viridis, cividis, magma, inferno, plasma, blues, oranges, greys, okabe-ito, or
            colours like gold,navy
        color_scale: The panels' colour scales: auto, shared, each [default: auto]
        scale: N times the pixels a side, for a sharper image [default: 1]
        columns: How many panels stand in a row
        bare: Draw the board alone, with nothing round it
        width: The figure's exact width, like 700, 8.4cm or 3.3in. Also px, mm, pt [one or a list]
        height: The figure's exact height
        font_size: The size of ordinary text; other sizes follow [default: 14px]
        font: A TrueType or OpenType font of your own
        bold_font: Another font, for titles and numbers
        hide: Leave out any of title, subtitle, captions, notes, axes, legend, start, grid, insets
        title: A title of your own
        subtitle: The line under the title
        alt: The alt text that is stored in the picture
        caption: The name of each panel or curve in turn [one or a list]
        note: A remark, in place of the figure's own [one or a list]
        rename: Rename a piece, a square, or a label of the legend or an axis [one or a list]
        cell: The side of a square
        labels: Numbers in the squares: auto, on, off [default: auto]
        origin: Where y = 0 is: bottom, top [default: bottom]
        coords: How squares are named: chess, 0, 1, centered. Chess is a1; the others are x,y
            counted from 0, from 1 or from the start
    """
    return _draw(_ATLAS, locals())


_ATLAS = _Command("atlas", ["png", "webp", "svg", "pdf", "json", "csv", "html"], {
    "knights": _Option("knights", _values.knights, is_positional=True, repeats=True, has_default=True, suits_a_part=True),
    "board": _Option("board", _values.boards, repeats=True, has_default=True, suits_a_part=True),
    "topology": _Option("topology", _values.texts, repeats=True, has_default=True, suits_a_part=True),
    "block": _Option("block", _values.squares, repeats=True, suits_a_part=True),
    "shape": _Option("shape", _values.shape, suits_a_part=True),
    "wall": _Option("wall", _values.texts, suits_a_part=True),
    "from_": _Option("from", _values.squares, repeats=True, has_default=True, suits_a_part=True),
    "show": _Option("show", _values.texts, has_default=True, suits_a_part=True),
    "effort": _Option("effort", _values.texts, has_default=True, suits_a_part=True),
    "url_prefix": _Option("url-prefix", _values.texts),
    "jobs": _Option("jobs", _values.texts),
    "theme": _Option("theme", _values.themes, repeats=True, has_default=True),
    "background": _Option("background", _values.texts),
    "palette": _Option("palette", _values.comma_list, suits_a_part=True),
    "color_scale": _Option("color-scale", _values.texts, has_default=True, suits_a_part=True),
    "scale": _Option("scale", _values.texts, has_default=True),
    "columns": _Option("columns", _values.texts),
    "bare": _Option("bare", _values.switch),
    "width": _Option("width", _values.texts, repeats=True),
    "height": _Option("height", _values.texts),
    "font_size": _Option("font-size", _values.texts, has_default=True),
    "font": _Option("font", _values.file),
    "bold_font": _Option("bold-font", _values.file),
    "hide": _Option("hide", _values.comma_list, repeats=True, suits_a_part=True),
    "title": _Option("title", _values.texts, suits_a_part=True),
    "subtitle": _Option("subtitle", _values.texts),
    "alt": _Option("alt", _values.texts),
    "caption": _Option("caption", _values.texts, repeats=True, suits_a_part=True),
    "note": _Option("note", _values.texts, repeats=True),
    "rename": _Option("rename", _values.renames, repeats=True, suits_a_part=True),
    "cell": _Option("cell", _values.texts, suits_a_part=True),
    "labels": _Option("labels", _values.on_off, has_default=True, suits_a_part=True),
    "origin": _Option("origin", _values.texts, has_default=True, suits_a_part=True),
    "coords": _Option("coords", _values.texts, suits_a_part=True),
})


def clock(
    *moduli: Many[Count],
    stride: Count | None = None,
    start: Count | None = None,
    url_prefix: Text | None = None,
    jobs: Count | None = None,
    theme: Many[File] | None = None,
    background: Text | None = None,
    palette: Many[str] | None = None,
    scale: Count | None = None,
    columns: Count | None = None,
    bare: bool = False,
    width: Many[Text] | None = None,
    height: Text | None = None,
    font_size: Text | None = None,
    font: File | None = None,
    bold_font: File | None = None,
    hide: Many[str] | None = None,
    title: Text | None = None,
    subtitle: Text | None = None,
    alt: Text | None = None,
    caption: Many[Text] | None = None,
    note: Many[Text] | None = None,
    rename: Renames | None = None,
    cell: Count | None = None,
    labels: Literal["auto", "on", "off"] | str | bool | None = None,
    coords: Literal["chess", "0", "1", "centered"] | str | int | None = None,
    animate: bool | None = None,
    frame: Count | None = None,
    delay: Count | None = None,
    hold: Count | None = None,
    once: bool = False,
) -> Figure:
    """Animate clock hands that step round by a fixed stride.

    Formats: gif, png, webp, svg, pdf, json, html.

    Args:
        moduli: How many hours each dial has [default: 12]
        stride: How many hours the hand moves in a step [default: 1]
        start: The first hour [default: 0]
        url_prefix: What stands before each picture's name in html, like /figures/
        jobs: Use at most N threads
        theme: light, dark or FILE.toml. Several need {theme} in -o [one or a list] [default: light]
        background: A CSS colour, or none for a transparent page
        palette: viridis, cividis, magma, inferno, plasma, blues, oranges, greys, okabe-ito, or
            colours like gold,navy
        scale: N times the pixels a side, for a sharper image [default: 1]
        columns: How many panels stand in a row
        bare: Draw the board alone, with nothing round it
        width: The figure's exact width, like 700, 8.4cm or 3.3in. Also px, mm, pt [one or a list]
        height: The figure's exact height
        font_size: The size of ordinary text; other sizes follow [default: 14px]
        font: A TrueType or OpenType font of your own
        bold_font: Another font, for titles and numbers
        hide: Leave out any of title, subtitle, captions, notes, axes, legend, start, grid, insets
        title: A title of your own
        subtitle: The line under the title
        alt: The alt text that is stored in the picture
        caption: The name of each panel or curve in turn [one or a list]
        note: A remark, in place of the figure's own [one or a list]
        rename: Rename a piece, a square, or a label of the legend or an axis [one or a list]
        cell: The side of a square
        labels: Numbers in the squares: auto, on, off [default: auto]
        coords: How squares are named: chess, 0, 1, centered. Chess is a1; the others are x,y
            counted from 0, from 1 or from the start
        animate: Make SVG and PNG move, as a GIF does
        frame: Draw a still of the animation after N steps
        delay: The milliseconds of each step [default: 500]
        hold: The milliseconds of the last frame [default: 2000]
        once: Play once, and do not loop
    """
    return _draw(_CLOCK, locals())


_CLOCK = _Command("clock", ["gif", "png", "webp", "svg", "pdf", "json", "html"], {
    "moduli": _Option("moduli", _values.texts, is_positional=True, repeats=True, has_default=True, suits_a_part=True),
    "stride": _Option("stride", _values.texts, has_default=True, suits_a_part=True),
    "start": _Option("start", _values.texts, has_default=True, suits_a_part=True),
    "url_prefix": _Option("url-prefix", _values.texts),
    "jobs": _Option("jobs", _values.texts),
    "theme": _Option("theme", _values.themes, repeats=True, has_default=True),
    "background": _Option("background", _values.texts),
    "palette": _Option("palette", _values.comma_list, suits_a_part=True),
    "scale": _Option("scale", _values.texts, has_default=True),
    "columns": _Option("columns", _values.texts),
    "bare": _Option("bare", _values.switch),
    "width": _Option("width", _values.texts, repeats=True),
    "height": _Option("height", _values.texts),
    "font_size": _Option("font-size", _values.texts, has_default=True),
    "font": _Option("font", _values.file),
    "bold_font": _Option("bold-font", _values.file),
    "hide": _Option("hide", _values.comma_list, repeats=True, suits_a_part=True),
    "title": _Option("title", _values.texts, suits_a_part=True),
    "subtitle": _Option("subtitle", _values.texts),
    "alt": _Option("alt", _values.texts),
    "caption": _Option("caption", _values.texts, repeats=True, suits_a_part=True),
    "note": _Option("note", _values.texts, repeats=True),
    "rename": _Option("rename", _values.renames, repeats=True, suits_a_part=True),
    "cell": _Option("cell", _values.texts, suits_a_part=True),
    "labels": _Option("labels", _values.on_off, has_default=True, suits_a_part=True),
    "coords": _Option("coords", _values.texts, suits_a_part=True),
    "animate": _Option("animate", _values.switch),
    "frame": _Option("frame", _values.texts, suits_a_part=True),
    "delay": _Option("delay", _values.texts, has_default=True),
    "hold": _Option("hold", _values.texts, has_default=True),
    "once": _Option("once", _values.switch),
})


def trapped(
    *knights: Many[Knight],
    max_steps: Count | None = None,
    url_prefix: Text | None = None,
    jobs: Count | None = None,
    theme: Many[File] | None = None,
    background: Text | None = None,
    palette: Many[str] | None = None,
    color_scale: Literal["auto", "shared", "each"] | str | None = None,
    scale: Count | None = None,
    columns: Count | None = None,
    bare: bool = False,
    table: bool = False,
    width: Many[Text] | None = None,
    height: Text | None = None,
    font_size: Text | None = None,
    font: File | None = None,
    bold_font: File | None = None,
    hide: Many[str] | None = None,
    title: Text | None = None,
    subtitle: Text | None = None,
    alt: Text | None = None,
    caption: Many[Text] | None = None,
    note: Many[Text] | None = None,
    rename: Renames | None = None,
    cell: Count | None = None,
    labels: Literal["auto", "on", "off"] | str | bool | None = None,
    origin: Literal["bottom", "top"] | str | None = None,
    flip: bool = False,
    mark: Marks | None = None,
    arrow: Many[TwoSquares] | None = None,
    zoom: Many[TwoSquares] | None = None,
    animate: bool = False,
    frame: Count | None = None,
    delay: Count | None = None,
    hold: Count | None = None,
    once: bool = False,
) -> Figure:
    """Follow a knight on a numbered spiral until it is trapped.

    Formats: png, webp, svg, pdf, gif, json, csv, html.

    Args:
        knights: A leap (3,1) or a name (camel). Also a compound (2,1+3,1) or ranges (1..4,1..4)
            [default: 2,1]
        max_steps: Stop after N leaps, if not trapped [default: 1000000]
        url_prefix: What stands before each picture's name in html, like /figures/
        jobs: Use at most N threads
        theme: light, dark or FILE.toml. Several need {theme} in -o [one or a list] [default: light]
        background: A CSS colour, or none for a transparent page
        palette: viridis, cividis, magma, inferno, plasma, blues, oranges, greys, okabe-ito, or
            colours like gold,navy
        color_scale: The panels' colour scales: auto, shared, each [default: auto]
        scale: N times the pixels a side, for a sharper image [default: 1]
        columns: How many panels stand in a row
        bare: Draw the board alone, with nothing round it
        table: Arrange the knights' panels in a table, by a and b
        width: The figure's exact width, like 700, 8.4cm or 3.3in. Also px, mm, pt [one or a list]
        height: The figure's exact height
        font_size: The size of ordinary text; other sizes follow [default: 14px]
        font: A TrueType or OpenType font of your own
        bold_font: Another font, for titles and numbers
        hide: Leave out any of title, subtitle, captions, notes, axes, legend, start, grid, insets
        title: A title of your own
        subtitle: The line under the title
        alt: The alt text that is stored in the picture
        caption: The name of each panel or curve in turn [one or a list]
        note: A remark, in place of the figure's own [one or a list]
        rename: Rename a piece, a square, or a label of the legend or an axis [one or a list]
        cell: The side of a square
        labels: Numbers in the squares: auto, on, off [default: auto]
        origin: Where y = 0 is: bottom, top [default: bottom]
        flip: Show the board from Black's side
        mark: Ring a square, with any text as its callout [one or a list]
        arrow: Draw an arrow, like a1:b3 [one or a list]
        zoom: Add a close-up of this rectangle, like a1:d4 [one or a list]
        animate: Make SVG and PNG move, as a GIF does
        frame: Draw a still of the animation after N steps
        delay: The milliseconds of each step [default: 50]
        hold: The milliseconds of the last frame [default: 2000]
        once: Play once, and do not loop
    """
    return _draw(_TRAPPED, locals())


_TRAPPED = _Command("trapped", ["png", "webp", "svg", "pdf", "gif", "json", "csv", "html"], {
    "knights": _Option("knights", _values.knights, is_positional=True, repeats=True, has_default=True, suits_a_part=True),
    "max_steps": _Option("max-steps", _values.texts, has_default=True, suits_a_part=True),
    "url_prefix": _Option("url-prefix", _values.texts),
    "jobs": _Option("jobs", _values.texts),
    "theme": _Option("theme", _values.themes, repeats=True, has_default=True),
    "background": _Option("background", _values.texts),
    "palette": _Option("palette", _values.comma_list, suits_a_part=True),
    "color_scale": _Option("color-scale", _values.texts, has_default=True, suits_a_part=True),
    "scale": _Option("scale", _values.texts, has_default=True),
    "columns": _Option("columns", _values.texts),
    "bare": _Option("bare", _values.switch),
    "table": _Option("table", _values.switch, suits_a_part=True),
    "width": _Option("width", _values.texts, repeats=True),
    "height": _Option("height", _values.texts),
    "font_size": _Option("font-size", _values.texts, has_default=True),
    "font": _Option("font", _values.file),
    "bold_font": _Option("bold-font", _values.file),
    "hide": _Option("hide", _values.comma_list, repeats=True, suits_a_part=True),
    "title": _Option("title", _values.texts, suits_a_part=True),
    "subtitle": _Option("subtitle", _values.texts),
    "alt": _Option("alt", _values.texts),
    "caption": _Option("caption", _values.texts, repeats=True, suits_a_part=True),
    "note": _Option("note", _values.texts, repeats=True),
    "rename": _Option("rename", _values.renames, repeats=True, suits_a_part=True),
    "cell": _Option("cell", _values.texts, suits_a_part=True),
    "labels": _Option("labels", _values.on_off, has_default=True, suits_a_part=True),
    "origin": _Option("origin", _values.texts, has_default=True, suits_a_part=True),
    "flip": _Option("flip", _values.switch, suits_a_part=True),
    "mark": _Option("mark", _values.marks, repeats=True, suits_a_part=True),
    "arrow": _Option("arrow", _values.two_squares, repeats=True, suits_a_part=True),
    "zoom": _Option("zoom", _values.two_squares, repeats=True, suits_a_part=True),
    "animate": _Option("animate", _values.switch),
    "frame": _Option("frame", _values.texts, suits_a_part=True),
    "delay": _Option("delay", _values.texts, has_default=True),
    "hold": _Option("hold", _values.texts, has_default=True),
    "once": _Option("once", _values.switch),
})


def armies(
    *knights: Many[Knight],
    window: Count | None = None,
    url_prefix: Text | None = None,
    jobs: Count | None = None,
    theme: Many[File] | None = None,
    background: Text | None = None,
    palette: Many[str] | None = None,
    scale: Count | None = None,
    bare: bool = False,
    width: Many[Text] | None = None,
    height: Text | None = None,
    font_size: Text | None = None,
    font: File | None = None,
    bold_font: File | None = None,
    hide: Many[str] | None = None,
    title: Text | None = None,
    subtitle: Text | None = None,
    alt: Text | None = None,
    caption: Many[Text] | None = None,
    note: Many[Text] | None = None,
    rename: Renames | None = None,
    cell: Count | None = None,
    labels: Literal["auto", "on", "off"] | str | bool | None = None,
    origin: Literal["bottom", "top"] | str | None = None,
    flip: bool = False,
    mark: Marks | None = None,
    arrow: Many[TwoSquares] | None = None,
    zoom: Many[TwoSquares] | None = None,
    animate: bool = False,
    frame: Count | None = None,
    delay: Count | None = None,
    hold: Count | None = None,
    once: bool = False,
) -> Figure:
    """Draw rival armies that take turns to settle on a spiral.

    Formats: png, webp, svg, pdf, gif, json, csv, html.

    Args:
        knights: Each army's piece, in turn: a leap (3,1), a name (camel) or a compound (2,1+3,1)
            [default: 2,1 2,1]
        window: Show N by N squares; N must be odd [default: 201]
        url_prefix: What stands before each picture's name in html, like /figures/
        jobs: Use at most N threads
        theme: light, dark or FILE.toml. Several need {theme} in -o [one or a list] [default: light]
        background: A CSS colour, or none for a transparent page
        palette: viridis, cividis, magma, inferno, plasma, blues, oranges, greys, okabe-ito, or
            colours like gold,navy
        scale: N times the pixels a side, for a sharper image [default: 1]
        bare: Draw the board alone, with nothing round it
        width: The figure's exact width, like 700, 8.4cm or 3.3in. Also px, mm, pt [one or a list]
        height: The figure's exact height
        font_size: The size of ordinary text; other sizes follow [default: 14px]
        font: A TrueType or OpenType font of your own
        bold_font: Another font, for titles and numbers
        hide: Leave out any of title, subtitle, captions, notes, axes, legend, start, grid, insets
        title: A title of your own
        subtitle: The line under the title
        alt: The alt text that is stored in the picture
        caption: The name of each panel or curve in turn [one or a list]
        note: A remark, in place of the figure's own [one or a list]
        rename: Rename a piece, a square, or a label of the legend or an axis [one or a list]
        cell: The side of a square
        labels: Numbers in the squares: auto, on, off [default: auto]
        origin: Where y = 0 is: bottom, top [default: bottom]
        flip: Show the board from Black's side
        mark: Ring a square, with any text as its callout [one or a list]
        arrow: Draw an arrow, like a1:b3 [one or a list]
        zoom: Add a close-up of this rectangle, like a1:d4 [one or a list]
        animate: Make SVG and PNG move, as a GIF does
        frame: Draw a still of the animation after N steps
        delay: The milliseconds of each step [default: 50]
        hold: The milliseconds of the last frame [default: 2000]
        once: Play once, and do not loop
    """
    return _draw(_ARMIES, locals())


_ARMIES = _Command("armies", ["png", "webp", "svg", "pdf", "gif", "json", "csv", "html"], {
    "knights": _Option("knights", _values.knights, is_positional=True, repeats=True, has_default=True, suits_a_part=True),
    "window": _Option("window", _values.texts, has_default=True, suits_a_part=True),
    "url_prefix": _Option("url-prefix", _values.texts),
    "jobs": _Option("jobs", _values.texts),
    "theme": _Option("theme", _values.themes, repeats=True, has_default=True),
    "background": _Option("background", _values.texts),
    "palette": _Option("palette", _values.comma_list, suits_a_part=True),
    "scale": _Option("scale", _values.texts, has_default=True),
    "bare": _Option("bare", _values.switch),
    "width": _Option("width", _values.texts, repeats=True),
    "height": _Option("height", _values.texts),
    "font_size": _Option("font-size", _values.texts, has_default=True),
    "font": _Option("font", _values.file),
    "bold_font": _Option("bold-font", _values.file),
    "hide": _Option("hide", _values.comma_list, repeats=True, suits_a_part=True),
    "title": _Option("title", _values.texts, suits_a_part=True),
    "subtitle": _Option("subtitle", _values.texts),
    "alt": _Option("alt", _values.texts),
    "caption": _Option("caption", _values.texts, repeats=True, suits_a_part=True),
    "note": _Option("note", _values.texts, repeats=True),
    "rename": _Option("rename", _values.renames, repeats=True, suits_a_part=True),
    "cell": _Option("cell", _values.texts, suits_a_part=True),
    "labels": _Option("labels", _values.on_off, has_default=True, suits_a_part=True),
    "origin": _Option("origin", _values.texts, has_default=True, suits_a_part=True),
    "flip": _Option("flip", _values.switch, suits_a_part=True),
    "mark": _Option("mark", _values.marks, repeats=True, suits_a_part=True),
    "arrow": _Option("arrow", _values.two_squares, repeats=True, suits_a_part=True),
    "zoom": _Option("zoom", _values.two_squares, repeats=True, suits_a_part=True),
    "animate": _Option("animate", _values.switch),
    "frame": _Option("frame", _values.texts, suits_a_part=True),
    "delay": _Option("delay", _values.texts, has_default=True),
    "hold": _Option("hold", _values.texts, has_default=True),
    "once": _Option("once", _values.switch),
})


def compose(
    *parts: Many[Figure],
    url_prefix: Text | None = None,
    jobs: Count | None = None,
    theme: Many[File] | None = None,
    background: Text | None = None,
    palette: Many[str] | None = None,
    scale: Count | None = None,
    columns: Count | None = None,
    width: Many[Text] | None = None,
    height: Text | None = None,
    font_size: Text | None = None,
    font: File | None = None,
    bold_font: File | None = None,
    hide: Many[str] | None = None,
    title: Text | None = None,
    subtitle: Text | None = None,
    alt: Text | None = None,
    caption: Many[Text] | None = None,
    note: Many[Text] | None = None,
    rename: Renames | None = None,
    coords: Literal["chess", "0", "1", "centered"] | str | int | None = None,
) -> Figure:
    """Put unlike figures on one page.

    Formats: png, webp, svg, pdf, json, html.

    Args:
        parts: Figures that the other functions made, in reading order
        url_prefix: What stands before each picture's name in html, like /figures/
        jobs: Use at most N threads
        theme: light, dark or FILE.toml. Several need {theme} in -o [one or a list] [default: light]
        background: A CSS colour, or none for a transparent page
        palette: viridis, cividis, magma, inferno, plasma, blues, oranges, greys, okabe-ito, or
            colours like gold,navy
        scale: N times the pixels a side, for a sharper image [default: 1]
        columns: How many panels stand in a row
        width: The figure's exact width, like 700, 8.4cm or 3.3in. Also px, mm, pt [one or a list]
        height: The figure's exact height
        font_size: The size of ordinary text; other sizes follow [default: 14px]
        font: A TrueType or OpenType font of your own
        bold_font: Another font, for titles and numbers
        hide: Leave out any of title, subtitle, captions, notes, axes, legend, start, grid, insets
        title: A title of your own
        subtitle: The line under the title
        alt: The alt text that is stored in the picture
        caption: The name of each panel or curve in turn [one or a list]
        note: A remark, in place of the figure's own [one or a list]
        rename: Rename a piece, a square, or a label of the legend or an axis [one or a list]
        coords: How squares are named: chess, 0, 1, centered. Chess is a1; the others are x,y
            counted from 0, from 1 or from the start
    """
    return _draw(_COMPOSE, locals())


_COMPOSE = _Command("compose", ["png", "webp", "svg", "pdf", "json", "html"], {
    "url_prefix": _Option("url-prefix", _values.texts),
    "jobs": _Option("jobs", _values.texts),
    "theme": _Option("theme", _values.themes, repeats=True, has_default=True),
    "background": _Option("background", _values.texts),
    "palette": _Option("palette", _values.comma_list, suits_a_part=True),
    "scale": _Option("scale", _values.texts, has_default=True),
    "columns": _Option("columns", _values.texts),
    "width": _Option("width", _values.texts, repeats=True),
    "height": _Option("height", _values.texts),
    "font_size": _Option("font-size", _values.texts, has_default=True),
    "font": _Option("font", _values.file),
    "bold_font": _Option("bold-font", _values.file),
    "hide": _Option("hide", _values.comma_list, repeats=True, suits_a_part=True),
    "title": _Option("title", _values.texts, suits_a_part=True),
    "subtitle": _Option("subtitle", _values.texts),
    "alt": _Option("alt", _values.texts),
    "caption": _Option("caption", _values.texts, repeats=True, suits_a_part=True),
    "note": _Option("note", _values.texts, repeats=True),
    "rename": _Option("rename", _values.renames, repeats=True, suits_a_part=True),
    "coords": _Option("coords", _values.texts, suits_a_part=True),
})
