#!/usr/bin/env bash
# A real validator and the command must agree on which scenes are sound.
set -euo pipefail

"$PYTHON" .ci/checks/scene_schema.py "$LSM" "$SCRATCH"
