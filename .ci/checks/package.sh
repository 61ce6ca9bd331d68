#!/usr/bin/env bash
# Installs the command from the packaged crate, and uses it with no file of the checkout.
set -euo pipefail

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
cargo package --quiet --no-verify --allow-dirty --target-dir "$SCRATCH/packed"
tar -xzf "$SCRATCH"/packed/package/levelsmith-*.crate -C "$SCRATCH"
# The debug profile and the shared folder of builds spare compiling every dependency again.
# Unoptimised, the command must still write the same bytes.
cargo install --quiet --locked --debug --path "$SCRATCH"/levelsmith-*/ --root "$SCRATCH/home" \
    --target-dir "$target" --config profile.dev.package.levelsmith.opt-level=0
rm -r "$SCRATCH"/levelsmith-*/

mkdir "$SCRATCH/user" && cd "$SCRATCH/user"
lsm=$SCRATCH/home/bin/lsm
"$lsm" new base.json
"$lsm" cook base.json --out level.json --out level.glb --out level.svg
"$lsm" check base.json
"$LSM" cook base.json --out expected.json --out expected.glb
cmp level.json expected.json
cmp level.glb expected.glb
