"""A figure takes care of the files that it reads and writes."""

import os
from pathlib import Path

import pytest
from support import case, typed

import leapers

RING = "...\n...\n...\n"


@pytest.mark.parametrize("name", ["a.svg", Path("new/folder/a.svg"), "-o.svg", Path("--help.svg")])
def test_save_writes_what_the_command_does(name: str | Path) -> None:
    leapers.leaps("camel").save(name)
    assert Path(name).read_bytes() == typed("leaps camel --format svg")


def test_save_fills_placeholders() -> None:
    leapers.leaps((2, 1), (3, 1), theme=["light", "dark"]).save("{knight}-{theme}.svg", "both.json")
    assert sorted(os.listdir()) == ["2-1-dark.svg", "2-1-light.svg", "3-1-dark.svg", "3-1-light.svg", "both.json"]


def test_save_writes_a_figure_for_the_web() -> None:
    leapers.leaps(width=[700, 400], url_prefix="/figures/").save("a.html")
    assert 'srcset="/figures/a-dark-400.svg"' in Path("a.html").read_text()


def test_save_leaves_an_unchanged_file_untouched() -> None:
    figure = leapers.leaps()
    figure.save("a.svg")
    os.utime("a.svg", (0, 0))
    figure.save("a.svg")
    assert os.stat("a.svg").st_mtime == 0


def test_a_refused_save_leaves_the_old_file() -> None:
    Path("a.gif").write_text("mine")
    with pytest.raises(leapers.Error, match="cannot write gif"):
        leapers.leaps().save("a.gif")
    assert Path("a.gif").read_text() == "mine"


@pytest.mark.parametrize(("name", "content"), [("2-1.txt", RING), ("2-1.txt", "...."), ("{knight}.txt", RING)])
def test_save_never_replaces_an_input(name: str, content: str) -> None:
    Path("2-1.txt").write_text(RING)
    figure = leapers.reach(shape="2-1.txt")
    Path("2-1.txt").write_text(content)
    with pytest.raises(leapers.Error):
        figure.save(name)
    assert Path("2-1.txt").read_text() == content


def test_an_input_may_begin_with_a_dash() -> None:
    Path("--ring.txt").write_text(RING)
    assert case(leapers.reach(shape="--ring.txt"))["reached"] == 8


def test_a_figure_outlives_changes_to_its_input() -> None:
    Path("ring.txt").write_text(RING)
    figure = leapers.reach(shape="ring.txt")
    before = figure.encode("svg")
    Path("ring.txt").write_text("....\n" * 4)
    assert figure.encode("svg") == before


def test_a_part_outlives_its_input() -> None:
    Path("it's #1.txt").write_text(RING)
    figure = leapers.reach(shape="it's #1.txt")
    os.remove("it's #1.txt")
    assert leapers.compose(figure).data["parts"][0]["cases"][0]["reached"] == 8


def test_after_a_change_of_folder_a_figure_reads_the_old_and_writes_the_new(monkeypatch: pytest.MonkeyPatch) -> None:
    Path("mine.toml").write_text('ink = "navy"')
    expected = typed("leaps --theme mine.toml --format svg")
    figure = leapers.leaps(theme=Path("mine.toml"))
    os.mkdir("{other}")
    monkeypatch.chdir("{other}")
    Path("mine.toml").write_text('ink = "red"')
    figure.save("a.svg")
    assert Path("a.svg").read_bytes() == expected
