"""compare.py SHARED: times Levelsmith's cooks beside Blender's, and prints a Markdown table.

SHARED holds the real plans in data/outlines and data/levels3d, and the peer in
tools/blender_baseline.py. Needs Linux, cargo, and the packages in requirements.txt.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
LSM = Path(os.environ.get("LSM", ROOT / "target" / "release" / "lsm"))
ROUNDS = 3
FREE = ("--set", "layout=free")
SETTINGS = ("railings=1", "windows=0.5", "exterior=1", "dressing=1", "lights=1")
FEATURES = tuple(word for setting in SETTINGS for word in ("--set", setting))
HEADER = "| Work | Levelsmith | Against | Its figure | Ratio |\n|---|---|---|---|---|"

Figures = dict[str, float]


def once(*command: object) -> Figures:
    """The last line that a command prints, with its peak memory in bytes."""
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE) as child:
        lines = child.stdout.read().splitlines() if child.stdout else []
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{command} failed")
    return {**json.loads(lines[-1]), "peak": usage.ru_maxrss * 1024}


def medians(*commands: tuple[object, ...]) -> list[Figures]:
    """Runs the commands in turn, so that a slow spell of the machine falls on them all."""
    rounds = [[once(*command) for command in commands] for _ in range(ROUNDS)]
    return [
        {key: statistics.median(run[key] for run in runs) for key in runs[0]}
        for runs in zip(*rounds, strict=True)
    ]


def bench(plan: Path, *flags: str) -> tuple[object, ...]:
    return (LSM, "bench", plan, *flags)


def row(work: str, ours: float, against: str, theirs: float, ratio: str) -> str:
    times = [f"{time:.0f} ms" if time >= 100 else f"{time:.3g} ms" for time in (ours, theirs)]
    return f"| {work} | {times[0]} | {against} | {times[1]} | {ratio} |"


def faster(work: str, ours: float, against: str, theirs: float) -> str:
    return row(work, ours, against, theirs, f"{theirs / ours:.1f}x faster")


def slower(work: str, ours: float, against: str, theirs: float) -> str:
    return row(work, ours, against, theirs, f"{ours / theirs:.2f}x")


def peer_rows(shared: Path, plans: dict[str, Path]) -> Iterator[str]:
    for name in ("E1M1", "MAP12", "helsinki"):
        peer = (sys.executable, shared / "tools" / "blender_baseline.py", plans[name])
        ours, free, theirs = medians(bench(plans[name]), bench(plans[name], *FREE), peer)
        cook, edit, recook = ours["cook_ms"], ours["edit_ms"], theirs["recook_ms"]
        work = f"Full cook, {name} ({ours['instances']:,.0f} instances)"
        yield faster(work, cook, f"Blender ({theirs['instances']:,.0f})", recook)
        if name == "MAP12":
            yield faster("Edit, MAP12", edit, "Its full cook", cook)
        if name == "helsinki":
            yield faster("Edit, helsinki", edit, "Blender", recook)
            yield slower("Free cook, helsinki", free["cook_ms"], "Its grid cook", cook)
    both = medians(bench(plans["monaco"]), bench(plans["monaco"], *FREE))
    for layout, ours in zip(("grid", "free"), both, strict=True):
        work = f"Edit, monaco, {layout} ({ours['instances']:,.0f} instances)"
        yield faster(work, ours["edit_ms"], "Its full cook", ours["cook_ms"])


def height_rows(folder: Path) -> Iterator[str]:
    for plan in sorted(folder.glob("*.json")):
        (ours,) = medians(bench(plan))
        work = f"Edit, {plan.stem} with heights ({ours['instances']:,.0f} instances)"
        yield faster(work, ours["edit_ms"], "Its full cook", ours["cook_ms"])


def shifted(coordinates: list[Any], north: float) -> list[Any]:
    if isinstance(coordinates[0], list):
        return [shifted(part, north) for part in coordinates]
    return [coordinates[0], coordinates[1] + north]


def tenfold(plan: Path, out: Path) -> Path:
    collection = json.loads(plan.read_text())
    shapes = [feature["geometry"] for feature in collection["features"]]
    collection["features"] = [
        {
            "type": "Feature",
            "geometry": {**shape, "coordinates": shifted(shape["coordinates"], copy * 5000)},
        }
        for copy in range(10)
        for shape in shapes
    ]
    out.write_text(json.dumps(collection))
    return out


def two_rooms(apart: int, out: Path) -> Path:
    corners = [(0, 0), (4000, 0), (4000, 4000), (0, 4000)]
    curves = [
        {"id": room, "role": "room", "points": [[x + room * apart, y] for x, y in corners]}
        for room in (0, 1)
    ]
    out.write_text(json.dumps({"version": 1, "curves": curves}))
    return out


def scaling_rows(plans: dict[str, Path], folder: Path) -> Iterator[str]:
    near, far = medians(*(bench(two_rooms(cm, folder / f"{cm}.json")) for cm in (6400, 5_001_600)))
    yield slower("Two rooms 50 km apart", far["cook_ms"], "24 m apart", near["cook_ms"])
    larger = tenfold(plans["helsinki"], folder / "tenfold.geojson")
    one, ten = medians(bench(plans["helsinki"]), bench(larger))
    monaco, furnished = once(*bench(plans["monaco"])), once(*bench(plans["helsinki"], *FEATURES))
    yield slower("Ten times helsinki", ten["cook_ms"], "helsinki", one["cook_ms"])
    peaks = [f"{(run['peak'] - near['peak']) / 1e6:.0f} MB" for run in (ten, one)]
    ratio = (ten["peak"] - near["peak"]) / (one["peak"] - near["peak"])
    yield f"| Its peak memory | {peaks[0]} | helsinki | {peaks[1]} | {ratio:.2f}x |"
    for name, run in (("monaco", monaco), ("helsinki, features on", furnished)):
        each = (run["peak"] - near["peak"]) / run["instances"]
        yield f"| Peak memory, {name} | {each:.0f} bytes an instance | | | |"


def main(shared: Path) -> None:
    if "LSM" not in os.environ:
        subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    outlines = shared / "data" / "outlines"
    plans = {
        name: next(outlines.glob(f"{folder}/*{name}.geojson"))
        for folder, names in [("freedoom", "E1M1 MAP12"), ("districts", "helsinki monaco")]
        for name in names.split()
    }
    print(HEADER)
    with tempfile.TemporaryDirectory() as folder:
        heights = height_rows(shared / "data" / "levels3d")
        for rows in (peer_rows(shared, plans), heights, scaling_rows(plans, Path(folder))):
            for line in rows:
                print(line, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
