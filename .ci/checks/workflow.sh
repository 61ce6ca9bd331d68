#!/usr/bin/env bash
# Lints the GitHub workflow, which cannot be run here.
set -euo pipefail

if ! command -v actionlint >/dev/null; then
    if ! command -v micromamba >/dev/null; then
        echo "Install actionlint, or micromamba so that it can be fetched." >&2
        exit 1
    fi
    micromamba create --quiet --yes --prefix "$SCRATCH/tools" --channel conda-forge actionlint
    PATH=$SCRATCH/tools/bin:$PATH
fi
actionlint .github/workflows/*.yml
echo "the workflow passes actionlint $(actionlint -version | sed -n 1p)"
