"""cases.py SHARED: times the small inputs that were once slow, and prints a Markdown table.

SHARED holds them in cases/levels. Needs Linux and cargo; LSM may name a command that is built.
release.py times a drag in turned_rooms_400.json.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from compare import FREE, HEADER, LSM, ROOT, ROUNDS, slower

LAYOUTS = {"grid": (), "free": FREE}
CONTACTS = (250, 2000)
# A clean stroke keeps one point in this many.
THINNING = 100


def whole_cooks(plans: list[Path], out: Path, flags: tuple[str, ...]) -> list[float]:
    """The CPU milliseconds of `lsm cook` for each plan. Unlike `lsm bench`, it finds warnings."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return 1000 * (usage.ru_utime + usage.ru_stime)

    def once(plan: Path) -> float:
        start, words = spent(), ("--kit", "blockout", "--threads", "1", *flags)
        subprocess.run([LSM, "cook", plan, "--out", out, *words], capture_output=True, check=True)
        return spent() - start

    rounds = [[once(plan) for plan in plans] for _ in range(ROUNDS)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def freehand_rows(stroke: Path, folder: Path) -> Iterator[str]:
    scene, clean = json.loads(stroke.read_text()), folder / "clean.json"
    for curve in scene["curves"]:
        curve["points"] = curve["points"][:-1:THINNING] + curve["points"][-1:]
    clean.write_text(json.dumps(scene))
    for layout, flags in LAYOUTS.items():
        rough, smooth = whole_cooks([stroke, clean], folder / "out.json", flags)
        yield slower(f"`lsm cook`, freehand_2000, {layout}", rough, "21 points", smooth)


def comb(teeth: int, out: Path) -> Path:
    """Two rooms that touch at each tooth of one of them."""
    tooth = [(0, 400), (0, 800), (200, 800), (200, 400)]
    end = 400 * teeth - 200
    outlines = [
        [[400 * at + x, y] for at in range(teeth) for x, y in tooth] + [[end, 0], [0, 0]],
        [[0, 800], [end, 800], [end, 1400], [0, 1400]],
    ]
    curves = [{"id": at, "role": "room", "points": ring} for at, ring in enumerate(outlines, 1)]
    params = {"door_span": 0, "ceiling": False}
    out.write_text(json.dumps({"version": 1, "params": params, "curves": curves}))
    return out


def contact_rows(folder: Path) -> Iterator[str]:
    few, many = CONTACTS
    plans = [comb(teeth, folder / f"{teeth}.json") for teeth in (1, few, many)]
    for layout, flags in LAYOUTS.items():
        # The cook of one contact is what it costs to start.
        start, small, large = whole_cooks(plans, folder / "out.json", flags)
        work = f"Two rooms with {many:,} contacts, {layout}"
        yield slower(work, large - start, f"{few} contacts", small - start)


def main(shared: Path) -> None:
    if "LSM" not in os.environ:
        subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    cases = shared / "cases" / "levels"
    print(HEADER)
    with tempfile.TemporaryDirectory() as folder:
        print(*freehand_rows(cases / "freehand_2000.json", Path(folder)), sep="\n", flush=True)
        print(*contact_rows(Path(folder)), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
