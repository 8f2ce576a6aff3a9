"""Figures show themselves in a real kernel, and stop when it is interrupted."""

import base64
import re
import signal
import struct
import time
from collections.abc import Callable
from pathlib import Path

import nbformat
import psutil
import pytest
from IPython.core.formatters import DisplayFormatter
from jupyter_client import BlockingKernelClient
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient
from support import PROJECT, case, typed

import leapers


def shown(figure: leapers.Figure) -> dict[str, str]:
    return DisplayFormatter().format(figure)[0]


def images(markup: str) -> list[bytes]:
    return [base64.b64decode(data) for data in re.findall(r'<img src="data:image/svg\+xml;base64,([^"]*)"', markup)]


def example() -> nbformat.NotebookNode:
    return nbformat.read(PROJECT / "python/example.ipynb", as_version=4)


def test_the_manual_shows_the_notebooks_cells() -> None:
    blocks = re.findall(r"```python\n(.*?)\n```", (PROJECT / "docs/python.md").read_text(), re.DOTALL)
    assert blocks == [cell.source for cell in example().cells if cell.cell_type == "code"]


def test_the_notebook_runs() -> None:
    cells = [cell for cell in NotebookClient(example()).execute().cells if cell.cell_type == "code"]
    # A warning would be a second output.
    [reach], [reached], [roam], [report], [page] = (cell.outputs for cell in cells)
    assert images(reach.data["text/html"]) == [typed("reach camel --board 12 --to h8 --format svg")]
    assert Path("camel.pdf").read_bytes().startswith(b"%PDF")
    assert reached.data["text/plain"] == "72"
    assert images(roam.data["text/html"]) == [typed("roam --from d4 --steps 20 --animate --format svg")]
    # Two of a camel's eight leaps from a corner stay on the board, and all of those from d4.
    assert re.search(r"\| +1 \| +0\.25 \| +1 \|", report.data["text/markdown"])
    assert "The camel" in page.data["text/html"]


def test_the_png_has_twice_the_pixels_that_the_figure_is_shown_at() -> None:
    data = shown(leapers.reach(bare=True, cell=10, scale=3))
    assert ' width="80" height="80" ' in data["text/html"]
    assert struct.unpack(">II", base64.b64decode(data["image/png"])[16:24]) == (160, 160)


def test_the_markup_is_one_image_with_no_ids_whatever_its_words() -> None:
    markup = shown(leapers.leaps(alt='"><b id="x">'))["text/html"]
    assert re.fullmatch(r'<img [^<>]* alt="&quot;&gt;&lt;b id=&quot;x&quot;&gt;">', markup)


@pytest.mark.parametrize(
    ("line", "command", "options"),
    [
        ("clock --animate", leapers.clock, {}),
        ("clock", leapers.clock, {"animate": False}),
        ("clock --frame 2", leapers.clock, {"frame": 2}),
        ("roam --steps 5000", leapers.roam, {"steps": 5000}),
        ("reach --animate", leapers.reach, {"animate": True}),
    ],
)
def test_what_plays(line: str, command: Callable[..., leapers.Figure], options: dict[str, object]) -> None:
    assert images(shown(command(**options))["text/html"]) == [typed(f"{line} --format svg")]


def test_each_theme_is_shown() -> None:
    expected = [typed(f"leaps --theme {theme} --format svg") for theme in ("light", "dark")]
    assert images(shown(leapers.leaps(theme=["light", "dark"]))["text/html"]) == expected


def test_each_width_is_shown() -> None:
    assert re.findall(r' width="(\d+)"', shown(leapers.leaps(width=[700, 400]))["text/html"]) == ["700", "400"]


def test_a_report_without_a_picture_shows_as_a_table() -> None:
    data = shown(leapers.matrix(board=3))
    assert sorted(data) == ["text/markdown", "text/plain"]
    assert data["text/markdown"] == typed("matrix --board 3 --format md").decode()


def test_print_gives_the_text() -> None:
    assert f"{leapers.explain('camel')}\n" == typed("explain camel --format text").decode()


def test_a_figure_too_large_to_draw_has_its_data() -> None:
    figure = leapers.reach((range(1, 51), range(1, 51)), board=3)
    assert "too large to show" in shown(figure)["text/plain"]
    assert case(figure)["knight"] == [[1, 1]]


def reply_to(cell: str, client: BlockingKernelClient) -> dict[str, object] | None:
    """Returns the kernel's reply if it has come. A late one to the client's greeting may come before it."""
    reply = client.get_shell_msg() if client.shell_channel.msg_ready() else None
    return reply["content"] if reply and reply["parent_header"]["msg_id"] == cell else None


def test_interrupting_a_cell_stops_the_program() -> None:
    manager, client = start_new_kernel()
    try:
        kernel = psutil.Process(manager.provisioner.pid)
        cell = client.execute("import leapers; leapers.survival(from_='d4', simulate=5e10)")
        # The program starts its threads once it is at work.
        while not (programs := [child for child in kernel.children() if child.num_threads() > 2]):
            assert not reply_to(cell, client), "the cell ended by itself"
            time.sleep(0.05)
        # Only the kernel gets the signal, as on systems where Jupyter cannot signal its children too.
        kernel.send_signal(signal.SIGINT)
        while not (reply := reply_to(cell, client)):
            time.sleep(0.05)
        assert reply["ename"] == "KeyboardInterrupt"
        assert not programs[0].is_running()
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
