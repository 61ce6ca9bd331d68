"""seeds.py LSM CORPUS: writes the first inputs of each target into its folder of CORPUS."""

import base64
import json
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]
SIDE = 15
SQUARE = [[200, 200], [900, 200], [900, 900], [200, 900]]
OPERATORS: list[dict[str, Any]] = [
    {"op": "raise", "height": 100},
    {"op": "smooth", "sigma": 200},
    {"op": "noise", "height": 200, "wavelength": 500, "seed": 1, "octaves": 3, "roughness": 0.5},
    {"op": "terrace", "step": 50, "riser": 0.3},
    {"op": "thermal", "passes": 3, "angle": 20},
    {"op": "hydraulic", "passes": 3, "strength": 1, "seed": 2},
    {"op": "flatten", "polygons": [SQUARE], "origin": [0, 0, 9], "yaw": 5, "margin": 9, "bank": 90},
    {"op": "flatten", "polygons": [[SQUARE, [[400, 400], [600, 400], [500, 600]]]], "height": 0},
    {
        "op": "road",
        "points": [[0, 0], {"at": [700, 600, 50], "arrive": [300, 0], "leave": [300, 0]}, [900, 0]],
        "width": 200,
        "bank": 300,
        "max_grade": 0.1,
    },
    {"op": "road", "points": SQUARE, "width": 90, "smooth": True, "drape": True, "bank_angle": 30},
    {"op": "river", "points": SQUARE, "width": 200, "depth": 50, "smooth": True, "layer": "Rock"},
    {"op": "river", "points": [[0, 0, 9], [900, 700]], "width": 90, "depth": 9, "bank_angle": 40},
    {"op": "road", "points": SQUARE, "width": 90, "layer": "Rock"},
    {"op": "flatten", "polygons": [SQUARE], "height": 0, "bank_angle": 30, "layer": "Rock"},
    {"op": "thermal", "passes": 3, "angle": 2, "round": True},
    {"op": "erode", "scale": 600, "depth": 100, "seed": 1},
    {"op": "stamp", "image": 0, "at": [700, 700], "size": [900, 600], "yaw": 30, "height": 200},
    {"op": "stamp", "image": 0, "at": [0, 0, 9], "size": [900, 90], "height": 9, "blend": "max"},
    {"op": "raise", "height": 9, "mask": {"polygons": [SQUARE], "edge_blend": 90, "invert": True}},
    {"op": "raise", "height": 9, "mask": [{"layer": "Rock"}, {"min_slope": 3, "max_height": 9}]},
    {"op": "paint", "layer": "Rock", "mask": {"field": "flow", "range": [0.1, 0.5]}},
    {"op": "paint", "layer": "Rock", "min_slope": 3, "max_slope": 60, "slope_blend": 5},
    {"op": "paint", "layer": "Grass", "min_height": -900, "height_blend": 50, "weight": 0.5},
]


def joined(text: Any, binary: bytes = b"") -> bytes:
    return json.dumps(text).encode() + (b"\0" + binary if binary else b"")


