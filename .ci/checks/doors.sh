#!/usr/bin/env bash
# No door of a real floor plan is lost in silence.
set -euo pipefail

"$PYTHON" .ci/checks/doors.py "$LSM" "$SHARED/data" "$SCRATCH"
