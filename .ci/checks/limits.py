"""limits.py LSM SCRATCH: goes past each limit in turn, and measures the refusal."""

import json
import math
import os
import struct
import subprocess
import sys
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Time on the processor, which other work on the machine leaves much the same.
MOST_SECONDS = 2
MOST_MIB = 1024
# A virtual machine charges a process for memory that nothing has touched before, at up to several
# times the usual cost. So a refusal that seems slow is timed again, and its best time counts.
TIMINGS = 3
GRID = "cook level.json --out out.json"
FREE = GRID + " --set layout=free"
KIT = "kit check kit.json"
APPLY = "terrain apply landscape.json --select all --ops ops.json --out out"
FAR = 16_000_000


@dataclass
class Case:
    name: str
    arguments: str
    words: str
    # A number stands for that many zero bytes.
    files: dict[str, str | bytes | int]


def listed(items: Iterable[str]) -> str:
    return f"[{','.join(items)}]"


def curve(number: int, role: str, points: Any, rest: str = "") -> str:
    return f'{{"id":{number},"role":"{role}","points":{json.dumps(points)}{rest}}}'


def level(curves: Iterable[str]) -> dict[str, str | bytes | int]:
    return {"level.json": f'{{"curves":{listed(curves)}}}'}


def square(x: float, y: float, side: float) -> list[list[float]]:
    return [[x, y], [x + side, y], [x + side, y + side], [x, y + side]]


