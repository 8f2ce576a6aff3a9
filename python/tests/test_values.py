"""Python's values mean what the same command means in a shell."""

import itertools
import json
import pickle
import warnings
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from support import case, typed

import leapers
from leapers import Figure

SAME = {
    "reach 3,1 --to 4,2": lambda: leapers.reach((3, 1), to=(4, 2)),
    "reach 3,1 --board 6 --from 1,2": lambda: leapers.reach(
        np.array([3, 1]), board=np.int64(6), from_=np.array([1, 2])
    ),
    "reach camel 3,2 zebra": lambda: leapers.reach(["camel", [3, 2]], "zebra"),
    "leaps 3,1 4,1": lambda: leapers.leaps((a, 1) for a in np.arange(3, 5)),
    "atlas 1..3,2..4": lambda: leapers.atlas((range(1, 4), range(2, 5))),
    "atlas 1,2 3,2": lambda: leapers.atlas((range(1, 4, 2), 2)),
    "atlas --board 4..6": lambda: leapers.atlas(board=range(4, 7)),
    "atlas --board 3..4x5..6": lambda: leapers.atlas(board=(range(3, 5), range(5, 7))),
    "reach --board 5x4": lambda: leapers.reach(board=(5, 4)),
    "reach --board 5 --board 4": lambda: leapers.reach(board=[5, 4]),
    "reach --board 5x4 --board 6": lambda: leapers.reach(board=[(5, 4), 6]),
    "reach --from a1 --from 2,2": lambda: leapers.reach(from_=("a1", (2, 2))),
    "reach --block b3 --block c4:d5": lambda: leapers.reach(block={"c4:d5", "b3"}, mark=[]),
    "reach --topology plane --to=-2,-3": lambda: leapers.reach(topology="plane", to=(-2, -3)),
    "reach --hide notes,axes --flip": lambda: leapers.reach(hide=["notes", "axes"], flip=np.True_, bare=False),
    "reach --labels off --coords 0": lambda: leapers.reach(labels=False, coords=0),
    "reach --palette gold,navy --width 500": lambda: leapers.reach(palette=("gold", "navy"), width=np.float32(500)),
    "reach --mark 'd4:a: b' --mark 1,1:7": lambda: leapers.reach(mark={"d4": "a: b", (1, 1): 7}),
    "reach --mark d4 --mark e5": lambda: leapers.reach(mark=("d4", "e5")),
    "reach --arrow a1:b3 --zoom 0,0:2,2": lambda: leapers.reach(arrow=("a1", "b3"), zoom=((0, 0), (2, 2))),
    "reach --arrow a1:b3 --arrow b3:d4": lambda: leapers.reach(arrow=["a1:b3", "b3:d4"]),
    "reach --arrow a1:b3 --arrow b3:c5": lambda: leapers.reach(arrow=itertools.pairwise(["a1", "b3", "c5"])),
    "reach 4,2 --rename 4,2=stag": lambda: leapers.reach((4, 2), rename={(4, 2): "stag"}),
    "roam --path 0,0 --path 1,2": lambda: leapers.roam(path=[(0, 0), (1, 2)]),
    "roam --path 'a1 b3' --path 'a1 c2'": lambda: leapers.roam(path=[["a1", "b3"], "a1 c2"]),
    "roam 2,1 3,1 --seed 1 --seed 2": lambda: leapers.roam((2, 1), (3, 1), seed=range(1, 3)),
    "survival --at 0,5,10 --simulate 1000": lambda: leapers.survival(at=range(0, 11, 5), simulate=1e3),
    "clock 5 6 --stride 2": lambda: leapers.clock(5, 6, stride=2),
    "armies 2,1 2,1 --window 11": lambda: leapers.armies((2, 1), (2, 1), window=11),
    "compose 'leaps camel' 'tour --board 5'": lambda: leapers.compose([leapers.leaps("camel"), leapers.tour(board=5)]),
}


@pytest.mark.parametrize("line", SAME)
def test_a_call_draws_what_its_line_does(line: str) -> None:
    assert SAME[line]().encode("svg") == typed(f"{line} --format svg")


@pytest.mark.parametrize("name", sorted(set(leapers.__all__) - {"Error", "Figure", "compose"}))
def test_each_function_has_its_commands_defaults(name: str) -> None:
    assert getattr(leapers, name)().data == json.loads(typed(f"{name} --format json"))


def test_a_camel_keeps_to_the_squares_of_its_colour() -> None:
    assert case(leapers.reach("camel", board=12))["reached"] == 12 * 12 // 2


@pytest.mark.parametrize(
    "values",
    [
        np.array([[1.5, np.nan], [3, 4]]),
        [[1.5, None], [3, 4]],
        {(0, 1): 1.5, "a1": 3, (1, 0): np.int8(4)},
    ],
)
def test_values_need_no_file(values: object) -> None:
    Path("values.csv").write_text("1.5,\n3,4\n")
    from_file = json.loads(typed("map --values values.csv --format json"))["cases"][0]
    assert case(leapers.map(values=values, board=2))["values"] == from_file["values"]


