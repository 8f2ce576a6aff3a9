"""Prints the tables of docs/performance.md. Run it through benches/run."""

import sys
from pathlib import Path
from statistics import median

from agreement import CHECKS
from plain import PLAIN_JOBS, build_plain, write_speckled_shape
from timing import ROOT, SCRATCH, leapers, peak_megabytes, run

ROUNDS = 5

# Each job's command and the ratio that it should reach.
JOBS = {
    "reach": ("reach 2,1 --board 4096 --cell 1 --bare -o r.png", 12),
    "gallery": ("gallery 1..20,1..20 --board 64 --cell 8 -o g", 50),
    "roam": ("roam 2,1 --board 16 --cell 32 --steps 1000 --tween 1 --bare -o r.gif", 12),
    "survival": ("survival 2,1 --board 512 --from 100,37 --steps 2000 -o s.csv", 20),
    "lifetime": ("map 2,1 --show lifetime --board 512 --cell 1 --bare -o l.png", 15),
    "simulate": ("survival 2,1 --from 3,3 --steps 5 --simulate 1e8 -o s.csv", 10),
    "classes": ("classes 3,1 --board 200 -o c.dot", 20),
}

# For each job: an odd and oblong board of about the same area, and the edit that makes it ten times larger.
RESIZED = {
    "reach": ("5001x3355", ("4096", "12953")),
    "gallery": ("81x51", ("1..20,1..20", "1..64,1..64")),
    "roam": ("23x11", ("1000", "10000")),
    "survival": ("641x409", ("512", "1619")),
    "lifetime": ("641x409", ("512", "1619")),
    "simulate": ("9x7", ("1e8", "1e9")),
    "classes": ("251x159", ("200", "632")),
}

OURS, THEIRS = SCRATCH / "ours", SCRATCH / "theirs"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*names: str) -> None:
    print()
    row(*names)
    print("|---" * len(names) + "|")


def milliseconds(arguments: str) -> float:
    return 1000 * median(run(leapers(arguments), OURS).seconds for _ in range(ROUNDS))


def png_kilobytes(folder: Path) -> int:
    return round(sum(path.stat().st_size for path in folder.rglob("*.png")) / 1000)


def against_peers() -> None:
    header("Job", "Python", "leapers", "Ratio", "Target", "Peak MB, Python / ours", "PNG kB, Python / ours")
    for name, (arguments, target) in JOBS.items():
        peer = [sys.executable, str(ROOT / "benches" / "peers.py"), name, "."]
        memory = f"{peak_megabytes(peer, THEIRS):.0f} / {peak_megabytes(leapers(arguments), OURS):.0f}"
        rounds = [(run(peer, THEIRS), run(leapers(arguments), OURS)) for _ in range(ROUNDS)]
        if not CHECKS[name](OURS, THEIRS, rounds[-1][0].output):
            sys.exit(f"the two sides of `{name}` disagree; their files are in {SCRATCH}")
        times = [f"{1000 * median(pair[side].seconds for pair in rounds):,.0f} ms" for side in (0, 1)]
        ratio = median(theirs.seconds / ours.seconds for theirs, ours in rounds)
        sizes = f"{png_kilobytes(THEIRS):,} / {png_kilobytes(OURS):,}" if png_kilobytes(THEIRS) else ""
        row(name, *times, f"{ratio:.0f}×", f"{target}×", memory, sizes)


def against_plain_c() -> None:
    """The C program only computes, and always on the whole board."""
    plain = build_plain()
    for side in (512, 4096):
        write_speckled_shape(SCRATCH / f"speckled-{side}.png", side)
    header("`plain`", "`leapers`", "C", "leapers", "Ratio")
    for their_arguments, our_arguments in PLAIN_JOBS:
        theirs = [str(plain), *their_arguments.split()]
        rounds = [(run(theirs, THEIRS), run(leapers(our_arguments), OURS)) for _ in range(ROUNDS)]
        times = [f"{1000 * median(pair[side].seconds for pair in rounds):,.0f} ms" for side in (0, 1)]
        ratio = median(theirs.seconds / ours.seconds for theirs, ours in rounds)
        row(f"`{their_arguments}`", f"`{our_arguments}`", *times, f"{ratio:.1f}×")


def variety() -> None:
    knights = ("3,2", "7,4", "1,0", "gnu")
    header("Job, in ms", "As above", *knights, "Odd and oblong", "Modular", "Cylinder")
    for name, (arguments, _) in JOBS.items():
        command, knight, *rest = arguments.split()
        board = rest.index("--board") if "--board" in rest else len(rest)
        resized = " ".join([command, knight, *rest[:board], *rest[board + 2 :], "--board", RESIZED[name][0]])
        others = [None if name == "gallery" else " ".join([command, other, *rest]) for other in knights]
        wrapped = [f"{arguments} --topology {topology}" for topology in ("modular", "cylinder")]
        row(name, *(f"{milliseconds(line):.0f}" if line else "" for line in [arguments, *others, resized, *wrapped]))


def growth() -> None:
    header("Job", "Ten times larger", "Time", "Peak MB")
    for name, (arguments, _) in JOBS.items():
        small, large = RESIZED[name][1]
        lines = (arguments, arguments.replace(small, large))
        before, after = (milliseconds(line) for line in lines)
        memory = " → ".join(f"{peak_megabytes(leapers(line), OURS):.0f}" for line in lines)
        row(name, f"{small} → {large}", f"{after:,.0f} ms, {after / before:.1f}×", memory)


def spirals() -> None:
    """The poster of two armies must grow in step with its squares."""
    most_ratio, most_bytes = 13, 4
    sides = (2531, 8001)
    lines = [f"armies --window {side} --bare --cell 1 -o a.png" for side in sides]
    tenth, whole = (milliseconds(line) for line in lines)
    each = peak_megabytes(leapers(lines[1]), OURS) * 1e6 / sides[1] ** 2
    header("Job", "A tenth of the squares", "All", "Ratio", "Target", "Bytes a square", "Target")
    times = (f"{tenth:,.0f} ms", f"{whole:,.0f} ms", f"{whole / tenth:.1f}×")
    row("armies", *times, f"{most_ratio}×", f"{each:.1f}", most_bytes)
    if whole / tenth > most_ratio or each >= most_bytes:
        sys.exit("`armies` misses its target")


def everyday() -> None:
    header("Command", "Time")
    lines = ["reach", "roam", "survival", "classes", "map --show lifetime", "clock 12 11 --stride 3"]
    lines += ["trapped", "armies"]
    lines += ["atlas 1..100,1..100 --board 100", "survival --board 1..18 --exact --format json"]
    for line in lines:
        row(f"`{line}`", f"{milliseconds(line):,.0f} ms")
    showcase = ROOT / "templates" / "showcase.toml"
    row("`build templates/showcase.toml`", f"{milliseconds(f'build {str(showcase)!r} -o .'):,.0f} ms")


TABLES = {"peers": against_peers, "plain": against_plain_c, "variety": variety, "growth": growth, "everyday": everyday}
TABLES["spirals"] = spirals

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(TABLES):
        sys.exit(f"usage: benches/run [{'] ['.join(TABLES)}]")
    SCRATCH.mkdir(parents=True, exist_ok=True)
    for table in sys.argv[1:] or TABLES:
        TABLES[table]()
