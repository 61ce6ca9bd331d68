"""Times Levelsmith's terrain work beside its peers, and prints a Markdown table.

Needs Linux, cargo, cc, and the packages in requirements.txt. Every figure is the fastest of
several runs. Levelsmith is timed through its C interface, and each peer runs on one thread.
"""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
RELEASE = ROOT / "target" / "release"
PEERS = ROOT / "target" / "peers"
QUADS = 126
RUNS = 40
SLOW_RUNS = 3
THERMAL = {"op": "thermal", "passes": 20, "angle": 33}
SMOOTH = {"op": "smooth", "sigma": 400}
RELIEF = {"op": "noise", "height": 12000, "wavelength": 25000, "octaves": 7}


def run(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def build() -> None:
    run("cargo", "build", "--quiet", "--release")
    run("cargo", "rustc", "--quiet", "--release", "--lib", "--crate-type", "cdylib")
    manifest = HERE / "symbios" / "Cargo.toml"
    run(
        "cargo", "build", "--quiet", "--release", "--manifest-path", manifest, "--target-dir", PEERS
    )
    link = [f"-L{RELEASE}", f"-Wl,-rpath,{RELEASE}", "-llevelsmith", "-lm"]
    run(
        "cc", "-O2", "-Wall", "-Wextra", "-Iinclude", HERE / "timer.c", "-o", PEERS / "timer", *link
    )


def operator_list(operator: object) -> str:
    return json.dumps({"version": 1, "ops": [operator]})


def make_relief(folder: Path, side: int) -> Path:
    """Writes mountains of Levelsmith's own noise, as a raw heightmap."""
    raw, landscape, ops = folder / f"{side}.r16", folder / "flat.json", folder / "ops.json"
    np.full((side, side), 32768, "<u2").tofile(raw)
    landscape.write_text(
        json.dumps({"version": 1, "heightmap": raw.name, "component_quads": QUADS})
    )
    ops.write_text(operator_list(RELIEF))
    out = folder / str(side)
    run(
        RELEASE / "lsm",
        "terrain",
        "apply",
        landscape,
        "--select",
        "all",
        "--ops",
        ops,
        "--out",
        out,
    )
    np.asarray(cv2.imread(str(out / "height.png"), cv2.IMREAD_UNCHANGED), "<u2").tofile(raw)
    return raw


def fastest(work: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times) * 1000


def timer(*arguments: object) -> tuple[float, float]:
    """Gives milliseconds and peak KiB."""
    milliseconds, peak = run(PEERS / "timer", *arguments).split()
    return float(milliseconds), float(peak)


def peer_rows(folder: Path, across: int) -> Iterator[str]:
    side = across * QUADS + 1
    raw = make_relief(folder, side)
    heights = np.fromfile(raw, "<u2").reshape(side, side).astype(np.float32)
    by_components = np.full((side, side), 255, np.uint8)
    by_components[QUADS : 2 * QUADS + 1, QUADS : 2 * QUADS + 1] = 0
    # The higher half of the ground makes a ragged brush, in which no two rows are alike.
    by_brush = np.where(heights > np.median(heights), by_components, 0).astype(np.uint8)
    by_brush.tofile(folder / "brush.r8")

    def row(work: str, peer: str, theirs: float, goal: str, kind: str, *extra: object) -> str:
        one, every = (
            timer(kind, raw, QUADS, across, threads, RUNS, *extra)[0] for threads in (1, 0)
        )
        ours = [f"{ours:.2f} ms ({theirs / ours:.2f}x)" for ours in (one, every)]
        return f"| {work} | {side} | {peer} | {theirs:.2f} ms | {ours[0]} | {ours[1]} | {goal} |"

    def distances(mask: np.ndarray) -> float:
        return fastest(lambda: cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE))

    erosion = float(run(PEERS / "release" / "symbios-peer", raw, SLOW_RUNS))
    yield row(
        "Thermal, 20 passes", "symbios-ground", erosion, "20x", "apply", operator_list(THERMAL)
    )
    blur = fastest(lambda: cv2.GaussianBlur(heights, (0, 0), 4))
    yield row("Smooth, sigma 4", "OpenCV GaussianBlur", blur, "1x", "apply", operator_list(SMOOTH))
    peer = "OpenCV distanceTransform"
    yield row("Feather, components", peer, distances(by_components), "1x", "mask")
    yield row("Feather, ragged brush", peer, distances(by_brush), "1x", "mask", folder / "brush.r8")
    copy = timer("copy", raw, QUADS, across, 1, RUNS)[0]
    yield row("Export and import", "memcpy out and back", copy, "0.2x", "trip")


def scaling_rows(folder: Path) -> Iterator[str]:
    """No component size of Unreal's fits both, so the larger has components of one quad more."""
    raw, ops = make_relief(folder, 1009), operator_list(SMOOTH)
    small, large = (timer("block", raw, *grid, 1, 5 * RUNS, ops) for grid in [(126, 8), (127, 64)])
    for index, (measure, unit) in enumerate([("Time", "{:.2f} ms"), ("Peak memory", "{:.0f} KiB")]):
        figures = f"{unit.format(small[index])} | {unit.format(large[index])}"
        yield f"| {measure} | {figures} | {large[index] / small[index]:.2f}x | at most 1.2x |"


def main() -> None:
    build()
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as name:
        print("| Work | Side | Peer | Peer's time | One thread | All cores | Goal |")
        print("|---|---|---|---|---|---|---|")
        for across in (8, 16):
            for line in peer_rows(Path(name), across):
                print(line, flush=True)
        print(
            "\n| Export, import and smooth of 3x3 components | In 1009 | In 8129 | Ratio | Goal |"
        )
        print("|---|---|---|---|---|")
        print("\n".join(scaling_rows(Path(name))))


if __name__ == "__main__":
    main()
