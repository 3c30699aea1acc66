#!/usr/bin/env bash
# What can be checked for phones without their SDKs: `scripts/check-mobile.sh [android] [arm]`.
#   android  type-checks the whole app for Android
#   arm      runs the core's tests on 64-bit Arm under qemu, and compares its predictions with ours
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh
source scripts/cross.sh

android=aarch64-linux-android
arm=aarch64-unknown-linux-gnu
qemu="qemu-aarch64 -cpu cortex-a53 -L /usr/aarch64-linux-gnu"

check_android() {
  # The C parts are compiled but never linked, so Debian's compiler can stand in for the NDK's.
  CC_aarch64_linux_android=aarch64-linux-gnu-gcc AR_aarch64_linux_android=aarch64-linux-gnu-ar \
    cargo check "${flags[@]}" --target "$android" -p copychess-desktop --lib
}

check_arm() {
  export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
  export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=$qemu
  local core=("${flags[@]}" --target "$arm" --workspace --exclude copychess-desktop --exclude copychess-tools) skips
  mapfile -t skips < <(sed -n 's/^[^#]/--skip=&/p' tests/emulated/skipped.txt)
  cargo build "${core[@]}" --bins --tests
  NATIVE="'$target/quick/copychess'" EMULATED="$qemu '$target/$arm/quick/copychess'" \
    node --test --test-reporter=spec tests/emulated/predictions.test.js
  # The command's tests start Arm programs, which qemu alone cannot do.
  cargo test "${core[@]}" --exclude copychess-cli --tests --no-fail-fast -- "${skips[@]}"
}

[ $# -gt 0 ] || set -- android arm
[[ " $*" =~ ^(\ (android|arm))+$ ]] || fail "the checks are android and arm"
install_packages qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
add_targets "$android" "$arm"
for check in "$@"; do "check_$check"; done
