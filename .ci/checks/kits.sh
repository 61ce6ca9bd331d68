#!/usr/bin/env bash
# Measures the real kits, cooks their drafts with no hand edit, and judges the triangles.
set -euo pipefail

PYTHONPATH=$SHARED/tools "$PYTHON" .ci/checks/kits.py "$LSM" "$SHARED/data" "$SCRATCH"
"$GLTF_VALIDATE" "$SCRATCH"/*-offset-*.glb
