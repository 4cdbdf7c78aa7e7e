#!/usr/bin/env bash
# Holds the working tree to the latest release: its Rust API, and with CHECK its commands and stored files.
# usage: scripts/check-promises.sh [CHECK PROGRAM]    runs CHECK RELEASED_PROGRAM PROGRAM
set -euo pipefail
cd "$(dirname "$0")/.."

release=ae54978
source=target/release-$release
tools=$PWD/target/tools
PATH=$PATH:$tools/bin

if [[ ! -f $source/Cargo.toml ]]; then
    mkdir -p "$source"
    git archive "$release" | tar -x -C "$source"
    # Or cargo would take it for a member of this workspace.
    printf '\n[workspace]\n' >>"$source/Cargo.toml"
fi

# Neither build is optimised much: each runs for seconds and would compile for many minutes.
if ! command -v cargo-semver-checks >/dev/null; then
    CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --debug --locked --root "$tools" cargo-semver-checks@0.51.0
fi
cargo semver-checks --package sudorate --release-type minor --baseline-root "$source"

if (($#)); then
    CARGO_INCREMENTAL=0 cargo build --quiet --locked --manifest-path "$source/Cargo.toml" --target-dir "$source/target" \
        --config 'profile.dev.lto="off"' --config profile.dev.debug-assertions=false \
        --config 'profile.dev.package."*".opt-level=0'
    "$1" "$source/target/debug/sudorate" "$2"
fi