def png(colour_type: int, depth: int) -> bytes:
    """An image of SIDE x SIDE whose rows are stored unpacked, so that a mutation keeps it whole."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(f">I4s{len(data)}sI", len(data), kind, data, zlib.crc32(kind + data))

    row = (SIDE * depth * {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colour_type] + 7) // 8
    rows = b"".join(b"\0" + bytes([120 + y]) * row for y in range(SIDE))
    parts = [chunk(b"IHDR", struct.pack(">2I5B", SIDE, SIDE, depth, colour_type, 0, 0, 0))]
    if colour_type == 3:
        parts += [chunk(b"PLTE", bytes(sorted([*range(16)] * 3))), chunk(b"tRNS", b"\x80")]
    parts += [chunk(b"IDAT", zlib.compress(rows, 0)), chunk(b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(parts)


def landscape(image: str) -> dict[str, Any]:
    return {
        "version": 1,
        "heightmap": image,
        "component_quads": 7,
        "scale": [100, 100, 100],
        "origin": [0, 0, 0],
        "yaw": 0,
        "layers": [{"name": name, "file": image, "blended": True} for name in ("Grass", "Rock")],
    }


def edited(lsm: str, work: Path, scene: dict[str, Any]) -> bytes:
    """`scene` with an anchored edit on an instance of each role."""
    path, cooked = work / "scene.json", work / "cooked.json"
    path.write_bytes(joined(scene | {"kit": "blockout"}))
    subprocess.run([lsm, "cook", path, "--out", cooked], check=True)
    by_role = {it["role"]: it["id"] for it in json.loads(cooked.read_text())["instances"]}
    for instance in by_role.values():
        subprocess.run([lsm, "edit", path, instance, "--yaw", "10"], check=True)
    return joined(json.loads(path.read_text()))


def levels(lsm: str, work: Path) -> Iterator[bytes]:
    for name in ("tests/compat/v1/scene.json", "tests/compat/v1/plan.geojson"):
        yield (ROOT / name).read_bytes()
    for name in ("tests/compat/v1/scene.json", "examples/cook.json"):
        scene = json.loads((ROOT / name).read_text())
        yield joined(scene | {"params": {"layout": "free", "unit": 200, "door_span": 400}})
    scene = json.loads((ROOT / "src/bin/lsm/starter.json").read_text())
    places = ("corner", "wall", "on_wall", "middle", "ceiling", "wall_run", "ceiling_run")
    chair = {"piece": "chair", "offset": [0, 80, 0], "yaw": 180, "jitter": 10, "chance": 0.5}
    rules = [{"piece": "bin", "place": at, "spacing": 300, "with": [chair]} for at in places]
    by_hand = {"id": 9, "role": "piece", "piece": "table", "yaw": 30, "points": [[300, 300]]}
    yield joined(scene | {"rules": rules, "curves": [*scene["curves"], by_hand]})
    heights = json.loads((ROOT / ".ci/fuzz/heights.json").read_text())
    for layout in ("grid", "free"):
        yield joined(heights | {"params": heights["params"] | {"layout": layout}})
    yield edited(lsm, work, heights)
    ring = [[x / 1e7 + 8, y / 1e7 + 47, 3] for x, y in SQUARE]
    shapes = [
        {"type": "MultiPolygon", "coordinates": [[ring]]},
        {"type": "MultiLineString", "coordinates": [ring[:2], ring[2:]]},
        {"type": "MultiPoint", "coordinates": ring[:1]},
    ]
    for kind in ("room", "corridor", "wall", "door"):
        geometry = {"type": "GeometryCollection", "geometries": shapes}
        properties = {"kind": kind, "level": "-1-0", "width": "2 m"}
        yield joined({"type": "Feature", "properties": properties, "geometry": geometry})


def triangle() -> tuple[dict[str, Any], bytes]:
    """A glTF scene that uses each feature that the reader knows."""
    data = struct.pack("<9f4H", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 2, 0)
    floats = {"bufferView": 0, "byteOffset": 0, "componentType": 5126, "count": 3}
    shorts = {"bufferView": 1, "componentType": 5123}
    sparse = {"count": 1, "indices": shorts, "values": {"bufferView": 0}}
    attributes = {"POSITION": 0, "NORMAL": 0, "TEXCOORD_0": 2, "COLOR_0": 0}
    texture = {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 2]}}}
    primitives = [
        {"attributes": attributes, "indices": 1, "material": 0, "mode": 4},
        {"attributes": {"POSITION": 3}, "mode": 5},
    ]
    boxes = {"collision": [{"min": [0, 0, 0], "max": [1, 1, 1]}]}
    return {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [
            {"name": "a", "mesh": 0, "children": [1], "scale": [1, -1, 1]},
            {"name": "UBX_a", "mesh": 0, "rotation": [0, 1, 0, 0], "translation": [1, 0, 0]},
        ],
        "meshes": [{"primitives": primitives, "extras": boxes}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": texture}, "alphaMode": "MASK"}],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{"magFilter": 9729, "wrapS": 33071}],
        "images": [{"uri": "data:image/png;base64," + base64.b64encode(png(0, 1)).decode()}],
        "accessors": [
            floats | {"type": "VEC3"},
            shorts | {"type": "SCALAR", "count": 3},
            floats | {"type": "VEC2", "componentType": 5121, "normalized": True},
            floats | {"type": "VEC3", "sparse": sparse},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 36, "byteStride": 12},
            {"buffer": 0, "byteOffset": 36, "byteLength": 8},
        ],
        "buffers": [{"byteLength": len(data)}],
    }, data


def kits(lsm: str, work: Path) -> Iterator[bytes]:
    model, data = triangle()
    yield joined(model, data)
    model["buffers"][0]["uri"] = "data:;base64," + base64.b64encode(data).decode()
    yield joined(model)
    subprocess.run([lsm, "kit", "build", "--out", work / "kit"], check=True)
    yield min((path.read_bytes() for path in work.glob("kit/*.glb")), key=len)
    kit = json.loads((work / "kit/kit.json").read_text())
    by_kind = {piece["kind"]: piece | {"mesh": None, "leaf": None} for piece in kit["pieces"]}
    piece = by_kind["dressing"]["name"]
    rule = {"piece": piece, "place": "wall", "row": 2, "with": [{"piece": piece, "on_top": True}]}
    yield joined(kit | {"pieces": list(by_kind.values()), "rules": [rule]})
    yield joined(kit | {"pieces": [by_kind["wall"], by_kind["floor"]], "rules": []})


def landscapes() -> Iterator[bytes]:
    export = ROOT / "tests/compat/v1/terrain/export"
    yield (export / "selection.json").read_bytes() + b"\0" + (export / "height.png").read_bytes()
    for colour_type, depth in ((0, 16), (0, 8), (0, 2), (2, 16), (3, 4), (4, 8), (6, 8)):
        yield joined(landscape("a.png") | {"missing": [[1, 1]]}, png(colour_type, depth))
    layers = [{"name": f"{group}", "file": "a.png", "group": group} for group in (0, 1)]
    yield joined(landscape("a.png") | {"layers": layers}, png(0, 8))
    for name, bits in (("a.r8", 8), ("a.r16", 16), ("a.r32", 32), ("a.raw", 16)):
        sidecar = {"$schema": {"width": SIDE, "height": SIDE, "bbp": bits}}
        yield joined(landscape(name) | sidecar, b"\x3e" * (SIDE * SIDE * bits // 8))


def elevations() -> Iterator[bytes]:
    for path in sorted((ROOT / "tests/terrain/surveys").iterdir()):
        yield bytes([path.suffix == ".exr"]) + path.read_bytes()
    yield b"\2ncols 3 nrows 2 xllcorner 1 yllcorner 2 cellsize 0.01 nodata_value 5 1 1 5 30 2,5 9"
    yield b"\3" + struct.pack(">81h", *(index // 3 for index in range(80)), -32768)
    yield b"\4" + struct.pack("<9f", *(index / 9 for index in range(9)))


def saved(lsm: str, work: Path) -> Iterator[bytes]:
    def terrain(line: str) -> None:
        subprocess.run([lsm, "terrain", *line.split()], cwd=work, check=True)

    (work / "a.png").write_bytes(png(0, 16))
    (work / "landscape.json").write_bytes(joined(landscape("a.png")))
    terrain("export landscape.json --select all --out export")
    for path in [work / "export/height.png", *work.glob("export/layer_0*.png")]:
        path.write_bytes(png(0, 2))
    terrain("import landscape.json export --out imported")
    (work / "ops.json").write_bytes(joined({"version": 1, "ops": OPERATORS[:1]}))
    terrain("import landscape.json export --work seed --border natural --out works")
    terrain("apply works/landscape.json --select 0,0 --ops ops.json --work seed --add --out works")
    for path in work.glob("*/*.lsm"):
        header_length, parts = struct.unpack_from("<16xQ", data := path.read_bytes())[0], data[24:]
        yield parts[:header_length] + b"\0" + parts[header_length + 16 :]


def main(lsm: str, corpus: str) -> None:
    lsm = str(Path(lsm).resolve())
    lists = [[operator] for operator in OPERATORS] + [OPERATORS]
    with tempfile.TemporaryDirectory() as work:
        for target, inputs in {
            "level": levels(lsm, Path(work)),
            "kit": kits(lsm, Path(work)),
            "landscape": landscapes(),
            "elevation": elevations(),
            "operators": (joined({"version": 1, "ops": ops}) for ops in lists),
            "saved": saved(lsm, Path(work)),
        }.items():
            Path(corpus, target).mkdir(parents=True, exist_ok=True)
            for index, data in enumerate(inputs):
                Path(corpus, target, f"seed-{index}").write_bytes(data)


if __name__ == "__main__":
    main(*sys.argv[1:])
