"""The plans that the benchmarks cook, as outlines in centimetres."""

import json
import math
import random
from pathlib import Path

ROOM, CUTOUT = 0, 2

Outline = tuple[int, list[list[float]]]


def turned_rooms(side: int) -> list[Outline]:
    """A square of 8 m rooms, turned by 20 degrees, whose corners are each up to 8 cm out."""
    shake, cos, sin = random.Random(0), math.cos(0.35), math.sin(0.35)

    def corner(x: int, y: int) -> list[float]:
        at = (800 * (x * cos - y * sin), 800 * (x * sin + y * cos))
        return [value + shake.uniform(-8, 8) for value in at]

    cells = [(x, y) for x in range(side) for y in range(side)]
    steps = ((0, 0), (1, 0), (1, 1), (0, 1))
    return [(ROOM, [corner(x + dx, y + dy) for dx, dy in steps]) for x, y in cells]


def of_geojson(path: Path) -> list[Outline]:
    """Takes polygons in metres. The C interface has no holes, so each becomes a cutout."""
    outlines = []
    for feature in json.loads(path.read_text())["features"]:
        shape = feature["geometry"]
        polygons = (
            shape["coordinates"] if shape["type"] == "MultiPolygon" else [shape["coordinates"]]
        )
        for rings in polygons:
            for index, ring in enumerate(rings):
                points = [[100.0 * x, -100.0 * y] for x, y in ring[:-1]]
                outlines.append((CUTOUT if index else ROOM, points))
    return outlines


def of_scene(path: Path) -> list[Outline]:
    """Takes a scene of plain rooms."""
    return [(ROOM, curve["points"]) for curve in json.loads(path.read_text())["curves"]]
