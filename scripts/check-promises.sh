#!/usr/bin/env bash
# Holds the working tree to the latest release, which it takes from git history.
# usage: scripts/check-promises.sh api                      compares the Rust API
#        scripts/check-promises.sh program CHECK PROGRAM    runs CHECK RELEASED_PROGRAM PROGRAM
set -euo pipefail
cd "$(dirname "$0")/.."

release=ae54978
source=$PWD/target/release-$release-${1:?choose api or program}
tools=$PWD/target/tools
PATH=$PATH:$tools/bin

if [[ ! -f $source/Cargo.toml ]]; then
    mkdir -p "$source"
    git archive "$release" | tar -x -C "$source"
    # Or cargo would take it for a member of this workspace.
    printf '\n[workspace]\n' >>"$source/Cargo.toml"
fi

if [[ $1 == api ]]; then
    if ! command -v cargo-semver-checks >/dev/null; then
        # What runs for seconds is not worth minutes of optimising.
        cargo install --quiet --debug --locked --root "$tools" cargo-semver-checks@0.51.0 \
            --config profile.dev.debug=false --config 'profile.dev.package."*".opt-level=0'
    fi
    # The released API is the same with any features.
    cargo semver-checks --package sudorate --release-type minor --only-explicit-features --baseline-root "$source"
else
    cargo build --quiet --release --locked --manifest-path "$source/Cargo.toml" --target-dir "$source/target" \
        --config 'profile.release.lto="off"' --config 'profile.release.package."*".opt-level=1'
    "$2" "$source/target/release/sudorate" "$3"
fi
