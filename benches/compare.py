"""Prints the measurements behind docs/performance.md, and more. Run it through benches/run."""

import sys
from pathlib import Path
from statistics import median

import peers
from agreement import CHECKS
from estimates import sample
from plain import BARE, PLAIN_JOBS, TOUR_JOBS, build_plain, write_ring, write_serpentine, write_speckled_shape
from timing import ROOT, SCRATCH, leapers, peak_megabytes, run

ROUNDS = 5

JOBS = {
    "reach": "reach 2,1 --board 4096 --cell 1 --bare -o r.png",
    "gallery": "gallery 1..20,1..20 --board 64 --cell 8 -o g",
    "roam": "roam 2,1 --board 16 --cell 32 --steps 1000 --tween 1 --bare -o r.gif",
    "survival": "survival 2,1 --board 512 --from 100,37 --steps 2000 -o s.csv",
    "lifetime": "map 2,1 --show lifetime --board 512 --cell 1 --bare -o l.png",
    "simulate": "survival 2,1 --from 3,3 --steps 5 --simulate 1e8 -o s.csv",
    "classes": "classes 3,1 --board 200 -o c.dot",
}

# Each job has an odd and oblong board of about the same area, and the edit that makes it ten times larger.
RESIZED = {
    "reach": ("5001x3355", ("4096", "12953")),
    "gallery": ("81x51", ("1..20,1..20", "1..64,1..64")),
    "roam": ("23x11", ("1000", "10000")),
    "survival": ("641x409", ("512", "1619")),
    "lifetime": ("641x409", ("512", "1619")),
    "simulate": ("9x7", ("1e8", "1e9")),
    "classes": ("251x159", ("200", "632")),
}

# Each entry is a request with a blank, then a plain value for it and one that is harder or larger.
NEIGHBOURS = [
    ("classes {} --board 20 --topology modular -o a.png", "2,1", "19,18"),
    ("roam {} --board 1000 --topology modular --steps 1000 -o a.png", "2,1", "499,498"),
    ("reach {} --board 4000 --topology modular --bare --cell 1 -o a.png", "2,1", "4001,2"),
    ("map --show occupancy --board 30 --steps {} -o a.json", "20000", "180000"),
    ("map --show lifetime --board {} --bare -o a.png", "512", "1619"),
    ("map --show hitting --board {} --bare -o a.png", "316", "1000"),
    ("map --show visits --board {} --bare -o a.png", "316", "1000"),
    ("map --show exits --board {} --bare -o a.png", "316", "1000"),
    ("map wazir --show hitting --shape ../serpentine-{}.txt --bare -o a.png", "101", "319"),
    ("map wazir --show hitting --shape ../serpentine-{}.txt --bare -o a.png", "319", "1001"),
    ("survival wazir --shape ../serpentine-{}.txt -o a.json", "101", "319"),
    ("armies --window {} --bare --cell 1 -o a.png", "2531", "8001"),
    ("reach wazir --shape ../serpentine-{}.txt -o a.gif", "101", "319"),
    ("reach wazir --shape ../serpentine-{}.txt --bare -o a.gif", "101", "319"),
    ("reach wazir --shape ../serpentine-{}.txt --to far-corner -o a.gif", "101", "319"),
    ("reach wazir --shape ../serpentine-{}.txt --animate -o a.svg", "101", "319"),
]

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
    header("Job", "Python", "leapers", "Ratio", "Peak MB, Python / ours", "PNG kB, Python / ours")
    for name, arguments in JOBS.items():
        peer = [sys.executable, str(ROOT / "benches" / "peers.py"), name, "."]
        memory = f"{peak_megabytes(peer, THEIRS):.0f} / {peak_megabytes(leapers(arguments), OURS):.0f}"
        rounds = [(run(peer, THEIRS), run(leapers(arguments), OURS)) for _ in range(ROUNDS)]
        if not CHECKS[name](OURS, THEIRS, rounds[-1][0].output):
            sys.exit(f"the two sides of `{name}` disagree; their files are in {SCRATCH}")
        times = [f"{1000 * median(pair[side].seconds for pair in rounds):,.0f} ms" for side in (0, 1)]
        ratio = median(theirs.seconds / ours.seconds for theirs, ours in rounds)
        sizes = f"{png_kilobytes(THEIRS):,} / {png_kilobytes(OURS):,}" if png_kilobytes(THEIRS) else ""
        row(name, *times, f"{ratio:.0f}×", memory, sizes)


def against_plain_c() -> None:
    """The C program only computes, and always on the whole board."""
    plain = build_plain()
    for side in (512, 4096):
        write_speckled_shape(SCRATCH / f"speckled-{side}.png", side)
    write_ring(SCRATCH / "ring-600.png", 600)
    header("`plain`", "`leapers`", "C", "leapers", "Ratio")
    for their_arguments, our_arguments in PLAIN_JOBS:
        theirs = [str(plain), *their_arguments.split()]
        rounds = [(run(theirs, THEIRS), run(leapers(our_arguments), OURS)) for _ in range(ROUNDS)]
        times = [f"{1000 * median(pair[side].seconds for pair in rounds):,.0f} ms" for side in (0, 1)]
        ratio = median(theirs.seconds / ours.seconds for theirs, ours in rounds)
        row(f"`{their_arguments}`", f"`{our_arguments}`", *times, f"{ratio:.1f}×")


