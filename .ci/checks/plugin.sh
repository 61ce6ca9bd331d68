#!/bin/bash
# Checks the Unreal plugin without an engine; docs/unreal-checks.md says what that does and does not show.
set -euo pipefail

need_packages make g++ clang-19 libclang-rt-19-dev mono-mcs python3-venv
cargo rustc --lib --crate-type cdylib --release

python3 -m venv "$SCRATCH/venv"
"$SCRATCH/venv/bin/pip" install --quiet --no-compile unreal-stub==0.3

make -C tests/unreal --no-print-directory --output-sync -j"$(nproc)" all \
    OUT="$SCRATCH/unreal" LIBRARY="$PWD/target/release/liblevelsmith.so" PYTHON="$SCRATCH/venv/bin/python"
