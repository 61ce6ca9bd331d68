#!/usr/bin/env bash
# Installs the plugin into an empty project as a user does, and cooks with the library found there.
set -euo pipefail

cargo fmt --package xtask --check
cargo clippy --quiet --package xtask --all-targets -- -D warnings
cargo test --quiet --package xtask

mkdir "$SCRATCH/My Game"
echo '{"EngineAssociation": "5.6"}' > "$SCRATCH/My Game/Game.uproject"
cargo install-plugin "$SCRATCH/My Game"

module="$SCRATCH/My Game/Plugins/Levelsmith/Source/ThirdParty/LevelsmithLibrary"
cc examples/cook.c -I"$module/include" -L"$module/bin/Linux" -llevelsmith -o "$SCRATCH/cook"
LD_LIBRARY_PATH="$module/bin/Linux" "$SCRATCH/cook" > "$SCRATCH/cooked"
test -s "$SCRATCH/cooked"