def png_sizes() -> None:
    header("Knight on 4096×4096", "Pillow's kB", "Our kB", "Ratio")
    for a, b in ((2, 1), (1, 0), (3, 1), (6, 3), (7, 4), (9, 2), (17, 8), (50, 49), (401, 300)):
        run(leapers(f"reach {a},{b} --board 4096 --cell 1 --bare -o a.png"), OURS)
        peers.save_grid(peers.distances(a, b, 4096), 1, SCRATCH / "pillow.png")
        theirs, ours = (path.stat().st_size / 1000 for path in (SCRATCH / "pillow.png", OURS / "a.png"))
        row(f"{a},{b}", f"{theirs:,.0f}", f"{ours:,.0f}", f"{ours / theirs:.1f}×")


def variety() -> None:
    knights = ("3,1", "3,2", "7,4", "1,0", "gnu")
    header("Job, in ms", "As above", *knights, "Odd and oblong", "Modular", "Cylinder")
    for name, arguments in JOBS.items():
        command, knight, *rest = arguments.split()
        board = rest.index("--board") if "--board" in rest else len(rest)
        resized = " ".join([command, knight, *rest[:board], *rest[board + 2 :], "--board", RESIZED[name][0]])
        others = [None if name == "gallery" else " ".join([command, other, *rest]) for other in knights]
        wrapped = [f"{arguments} --topology {topology}" for topology in ("modular", "cylinder")]
        row(name, *(f"{milliseconds(line):.0f}" if line else "" for line in [arguments, *others, resized, *wrapped]))


def growth() -> None:
    header("Job", "Ten times larger", "Time", "Peak MB")
    for name, arguments in JOBS.items():
        small, large = RESIZED[name][1]
        lines = (arguments, arguments.replace(small, large))
        before, after = (milliseconds(line) for line in lines)
        memory = " → ".join(f"{peak_megabytes(leapers(line), OURS):.0f}" for line in lines)
        row(name, f"{small} → {large}", f"{after:,.0f} ms, {after / before:.1f}×", memory)


def neighbours() -> None:
    for side in (101, 319, 1001):
        write_serpentine(SCRATCH / f"serpentine-{side}.txt", side)
    header("`leapers`", "With", "Time", "With", "Time", "Ratio", "Peak MB")
    for line, easy, hard in NEIGHBOURS:
        commands = [leapers(line.format(value)) for value in (easy, hard)]
        rounds = [[run(command, OURS).seconds for command in commands] for _ in range(ROUNDS)]
        times = [f"{1000 * median(pair[side] for pair in rounds):,.0f} ms" for side in (0, 1)]
        ratio = median(second / first for first, second in rounds)
        memory = f"{peak_megabytes(commands[1], OURS):.0f}"
        row(f"`{line.format('…')}`", easy, times[0], hard, times[1], f"{ratio:.1f}×", memory)


def estimates() -> None:
    """A limit is fair only if the estimates that are held against it are near the truth."""
    max_nanoseconds = 5
    per_operation = {line: run(leapers(line), OURS).seconds / billions for line, billions in sample(100)}
    header("Command", "Requests", "Fewest ns an operation", "Median", "Most")
    for command in sorted({line.split()[0] for line in per_operation}):
        own = [time for line, time in per_operation.items() if line.split()[0] == command]
        row(command, len(own), *(f"{summary(own):.2f}" for summary in (min, median, max)))
    # The search for tours cannot be foreseen, and has a budget of its own.
    foreseen = {line: time for line, time in per_operation.items() if not line.startswith("tour")}
    misses = [f"{time:.2f}: {line}" for line, time in foreseen.items() if time > max_nanoseconds]
    if misses:
        sys.exit("\n".join(["these requests take too many nanoseconds an operation:", *misses]))


def tours() -> None:
    """Plain C seeks the knight's open tour of as many squares, since its rule leaves other leapers stuck."""
    plain = build_plain()
    header("`leapers tour …`", "C", "leapers", "Ratio", "Bytes a square")
    for side, arguments in TOUR_JOBS:
        theirs, ours = [str(plain), "tour", "2", "1", str(side)], leapers(f"tour {arguments}")
        rounds = [(run(theirs, THEIRS), run(ours, OURS)) for _ in range(ROUNDS)]
        times = [f"{1000 * median(pair[who].seconds for pair in rounds):,.0f} ms" for who in (0, 1)]
        ratio = median(peer.seconds / own.seconds for peer, own in rounds)
        row(f"`{arguments}`", *times, f"{ratio:.2f}×", f"{peak_megabytes(ours, OURS) * 1e6 / side**2:.0f}")
        # A proof that there is no tour would be quick too, so the same request must list every square.
        run(leapers(f"tour {arguments} -o whole.csv".replace(BARE, "")), OURS)
        with (OURS / "whole.csv").open() as rows:
            if sum(1 for _ in rows) < 0.99 * side**2:
                sys.exit(f"`tour {arguments}` found no tour; its files are in {OURS}")


def everyday() -> None:
    header("Command", "Time")
    lines = ["reach", "roam", "survival", "classes", "map --show lifetime", "clock 12 11 --stride 3"]
    lines += ["tour", "trapped", "armies"]
    lines += ["atlas 1..100,1..100 --board 100", "survival --board 1..18 --exact --format json"]
    for line in lines:
        row(f"`{line}`", f"{milliseconds(line):,.0f} ms")
    showcase = ROOT / "templates" / "showcase.toml"
    row("`build templates/showcase.toml`", f"{milliseconds(f'build {str(showcase)!r} -o .'):,.0f} ms")


TABLES = {
    "peers": against_peers,
    "plain": against_plain_c,
    "sizes": png_sizes,
    "variety": variety,
    "neighbours": neighbours,
    "growth": growth,
    "tours": tours,
    "everyday": everyday,
    "estimates": estimates,
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(TABLES):
        sys.exit(f"usage: benches/run [{'] ['.join(TABLES)}]")
    SCRATCH.mkdir(parents=True, exist_ok=True)
    for table in sys.argv[1:] or TABLES:
        TABLES[table]()
