"""Checks that both sides of each job computed the same thing.

Each check is given our folder, the peer's folder and the value that the peer printed.
"""

import json
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

import peers
from timing import SCRATCH, leapers, run


def last_columns(path: Path, count: int) -> np.ndarray:
    rows = path.read_text().splitlines()[1:]
    return np.array([row.split(",")[-count:] for row in rows], float)


def reach(ours: Path, _theirs: Path, depth: str) -> bool:
    """Our shade is a rising function of the peer's distance, and uses the whole palette."""
    shades, distances = np.array(Image.open(ours / "r.png"))[::-1], peers.distances(2, 1, 4096)
    shade_of = np.zeros(int(depth) + 1, int)
    shade_of[distances] = shades
    return bool((shade_of[distances] == shades).all() and (np.diff(shade_of) >= 0).all()) and len(set(shade_of)) == 200


def gallery(ours: Path, theirs: Path, reached: str) -> bool:
    cases = json.loads((ours / "g" / "index.json").read_text())["cases"]
    same_count = len(list(ours.glob("g/*/reach.png"))) == len(list(theirs.glob("*.png")))
    return same_count and sum(case["reached"] for case in cases) == int(reached)


def roam(ours: Path, theirs: Path, frames: str) -> bool:
    """The walks are random, so only their shapes can agree."""
    own, peer = Image.open(ours / "r.gif"), Image.open(theirs / "roam.gif")
    return own.size == peer.size and getattr(own, "n_frames", 1) == int(frames)


def survival(ours: Path, theirs: Path, _last: str) -> bool:
    return np.allclose(last_columns(ours / "s.csv", 1)[:, 0], np.loadtxt(theirs / "survival.csv"), rtol=1e-11, atol=0)


def lifetime(ours: Path, _theirs: Path, longest: str) -> bool:
    report = run(leapers("map --show lifetime --board 512 --format json"), SCRATCH / "values").output
    values = np.array(json.loads(report)["cases"][0]["values"])
    shades = np.array(Image.open(ours / "l.png")).ravel()[np.argsort(values.ravel())].astype(int)
    return abs(values.max() / float(longest) - 1) < 1e-8 and bool((np.diff(shades) >= 0).all())


def simulate(ours: Path, theirs: Path, _last: str) -> bool:
    """The two shares must be within five standard errors of their difference."""
    shares, errors = last_columns(ours / "s.csv", 2)[1:].T
    return bool((abs(shares - np.loadtxt(theirs / "simulated.csv")) <= 5 * 2**0.5 * errors).all())


def classes(ours: Path, theirs: Path, count: str) -> bool:
    own, peer = (ours / "c.dot").read_text(), (theirs / "classes.dot").read_text()
    arc = re.compile(r'("[\d,]+") ?-> ?("[\d,]+")')
    return set(arc.findall(own)) == set(arc.findall(peer)) and len(set(re.findall(r"scc=(\d+)", own))) == int(count)


CHECKS: dict[str, Callable[[Path, Path, str], bool]] = {
    check.__name__: check for check in (reach, gallery, roam, survival, lifetime, simulate, classes)
}
