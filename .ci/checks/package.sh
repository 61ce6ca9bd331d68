#!/usr/bin/env bash
# Installs the command from the packaged crate and from Git, and uses it with no file of the checkout.
set -euo pipefail

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")

# install NAME SOURCE...: the debug profile and the shared folder of builds spare compiling every
# dependency again. Unoptimised, the command must still write the same bytes.
install() {
    cargo install --quiet --locked --debug "${@:2}" --root "$SCRATCH/$1" --target-dir "$target" \
        --config profile.dev.package.levelsmith.opt-level=0
}

cargo package --quiet --no-verify --allow-dirty --target-dir "$SCRATCH/packed"
tar -xzf "$SCRATCH"/packed/package/levelsmith-*.crate -C "$SCRATCH"
install from-package --path "$SCRATCH"/levelsmith-*/
rm -r "$SCRATCH"/levelsmith-*/
install from-git --git "file://$PWD" --rev "$(git rev-parse HEAD)"

for home in "$SCRATCH"/from-{package,git}; do
    cd "$home"
    bin/lsm new base.json
    bin/lsm cook base.json --out level.json --out level.glb --out level.svg
    bin/lsm check base.json
    "$LSM" cook base.json --out expected.json --out expected.glb
    cmp level.json expected.json
    cmp level.glb expected.glb
done