@pytest.mark.parametrize(
    "rows", [[[None, 0, 1], [0, 5, 6], [1, 7, 8]], [[None, None], [1, 2]], [["x", "y"], ["a;b", "c,d"]]]
)
def test_no_row_of_a_grid_is_taken_for_a_header(rows: list[list[object]]) -> None:
    assert case(leapers.map(values=rows))["values"] == rows[::-1]


@pytest.mark.parametrize("shape", [[".#.", "...", "..."], np.arange(9).reshape(3, 3) != 1])
def test_a_shape_needs_no_file(shape: object) -> None:
    # A knight goes round the eight outer squares of 3×3, and this gap cuts the ring beside the start.
    assert case(leapers.reach(shape=shape))["depth"] == 6


TEXTS = ["--help", "-x", "--", "--output=lost.png", "=", 'It\'s "#1" \\ $HOME `x`', "<b>&amp;", "Café"]


@pytest.mark.parametrize("text", TEXTS)
def test_an_authors_text_stays_text(text: str) -> None:
    svg = ElementTree.fromstring(leapers.leaps(title=text).encode("svg"))
    assert svg.attrib["aria-label"].startswith(text)


@pytest.mark.parametrize("text", TEXTS)
def test_an_authors_text_stays_text_in_a_part(text: str) -> None:
    svg = ElementTree.fromstring(leapers.compose(leapers.leaps(title=text)).encode("svg"))
    recipe = json.loads(svg.find("{*}metadata").text)
    assert recipe["parts"][0]["options"]["title"] == [text]


REFUSED = {
    "`camle` is not a knight": lambda: leapers.reach("camle"),
    "`--help` is not a knight": lambda: leapers.reach("--help"),
    "9,9 (j10) is off the 8x8 board": lambda: leapers.reach(from_=(9, 9)),
    "cannot fit `--width 10`": lambda: leapers.reach(width=10),
    "the limit is": lambda: leapers.reach(board=100_000),
    "pixels": lambda: leapers.reach(cell=4000, scale=8),
    "absent.txt": lambda: leapers.reach(shape=Path("absent.txt")),
    "absent.toml": lambda: leapers.reach(theme=["light", "absent.toml"]),
    "2.5": lambda: leapers.roam(steps=2.5),
    "steps: cannot use True": lambda: leapers.roam(steps=True),
    "flip: cannot use 'no'": lambda: leapers.reach(flip="no"),
    "from_: cannot use": lambda: leapers.reach(from_=[(1, 2, 3)]),
    "to: it takes one value": lambda: leapers.reach(to=["a1", "b2"]),
    "knights: the list is empty": lambda: leapers.reach([]),
    "board: the list is empty": lambda: leapers.reach(board=range(5, 5)),
    "`values.csv`: line 2": lambda: leapers.map(values={(9, 9): 1}),
    "is 2x2, and `board` differs": lambda: leapers.map(values=np.eye(2), board=8),
    "no square": lambda: leapers.roam(path=[]),
    "seed: the list has over": lambda: leapers.roam(seed=itertools.count()),
    "not valid text": lambda: leapers.reach(title="a\0b"),
    "`matrix` takes one case": lambda: leapers.matrix("camel", "zebra"),
    "is not a figure": lambda: leapers.compose("reach camel"),
    "draws no figure": lambda: leapers.compose(leapers.explain()),
    "no part": lambda: leapers.compose(),
}


@pytest.mark.parametrize("words", REFUSED)
def test_bad_input_is_refused_at_the_call(words: str) -> None:
    with pytest.raises(leapers.Error) as refusal:
        REFUSED[words]()
    assert words in refusal.value.message
    assert refusal.value.hint


def test_an_error_is_a_value_error_that_can_cross_processes() -> None:
    with pytest.raises(ValueError) as refusal:
        leapers.reach("camle")
    error = pickle.loads(pickle.dumps(refusal.value))
    assert (error.message, error.hint) == ("`camle` is not a knight", "did you mean `camel`?")
    assert str(error) == "`camle` is not a knight\nhint: did you mean `camel`?"


def test_an_error_in_a_theme_has_its_place() -> None:
    Path("mine.toml").write_text("\nink = 3\n")
    with pytest.raises(leapers.Error, match=r"mine\.toml:2:7: `3` is not a colour\nhint: write a colour"):
        leapers.reach(theme="mine.toml")


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("the light theme is not made for", lambda: leapers.leaps(background="black")),
        ("part 1 loses `theme`", lambda: leapers.compose(leapers.leaps(theme="dark"))),
    ],
)
def test_a_warning_comes_once_from_the_callers_line(words: str, call: Callable[[], Figure]) -> None:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        call().save("a.svg")
    assert [(words in str(warning.message), warning.filename) for warning in caught] == [(True, __file__)]


def test_an_option_for_another_format_gets_no_warning() -> None:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        leapers.reach(title="Mine", delay=100).encode("csv")
    assert caught == []
