"""release.py [PLAN...]: times this checkout beside version 0.1, and prints Markdown tables.

Both are called through the C interface. Each PLAN is GeoJSON polygons in metres, or a scene of
plain rooms. Generated rooms are always timed. Needs Linux, git and cargo; LSM_OLD and LSM_NEW may
name shared libraries that are built already.
"""

import ctypes
import os
import random
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from host import Level
from plans import Outline, of_geojson, of_scene, turned_rooms

ROOT = Path(__file__).resolve().parents[3]
RELEASE = "fc91ae9"
DRAGS = 200
STEP = 200.0
COOKS = 7
# The check of a larger level takes minutes.
MOST_CHECKED = 50_000
LAYOUTS = {"grid": {"layout": 0.0}, "free": {"layout": 1.0}}
FEATURES = {"railings": 1.0, "windows": 0.5, "exterior": 1.0, "dressing": 1.0, "lights": 1.0}

Setup = tuple[ctypes.CDLL, list[Outline], dict[str, float]]


def library(variable: str, build: str) -> ctypes.CDLL:
    """`build` is a shell command that ends by printing the path of what it has built."""
    if variable in os.environ:
        return ctypes.CDLL(os.environ[variable])
    return ctypes.CDLL(subprocess.check_output(build, shell=True, cwd=ROOT, text=True).strip())


def drags(*setups: Setup) -> list[list[float]]:
    """Moves points all over each level, there and back. Each list of times is sorted."""
    all_times: list[list[float]] = [[] for _ in setups]
    levels = [Level(*setup) for setup in setups]
    moves = []
    for level, (_, plan, _) in zip(levels, setups, strict=True):
        level.cook()
        points = [(curve, at) for curve, (_, ring) in enumerate(plan) for at in range(len(ring))]
        moves.append(random.Random(1).choices(points, k=DRAGS // 2))
    # They take turns, so that a slow spell of the machine falls on them all.
    for first in range(0, DRAGS // 2, 10):
        for level, points, times in zip(levels, moves, all_times, strict=True):
            chosen = points[first : first + 10]
            times += [level.drag(*point, step) for point in chosen for step in (STEP, -STEP)]
    return [sorted(times) for times in all_times]


def medians(work: Callable[[Level], float], *setups: Setup) -> list[float]:
    rounds = [[work(Level(*setup)) for setup in setups] for _ in range(COOKS)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def check(level: Level) -> float:
    level.cook()
    return level.check()


def instances(setup: Setup) -> int:
    level = Level(*setup)
    level.cook()
    return level.count.value


def row(work: str, first: float, second: float, unit: str = "ms") -> None:
    figures = [f"{it:.0f}" if it >= 100 else f"{it:.3g}" for it in (first, second, first / second)]
    print(f"| {work} | {figures[0]} {unit} | {figures[1]} {unit} | {figures[2]}x |", flush=True)


def beside_release(name: str, old: Setup, new: Setup) -> None:
    times = drags(old, new)
    row(f"Drag, {name}", times[0][DRAGS // 2], times[1][DRAGS // 2])
    row("Its 99th percentile", times[0][DRAGS * 99 // 100 - 1], times[1][DRAGS * 99 // 100 - 1])
    cooks = medians(Level.cook, old, new)
    row(f"Full cook, {name}", cooks[0], cooks[1])
    if instances(new) <= MOST_CHECKED:
        checks = medians(check, old, new)
        row(f"Check, {name}", checks[0], checks[1])


def with_features(name: str, plain: Setup) -> None:
    setups = ((plain[0], plain[1], plain[2] | FEATURES), plain)
    on, off = (times[DRAGS // 2] for times in drags(*setups))
    row(f"Drag, {name}", on, off)
    cooks = zip(medians(Level.cook, *setups), setups, strict=True)
    on, off = (1000 * time / instances(setup) for time, setup in cooks)
    row(f"Full cook, {name}, for each instance", on, off, "µs")


def main(paths: list[Path]) -> None:
    old = library(
        "LSM_OLD",
        f"mkdir -p target/peers/{RELEASE} && git archive {RELEASE} | tar -xC target/peers/{RELEASE}"
        f" && cd target/peers/{RELEASE}"
        " && cargo rustc -q --lib --crate-type cdylib --release --target-dir target"
        " && realpath target/release/liblevelsmith.so",
    )
    new = library(
        "LSM_NEW", "cargo build -q --release -p cdylib && realpath target/release/liblevelsmith.so"
    )
    plans = {it.stem: of_scene(it) if it.suffix == ".json" else of_geojson(it) for it in paths}
    plans = plans or {"400 rooms": turned_rooms(20)}
    cases = [(f"{name}, {it}", plans[name], LAYOUTS[it]) for name in plans for it in LAYOUTS]

    print("| Work | Version 0.1 | Now | Faster by |\n|---|---|---|---|")
    for name, plan, params in cases:
        beside_release(name, (old, plan, params), (new, plan, params))
    print("\n| Work | Features on | Off | Ratio |\n|---|---|---|---|")
    for name, plan, params in cases:
        with_features(name, (new, plan, params))
    print("\n| Work | 3,969 rooms | 400 rooms | Ratio |\n|---|---|---|---|")
    many, few = drags(*((new, turned_rooms(side), LAYOUTS["free"]) for side in (63, 20)))
    row("Drag, free", many[DRAGS // 2], few[DRAGS // 2])


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
