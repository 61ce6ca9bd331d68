"""scene_schema.py LSM SCRATCH: spoils a scene at each place in turn, and compares the verdicts."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator

SOUND = ("tests/compat/v1/scene.json", "src/bin/lsm/starter.json", "examples/cook.json")


def spoilt(value: Any) -> Iterator[Any]:
    """`value` with one key added or removed, or one part replaced by a value that fits nowhere."""
    if isinstance(value, dict):
        yield value | {"unknown": 1}
        for key, member in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            # Only editors read this key.
            if key != "$schema":
                yield from (value | {key: wrong} for wrong in spoilt(member))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from (value[:index] + [wrong] + value[index + 1 :] for wrong in spoilt(item))
    elif not isinstance(value, str):
        yield 1e30
    yield [{"unknown": 1}]


def main(lsm: str, scratch: str) -> int:
    schema = json.loads(Path("docs/schemas/scene.schema.json").read_text())
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)
    scenes = [json.loads(Path(path).read_text()) for path in SOUND]
    for scene in scenes:
        validator.validate(scene)
    scenes += spoilt(scenes[0])
    path, failed = Path(scratch, "scene.json"), 0
    for scene in scenes:
        path.write_text(json.dumps(scene))
        command = [lsm, "cook", str(path), "--kit", "blockout", "--out", f"{scratch}/out.json"]
        cook = subprocess.run(command, capture_output=True, text=True, check=False)
        if cook.returncode != (0 if validator.is_valid(scene) else 2):
            print(f"status {cook.returncode} {cook.stderr[:200]}for {json.dumps(scene)}")
            failed += 1
    print(f"schema: {len(scenes) - failed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
