#!/usr/bin/env bash
# Past each limit of docs/limits.md, the refusal must name it, within 2 seconds and 1 GiB.
# A busy second core makes each of those seconds about half as long again.
# Runs alone.
set -euo pipefail

need_packages time
"$PYTHON" .ci/checks/limits.py "$LSM" "$SCRATCH"
