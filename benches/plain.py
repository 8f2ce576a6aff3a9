"""The harder baseline: plain.c, textbook C that draws nothing and writes nothing."""

import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

from timing import ROOT, SCRATCH

BARE = "--cell 1 --bare -o a.png"

# Each job has its arguments for plain.c and for us. Each wall, like each speckled shape, takes a twentieth of the squares.
PLAIN_JOBS = [
    ("reach 2 1 4096", f"reach 2,1 --board 4096 {BARE}"),
    ("reach 1 0 4096", f"reach 1,0 --board 4096 {BARE}"),
    ("reach 17 8 4096", f"reach 17,8 --board 4096 {BARE}"),
    ("reach 401 300 4096", f"reach 401,300 --board 4096 {BARE}"),
    ("survival 2 1 512 2000", "survival 2,1 --board 512 --from 100,37 --steps 2000 -o a.csv"),
    ("lifetime 2 1 1024", f"map --show lifetime --board 1024 {BARE}"),
    ("simulate 2 1 8 2e7", "survival --from center --simulate 2e7 -o a.csv"),
    ("simulate 2 1 64 2e7", "survival --board 64 --from center --simulate 2e7 -o a.csv"),
    ("reach 2 1 4096", f"reach --shape ../speckled-4096.png {BARE}"),
    ("reach 2 1 4096", f"reach --shape ../speckled-4096.txt {BARE}"),
    ("reach 1 0 4096", f"reach 1,0 --shape ../speckled-4096.png {BARE}"),
    ("reach 7 4 4096", f"reach 7,4 --shape ../speckled-4096.png {BARE}"),
    ("reach 2 1 4096", f"reach --board 4096 --block 2000,0:2255,3276 {BARE}"),
    ("lifetime 2 1 512", f"map --show lifetime --shape ../speckled-512.png {BARE}"),
    ("lifetime 2 1 512", f"map --show lifetime --board 512 --block 250,0:281,409 {BARE}"),
    ("lifetime 2 1 600", f"map --show lifetime --shape ../ring-600.png {BARE}"),
]

# Each tour has the side of a square board of about the same area, and our arguments.
TOUR_JOBS = [
    *((1000, f"{knight} --board 1000 {BARE}") for knight in ("2,1", "3,2", "4,1", "4,3", "13,8", "10,9")),
    (1000, f"3,2 --board 1234x811 {BARE}"),
    (1000, f"2,1 --board 999x1001 --from 501,333 {BARE}"),
    (1000, "2,1 --board 1000 -o a.png"),
    (1000, "2,1 --board 1000 -o a.csv"),
    (3000, f"2,1 --board 3000 {BARE}"),
    (3000, f"13,8 --board 3000 {BARE}"),
]


def build_plain() -> Path:
    program = SCRATCH / "plain"
    subprocess.run(["cc", "-O3", "-march=native", str(ROOT / "benches" / "plain.c"), "-o", str(program)], check=True)
    return program


def write_text_shape(path: Path, gaps: np.ndarray) -> None:
    cells = np.where(gaps, ord("#"), ord(".")).astype(np.uint8)
    path.write_bytes(b"".join(row.tobytes() + b"\n" for row in cells))


def write_speckled_shape(path: Path, side: int) -> None:
    """A seeded twentieth of the shape's squares are missing. It is written as a picture, and beside that as text."""
    gaps = np.random.default_rng(1).random((side, side)) < 0.05
    Image.fromarray(gaps).save(path)
    write_text_shape(path.with_suffix(".txt"), gaps)


def write_serpentine(path: Path, side: int) -> None:
    """One corridor, a square wide, winds through the whole board. The side must be odd."""
    gaps = np.zeros((side, side), bool)
    gaps[1::2] = True
    gaps[1::4, -1] = gaps[3::4, 0] = False
    write_text_shape(path, gaps)


def write_ring(path: Path, side: int) -> None:
    """The hole is a third as wide as the ring."""
    distances = np.hypot(*(np.indices((side, side)) - (side - 1) / 2))
    Image.fromarray((distances > side / 2) | (distances < side / 6)).save(path)
