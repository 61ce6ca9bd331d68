"""doors.py LSM DATA SCRATCH: each door of two real floor plans becomes a doorway or a warning."""

import json
import math
import subprocess
import sys
from pathlib import Path

# Each plan, and the share of its doors that must become doorways.
PLANS = {"office_L1": 1.0, "clinic_L1": 0.9}
# A doorway slides along its wall to clear the joints, by up to half the widest one.
FURTHEST_SLIDE = 200
# A warning stands on the wall, which may have moved this far.
WELD_DISTANCE = 30

Place = tuple[float, float]


def drawn_doors(plan: Path) -> list[Place]:
    features = json.loads(plan.read_text())["features"]
    doors = [item for item in features if item["properties"]["kind"] == "door"]
    lines = [door["geometry"]["coordinates"] for door in doors]
    return [(50 * (start[0] + end[0]), -50 * (start[1] + end[1])) for start, end in lines]


def claim(places: list[Place], door: Place, reach: float) -> bool:
    """Takes the nearest place, so that no two doors count the same one."""
    nearest = min(places, key=lambda place: math.dist(place, door), default=None)
    if nearest is None or math.dist(nearest, door) > reach:
        return False
    places.remove(nearest)
    return True


def passes(lsm: str, plan: Path, kit: str, out: Path) -> bool:
    command = [lsm, "cook", str(plan), "--set", "layout=free", "--kit", kit, "--out", str(out)]
    subprocess.run(command, capture_output=True, check=True)
    result = json.loads(out.read_text())
    doorways = [item["position"][:2] for item in result["instances"] if item["role"] == "doorway"]
    warnings = [item["position"][:2] for item in result["warnings"] if "door" in item["code"]]
    doors = drawn_doors(plan)
    unwarned = [door for door in doors if not claim(warnings, door, WELD_DISTANCE)]
    lost = [door for door in unwarned if not claim(doorways, door, FURTHEST_SLIDE)]
    built = len(unwarned) - len(lost)
    print(f"{plan.stem}, {kit}: {built} of {len(doors)} doors built, lost in silence: {lost}")
    return not lost and built >= PLANS[plan.stem] * len(doors)


def main(lsm: str, data: str, scratch: str) -> int:
    folder, out = Path(data, "outlines/wall_networks"), Path(scratch, "doors.json")
    kits = ("blockout", "scifi")
    results = [passes(lsm, folder / f"{name}.geojson", kit, out) for name in PLANS for kit in kits]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
