#!/usr/bin/env bash
# Type-checks for Windows and macOS, and runs the tests of the vector kernels on 64-bit Arm under QEMU.
# It uses the toolchain on PATH and installs nothing. docs/platforms.md lists what it needs.
# usage: check-targets.sh [windows] [macos] [arm]
set -euo pipefail
cd "$(dirname "$0")/.."

# The tests that compare a vector kernel with its plain version.
KERNEL_TESTS=(base:: board:: solver:: scales::depth:: scales::se::)

fail() {
    echo "check-targets.sh: $*" >&2
    exit 1
}

# Runs `cargo COMMAND` for TARGET. If the toolchain lacks that standard library, it is built from source.
cargo_for() {
    local target=$1 command=$2
    shift 2
    if compgen -G "$(rustc --print target-libdir --target "$target")/libstd-*" >/dev/null; then
        cargo "$command" --locked --target "$target" "$@"
    elif [[ -d $(rustc --print sysroot)/lib/rustlib/src/rust/library ]]; then
        RUSTC_BOOTSTRAP=1 cargo "$command" -Zbuild-std --locked --target "$target" "$@"
    else
        fail "the toolchain has neither the standard library for $target nor rust-src"
    fi
}

# Without the default features, as some of them compile C, which would need the target's own compiler.
type_check() {
    cargo_for "$1" check --all-targets --no-default-features --features cli
    echo "$1: type-checked"
}

test_on_arm() {
    local program libc=${QEMU_LD_PREFIX:-/usr/aarch64-linux-gnu}
    for program in aarch64-linux-gnu-gcc qemu-aarch64; do
        command -v "$program" >/dev/null || fail "$program is not on PATH"
    done
    [[ -d $libc/lib ]] || fail "$libc has no C library for Arm; set QEMU_LD_PREFIX"
    QEMU_LD_PREFIX=$libc \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64 \
        cargo_for aarch64-unknown-linux-gnu test --lib --no-default-features -- "${KERNEL_TESTS[@]}"
    echo "aarch64-unknown-linux-gnu: the kernel tests pass under QEMU"
}

(($#)) || set -- windows macos arm
for platform; do
    case $platform in
        windows) type_check x86_64-pc-windows-msvc ;;
        macos) type_check aarch64-apple-darwin ;;
        arm) test_on_arm ;;
        *) fail "usage: check-targets.sh [windows] [macos] [arm]" ;;
    esac
done
