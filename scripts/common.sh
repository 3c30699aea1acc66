# What the scripts share. They source it from the top of the checkout.
# shellcheck shell=bash disable=SC2034

tools="${COPYCHESS_TOOLS:-$HOME/.cache/copychess}"
target="${CARGO_TARGET_DIR:-$PWD/target}"
packages="$target/packages"
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

fail() {
  echo "$(basename "$0" .sh): $*" >&2
  exit 1
}

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    fail "sudo is not installed; run this as root: $*"
  fi
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    [ "$(uname)" != Linux ] || echo "There is no apt here. Install the equivalents of: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing ${missing[*]}"
  # One unreachable third-party source fails the update, but need not fail the install.
  as_root apt-get update -q || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${missing[@]}"
}
