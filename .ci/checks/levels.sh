#!/usr/bin/env bash
# Cooks the real plans in both layouts, and judges each result by its triangles.
set -euo pipefail

PYTHONPATH=$SHARED/tools "$PYTHON" .ci/checks/levels.py "$LSM" "$SHARED/data" "$SCRATCH"
"$GLTF_VALIDATE" "$SCRATCH"/*.glb
