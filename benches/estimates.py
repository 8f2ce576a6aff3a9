"""A seeded sample of requests over every command, each with the billions of operations that leapers counts."""

import math
import subprocess
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from random import Random

from timing import SCRATCH, leapers

# Shorter requests are all start-up, and longer ones would make the benchmark slow.
MIN_BILLIONS, MAX_BILLIONS = 0.2, 2.0

STILLS = ["png", "png", "svg", "pdf", "webp"]
ANIMATIONS = ["gif", "gif", "svg --animate", "png --animate"]
DATA = ["json", "csv"]
FIELDS = ["moves", "classes", "orbits", "obstacles", "survival", "lifetime", "occupancy", "visits", "exits"]
FIELDS += ["stationary", "return", "hitting", "arrival"]


class Requests(Random):
    """Each method with a command's name makes up its arguments. Many are refused, or cost too much or too little."""

    def size(self, low: int, high: float) -> int:
        """Picks a size so that every order of magnitude is equally likely."""
        return round(math.exp(self.uniform(math.log(low), math.log(high))))

    def knight(self, longest: int) -> str:
        if self.random() < 0.4:
            return self.choice(["2,1", "2,1", "3,1", "3,2", "1,0", "gnu", "king"])
        leap = self.size(2, max(2, longest))
        return f"{leap},{self.randint(0, leap)}"

    def case(self, largest: int) -> str:
        width = self.size(8, largest)
        height = self.choice([width, width, self.size(8, largest)])
        topology = self.choice(["bounded", "bounded", "modular", "cylinder"])
        wall = f" --block {width // 2},1:{width // 2},{height // 2}" if self.random() < 0.2 else ""
        return f"{self.knight(min(width, height) // 2)} --board {width}x{height} --topology {topology}{wall}"

    def knights(self, longest: int) -> str:
        leap = self.size(2, longest)
        return f"1..{leap},1..{leap} --board {self.size(8, 300)}"

    def output(self, *kinds: list[str]) -> str:
        return f"-o a.{self.choice(self.choice(kinds))}"

    def reach(self) -> str:
        return f"{self.case(8000)} {self.output(STILLS, STILLS, ANIMATIONS, DATA)}"

    def roam(self) -> str:
        return f"{self.case(1000)} --steps {self.size(20, 1e7)} {self.output(STILLS, ANIMATIONS, DATA)}"

    def survival(self) -> str:
        method = self.choice(["", "", "--exact", "--formula", f"--simulate {self.size(1000, 1e9)}"])
        return f"{self.case(2000)} --steps {self.size(10, 1e5)} {method} {self.output(STILLS, DATA)}"

    def classes(self) -> str:
        return f"{self.case(2000)} {self.output(STILLS, DATA, ['dot', 'graphml'])}"

    def map(self) -> str:
        field = f"--show {self.choice(FIELDS)} --steps {self.size(10, 1e4)} {self.choice(['', '', '', '--exact'])}"
        return f"{self.case(3000)} {field} {self.output(STILLS, DATA)}"

    def matrix(self) -> str:
        part = self.choice(["P", "F", "B", f"Q --power {self.size(2, 1000)}"])
        return f"{self.case(60)} --part {part} {self.choice(['', '--exact'])} {self.output(DATA)}"

    def explain(self) -> str:
        return f"{self.case(8000)} -o a.txt"

    def atlas(self) -> str:
        show = self.choice(["share", "classes", "depth", "obstacles"])
        return f"{self.knights(200)} --show {show} {self.output(STILLS, DATA)}"

    def clock(self) -> str:
        return f"{self.size(5, 1000)} --stride {self.size(1, 50)} {self.output(STILLS, ANIMATIONS)}"

    def trapped(self) -> str:
        return f"{self.knight(100)} --max-steps {self.size(1000, 1e7)} {self.output(STILLS, ANIMATIONS, DATA)}"

    def armies(self) -> str:
        knights = " ".join(self.knight(20) for _ in range(self.randint(1, 4)))
        return f"{knights} --window {self.size(11, 8001) | 1} {self.output(STILLS, ANIMATIONS, DATA)}"

    def tour(self) -> str:
        return f"{self.case(2000)} {self.choice(['', '--closed'])} {self.output(STILLS, ANIMATIONS, DATA)}"

    def gallery(self) -> str:
        return f"{self.knights(40)} --figures {self.choice(['reach', 'reach,survival', 'roam', 'classes'])} -o g"


def estimate(line: str) -> float | None:
    """Returns the billions of operations, which a dry run prints as seconds, or None if the request is refused."""
    done = subprocess.run(leapers(f"{line} --dry-run"), cwd=SCRATCH, capture_output=True, text=True, check=False)
    return float(done.stdout.split()[1].replace(",", "")) if done.returncode == 0 else None


def sample(count: int, seed: int = 1) -> Iterator[tuple[str, float]]:
    made_up = Requests(seed)
    # `leaps` is left out, since it never does enough work to be timed.
    commands: list[Callable[[], str]] = [made_up.reach, made_up.roam, made_up.survival, made_up.classes]
    commands += [made_up.map, made_up.matrix, made_up.explain, made_up.atlas, made_up.clock, made_up.trapped]
    # The last two have the most methods behind them, so they come twice.
    commands += [made_up.armies, made_up.tour, made_up.gallery, made_up.map, made_up.survival]
    for arguments in islice(cycle(commands), count):
        billions = None
        while billions is None or not MIN_BILLIONS <= billions <= MAX_BILLIONS:
            line = f"{arguments.__name__} {arguments()} --jobs 1"
            billions = estimate(line)
        yield line, billions