def star(count: int, radius: float) -> list[list[int]]:
    """An outline in which nearly every side crosses every other. `count` is odd."""
    angles = (math.tau * index * (count // 2) / count for index in range(count))
    return [[round(radius * math.cos(at)), round(radius * math.sin(at))] for at in angles]


def level_files() -> Iterator[Case]:
    yield Case("file size", GRID, "128 MiB", {"level.json": (128 << 20) + 1})
    points = listed(["[12345.678901,23456.789012]"] * 4_000_001)
    wall = f'{{"id":1,"role":"wall","points":{points}}}'
    yield Case("points", GRID, "4000000 points", level([wall]))
    text = f'{{"curves":[{wall.replace(".678901", "").replace(".789012", "")}]}}'
    yield Case("points in UTF-16", GRID, "4000000 points", {"level.json": text.encode("utf-16")})
    line = f'{{"type":"LineString","coordinates":{points}}}'
    yield Case("points in GeoJSON", GRID + " --units cm", "4000000 points", {"level.json": line})
    doors = (f'{{"id":{at},"role":"door","points":[[{at},0]]}}' for at in range(1_000_001))
    yield Case("curves", GRID, "1000000 curves", level(doors))
    door = '{"type":"Feature","properties":{},"geometry":{"type":"Point","coordinates":[1,2]}}'
    text = f'{{"type":"FeatureCollection","features":{listed([door] * 1_000_001)}}}'
    yield Case("features", GRID, "1000000 features", {"level.json": text})
    edits = listed(['{"id":"5802000321000190","hide":true}'] * 1_000_001)
    yield Case("overrides", GRID, "1000000 overrides", {"level.json": f'{{"overrides":{edits}}}'})
    rules = [f'{{"piece":"bin","place":"wall","spacing":{100 + at}}}' for at in range(1001)]
    yield Case("rules", GRID, "1000 rules", {"level.json": f'{{"rules":{listed(rules)}}}'})
    text = f'{{"rules":{listed(rules[:65])}}}'
    yield Case("spacings of rules", GRID, "limit of 64", {"level.json": text})


def levels() -> Iterator[Case]:
    yield Case("extent", GRID, "160 km", level([curve(1, "room", square(FAR, 0, 800))]))
    attic = curve(1, "room", square(0, 0, 800), ',"storey":255')
    yield Case("storey", GRID, "254", level([attic]))
    instances = "instances, over the limit of 20000000"
    vast = curve(1, "room", square(-FAR, -FAR, 2 * FAR))
    yield Case("one vast room", GRID, instances, level([vast]))
    halls = (
        curve(at, "room", square(at % 300 * 4e3, at // 300 * 4e3, 3e3)) for at in range(90_000)
    )
    yield Case("many rooms", GRID, instances, level(halls))
    bow_tie = curve(1, "room", [[0, 0], [9e6, 9e6], [9e6, 0], [0, 9e6]])
    yield Case("lobes that cancel", GRID, instances, level([bow_tie]))
    yield Case("a vast star", GRID, instances, level([curve(1, "room", star(315, 1.2e6))]))
    zigzag = [[at % 2 * FAR, at * 900] for at in range(2000)]
    yield Case("long walls", GRID, instances, level([curve(1, "wall", zigzag)]))
    yield Case("long free walls", FREE, instances, level([curve(1, "wall", zigzag)]))
    wide = curve(1, "corridor", zigzag[:20], ',"width":100000')
    yield Case("a wide corridor", GRID, instances, level([wide]))
    loops = [{"at": [at, 0], "arrive": [0, FAR], "leave": [FAR, 0]} for at in range(100_000)]
    yield Case("bends", FREE, "4000000 points", level([curve(1, "wall", loops)]))
    yield Case("crossings", FREE, "500000", level([curve(1, "wall", star(5001, 5e4))]))
    tangled = "crosses itself over 50000"
    yield Case("a tangled room", FREE, tangled, level([curve(1, "room", star(5001, 5e4))]))
    yield Case("a vast tangle", GRID, tangled, level([curve(1, "room", star(1001, 1.2e6))]))
    maze = curve(1, "corridor", star(5001, 5e4), ',"width":400')
    yield Case("a tangled corridor", GRID, tangled, level([maze]))


def buildings() -> Iterator[Case]:
    def room(side: float, rest: str = "") -> dict[str, str | bytes | int]:
        return level([curve(1, "room", square(0, 0, side), rest)])

    yield Case("height", GRID, "to 5000", room(800, ',"height":5001'))
    yield Case("elevation", GRID, "to 1000000", room(800, ',"elevation":1000001'))
    yield Case("sill", GRID, "to 5000", level([curve(1, "window", [[0, 0]], ',"sill":5001')]))
    instances = "instances, over the limit of 20000000"
    tall = curve(1, "wall", [[at % 2 * FAR, at * 900] for at in range(20)], ',"height":5000')
    yield Case("courses", GRID, instances, level([tall]))
    yield Case("roofs", GRID + " --set exterior=1", instances, room(6e5))
    dressing = "dressing and lamps, over the limit of 10000000"
    yield Case("dressing", GRID + " --set dressing=1", dressing, room(6e5))
    yield Case("lamps", FREE + " --set lights=1", dressing, room(FAR))
    text = '{"rules":[{"piece":"bin","place":"wall","row":17}]}'
    yield Case("a row", GRID, "limit of 16", {"level.json": text})


def kit(model: bytes | int, pieces: int = 1) -> dict[str, str | bytes | int]:
    entries = [{"name": f"{at}", "kind": "floor", "mesh": "a.glb"} for at in range(pieces)]
    index = {"version": 1, "unit": 200, "wall_height": 400, "pieces": entries}
    return {"kit.json": json.dumps(index), "a.glb": model}


def glb(vertices: int, nodes: int = 1, claimed_length: int = 36) -> bytes:
    model = {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}] * nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": vertices, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": claimed_length}],
        "buffers": [{"byteLength": claimed_length}],
    }
    text = json.dumps(model).encode()
    header = struct.pack("<4s3I4s", b"glTF", 2, 64 + len(text), len(text), b"JSON")
    return header + text + struct.pack("<I4s36x", claimed_length, b"BIN\0")


