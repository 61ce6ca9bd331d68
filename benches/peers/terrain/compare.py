"""Times Levelsmith's terrain work beside its peers, and prints Markdown tables.

The script `run` beside this file sets it up. Every figure is the fastest of several runs.
"""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import fastscapelib
import numpy as np

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
RELEASE = ROOT / "target" / "release"
PEERS = ROOT / "target" / "peers"
QUADS = 126
RUNS = 40
SLOW_RUNS = 3
COMMAND_RUNS = 9
ROUNDS = 7
THERMAL = {"op": "thermal", "passes": 20, "angle": 33}
SMOOTH = {"op": "smooth", "sigma": 400}
# The scale is a tenth of the smaller side, and the depth about a tenth of the relief.
ERODE = {"op": "erode", "scale": 10000, "depth": 1200}
RELIEF = {"op": "noise", "height": 12000, "wavelength": 25000, "octaves": 7}
# First touching a page costs far more than copying it. Left alone, glibc reuses pages or not by
# the sizes that it has seen, so each way is also forced in turn, on both sides.
MEMORY: dict[str, dict[str, str]] = {
    "default allocator": {},
    "reused memory": {
        "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
        "MALLOC_TRIM_THRESHOLD_": str(1 << 30),
    },
    "fresh memory": {"MALLOC_MMAP_THRESHOLD_": str(128 << 10)},
}


def run(*command: object, settings: dict[str, str] | None = None) -> str:
    words, environment = [str(word) for word in command], os.environ | (settings or {})
    return subprocess.check_output(words, cwd=ROOT, env=environment, text=True)


def build() -> None:
    run("cargo", "build", "--quiet", "--release")
    run("cargo", "build", "--quiet", "--release", "-p", "cdylib")
    peer = ["--manifest-path", HERE / "symbios" / "Cargo.toml", "--target-dir", PEERS]
    run("cargo", "build", "--quiet", "--release", "--examples", *map(str, peer))
    link = [f"-L{RELEASE}", f"-Wl,-rpath,{RELEASE}", "-llevelsmith", "-lm"]
    run(
        "cc", "-O2", "-Wall", "-Wextra", "-Iinclude", HERE / "timer.c", "-o", PEERS / "timer", *link
    )


def operator_list(operator: object) -> str:
    return json.dumps({"version": 1, "ops": [operator]})


def apply_command(heightmap: Path, operator: object, out: Path) -> float:
    """Runs `lsm terrain apply` on a whole heightmap, and gives its computing milliseconds."""
    landscape, ops = heightmap.with_name("landscape.json"), heightmap.with_name("ops.json")
    described = {"version": 1, "heightmap": heightmap.name, "component_quads": QUADS}
    landscape.write_text(json.dumps(described))
    ops.write_text(operator_list(operator))
    flags = ["--select", "all", "--ops", ops, "--out", out, "--stats"]
    said = run(RELEASE / "lsm", "terrain", "apply", landscape, *flags)
    return float(json.loads(said.splitlines()[-1])["compute_ms"])


def make_relief(folder: Path, side: int) -> Path:
    """Writes mountains of Levelsmith's own noise, as a raw heightmap."""
    raw, out = folder / f"{side}.r16", folder / str(side)
    np.full((side, side), 32768, "<u2").tofile(raw)
    apply_command(raw, RELIEF, out)
    np.asarray(cv2.imread(str(out / "height.png"), cv2.IMREAD_UNCHANGED), "<u2").tofile(raw)
    return raw


def fastest(work: Callable[[], object], runs: int = RUNS) -> float:
    times = []
    for _ in range(runs):
        start = time.thread_time()
        work()
        times.append(time.thread_time() - start)
    return min(times) * 1000


def stream_power_step(metres: np.ndarray) -> float:
    """The milliseconds that fastscapelib takes to route the water and to erode by it, once."""
    grid = fastscapelib.RasterGrid(metres.shape, [1, 1], fastscapelib.NodeStatus.FIXED_VALUE)
    routing = [fastscapelib.SingleFlowRouter(), fastscapelib.MSTSinkResolver()]
    graph = fastscapelib.FlowGraph(grid, routing)
    eroder = fastscapelib.SPLEroder(graph, k_coef=2e-4, area_exp=0.4, slope_exp=1, tolerance=1e-5)

    def step() -> None:
        graph.update_routes(metres)
        eroder.erode(metres, graph.accumulate(1.0), 2e3)

    return fastest(step, SLOW_RUNS)


