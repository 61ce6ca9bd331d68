#!/usr/bin/env bash
# Compiles each source of the Unreal plugin against stand-in headers, and lints both.
# Runs alone.
set -euo pipefail

need_packages make clang-19 mono-mcs

make -C tests/unreal --no-print-directory --output-sync -j"$(nproc)" lint compile OUT="$SCRATCH" PYTHON="$PYTHON"