def kits() -> Iterator[Case]:
    yield Case("kit size", KIT, "16 MiB", {"kit.json": (16 << 20) + 1})
    yield Case("pieces", KIT, "limit of 10000", kit(glb(3), pieces=10_001))
    yield Case("model size", KIT, "256 MiB", kit((256 << 20) + 1))
    yield Case("claimed triangles", KIT, "2000000 triangles", kit(glb(1 << 40)))
    yield Case("claimed bytes", KIT, "a.glb", kit(glb(3, claimed_length=0xFFFFFFF0)))
    yield Case("primitives", KIT, "20000 primitives", kit(glb(3, nodes=20_001)))
    yield Case("glTF entries", KIT, "1000000 entries", kit(glb(3, nodes=600_000)))


def landscape(side: int, **operator: Any) -> dict[str, str | bytes | int]:
    """Its heightmap claims to have this side, but holds only 64 x 64 values."""
    header = struct.pack(">2I5B", side, side, 16, 0, 0, 0, 0)
    png = b"\x89PNG\r\n\x1a\n"
    for chunk in (b"IHDR" + header, b"IDAT" + zlib.compress(bytes(64 * 129)), b"IEND"):
        png += struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return {
        "landscape.json": '{"version": 1, "heightmap": "a.png", "component_quads": 63}',
        "a.png": png,
        "ops.json": json.dumps({"version": 1, "ops": [operator or {"op": "thermal"}]}),
    }


def landscapes() -> Iterator[Case]:
    yield Case("image size", APPLY, "over the limit", landscape(1_000_000))
    yield Case("claimed pixels", APPLY, "too short", landscape(16_129))
    yield Case("passes", APPLY, "2000", landscape(64, op="thermal", passes=2001))
    yield Case("scale", APPLY, "8192", landscape(64, op="erode", scale=1e6, depth=1))
    masks = [{"min_slope": 1}] * 17
    yield Case("masks", APPLY, "limit of 16", landscape(64, op="thermal", mask=masks))
    points = [[at, at % 2] for at in range(10_001)]
    yield Case("road", APPLY, "limit of 10000", landscape(64, op="road", points=points, width=1))
    river = landscape(64, op="river", points=[[0, 0], [1e9, 0]], width=1, depth=1)
    yield Case("river", APPLY, "limit of 200000", river)
    pad = landscape(64, op="flatten", polygons=[[[0, 0]] * 1_000_001], height=0)
    yield Case("pad", APPLY, "limit of 1000000", pad)


def measured(lsm: str, case: Case) -> tuple[subprocess.CompletedProcess[str], float, float]:
    """The finished command, with its seconds and its MiB."""
    # A child of this script would start with the script's own peak memory, so `time` measures it.
    guard = "ulimit -t 20 -v 8000000; exec /usr/bin/time -qo usage -f '%U %S %M' \"$@\""
    command = ["bash", "-c", guard, "-", lsm, *case.arguments.split(), "--threads", "1"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    user, system, kib = map(float, Path("usage").read_text().split())
    return run, user + system, kib / 1024


def is_refused_well(lsm: str, case: Case) -> bool:
    for name, content in case.files.items():
        with open(name, "wb") as file:
            if isinstance(content, int):
                file.truncate(content)
            else:
                file.write(content.encode() if isinstance(content, str) else content)
    run, seconds, mib = measured(lsm, case)
    for _ in range(TIMINGS - 1):
        if seconds > MOST_SECONDS:
            seconds = min(seconds, measured(lsm, case)[1])
    is_named = run.returncode == 2 and case.words in run.stderr
    is_well = is_named and seconds <= MOST_SECONDS and mib <= MOST_MIB
    fault = "" if is_well else f"  FAILED with status {run.returncode}: {run.stderr[-300:].strip()}"
    print(f"{seconds:5.2f} s {mib:5.0f} MiB  {case.name}{fault}", flush=True)
    return is_well


def main(lsm: str, scratch: str) -> int:
    lsm = os.path.abspath(lsm)
    os.chdir(scratch)
    groups = (level_files(), levels(), buildings(), kits(), landscapes())
    verdicts = [is_refused_well(lsm, case) for group in groups for case in group]
    print(f"limits: {sum(verdicts)} passed, {verdicts.count(False)} failed")
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