def timer(*arguments: object, settings: dict[str, str] | None = None) -> list[float]:
    """Gives milliseconds and peak KiB."""
    return [float(word) for word in run(PEERS / "timer", *arguments, settings=settings).split()]


def peer_rows(folder: Path, across: int) -> Iterator[str]:
    side = across * QUADS + 1
    raw = make_relief(folder, side)
    heights = np.fromfile(raw, "<u2").reshape(side, side).astype(np.float32)
    by_components = np.full((side, side), 255, np.uint8)
    by_components[QUADS : 2 * QUADS + 1, QUADS : 2 * QUADS + 1] = 0
    # The higher half of the ground makes a ragged brush, in which no two rows are alike.
    by_brush = np.where(heights > np.median(heights), by_components, 0).astype(np.uint8)
    by_brush.tofile(folder / "brush.r8")

    def row(work: str, theirs: float, ours: list[float]) -> str:
        cells = [f"{it:.2f} ms ({theirs / it:.2f}x)" for it in ours] + [""] * (3 - len(ours))
        return f"| {work} | {side} | {theirs:.2f} ms | {' | '.join(cells)} |"

    def library(kind: str, *extra: object, threads: int = 1, memory: str = "") -> float:
        return timer(kind, raw, QUADS, across, threads, RUNS, *extra, settings=MEMORY.get(memory))[
            0
        ]

    def applied(operator: object) -> list[float]:
        calls = [library("apply", operator_list(operator), threads=threads) for threads in (1, 0)]
        command = (apply_command(raw, operator, folder / "out") for _ in range(COMMAND_RUNS))
        return [*calls, min(command)]

    def distances(mask: np.ndarray) -> float:
        return fastest(lambda: cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE))

    erosion = float(run(PEERS / "release" / "examples" / "symbios-peer", raw, SLOW_RUNS))
    yield row("Thermal, 20 passes", erosion, applied(THERMAL))
    step = stream_power_step(heights.astype(np.float64) / 128)
    yield row("Erode", step, applied(ERODE))
    blur = fastest(lambda: cv2.GaussianBlur(heights, (0, 0), 4))
    yield row("Smooth, sigma 4", blur, applied(SMOOTH))
    yield row("Feather, components", distances(by_components), [library("mask")])
    brushed = library("mask", folder / "brush.r8")
    yield row("Feather, ragged brush", distances(by_brush), [brushed])
    for memory in MEMORY:
        copy, trip = (library(kind, memory=memory) for kind in ("copy", "trip"))
        yield row(f"Export and import, {memory}", copy, [trip])


def scaling_rows(folder: Path) -> Iterator[str]:
    """No component size of Unreal's fits both, so the larger has components of one quad more."""
    raw, ops = folder / "1009.r16", operator_list(SMOOTH)

    def both(memory: str) -> list[list[float]]:
        runs = [("block", raw, *grid, 1, RUNS, ops) for grid in [(126, 8), (127, 64)]]
        return [timer(*arguments, settings=MEMORY[memory]) for arguments in runs]

    def row(measure: str, unit: str, small: float, large: float) -> str:
        figures = f"{unit.format(small)} | {unit.format(large)} | {large / small:.2f}x"
        return f"| {measure} | {figures} |"

    least = {it: np.min([both(it) for _ in range(ROUNDS)], axis=0) for it in MEMORY}
    for memory, figures in least.items():
        yield row(f"Time, {memory}", "{:.2f} ms", *figures[:, 0])
    yield row("Peak memory", "{:.0f} KiB", *least["default allocator"][:, 1])


def scattered_rows(folder: Path) -> Iterator[str]:
    ops = json.dumps({"version": 1, "ops": [SMOOTH, {"op": "paint", "layer": "B"}]})
    for work in ("neighbours", "corners"):
        milliseconds, peak = timer(work, folder / "1009.r16", 127, 64, 1, RUNS, ops)
        yield f"| {work.capitalize()} | {milliseconds:.2f} ms | {peak:.0f} KiB |"


def main() -> None:
    build()
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as name:
        print("| Work | Side | Peer | One thread | All cores | Command |")
        print("|---|---|---|---|---|---|")
        for across in (8, 16):
            for line in peer_rows(Path(name), across):
                print(line, flush=True)
        print("\n| Export, import and smooth of 3x3 components | In 1009 | In 8129 | Ratio |")
        print("|---|---|---|---|")
        print("\n".join(scaling_rows(Path(name))))
        print("\n| Smooth and paint of two components in 8129, 16 layers | Time | Peak memory |")
        print("|---|---|---|")
        print("\n".join(scattered_rows(Path(name))))


if __name__ == "__main__":
    main()
