#!/usr/bin/env bash
# Installs the .deb on a minimal system of its own, and tests it there as an ordinary user with an
# empty home, no network and no checkout. This machine's own system gains only debootstrap.
# To keep that system for the next run, name a folder for it in SYSTEM.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh

install_packages debootstrap
system=${SYSTEM:-$(mktemp -d -p /var/tmp)}
[ -n "${SYSTEM:-}" ] || trap 'as_root rm -rf --one-file-system "$system"' EXIT

# Runs a script in the system; its mounts and processes end with it. Further arguments are unshare's.
# shellcheck disable=SC2016
inside() {
  as_root unshare --mount --pid --fork "${@:2}" bash -ec '
    mount --bind "$0" "$0"
    mount -t proc proc "$0/proc"
    mount -t tmpfs shm "$0/dev/shm"
    exec chroot "$0" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
      DEBIAN_FRONTEND=noninteractive bash -ec "$1"' "$system" "$1"
}

if [ ! -e "$system/etc/debian_version" ]; then
  # shellcheck source=/dev/null
  read -r distribution release < <(source /etc/os-release && echo "$ID $VERSION_CODENAME")
  components=main
  [ "$distribution" != ubuntu ] || components=main,universe
  as_root debootstrap --variant=minbase --components="$components" "$release" "$system"
  as_root chmod 755 "$system"
  as_root cp /etc/hosts "$system/etc"
  inside 'useradd --create-home --skel /dev/null player'
fi

as_root cp "$packages/copychess_${version}_$(dpkg --print-architecture).deb" "$system/root/copychess.deb"
# Before the test tools, which could hide a dependency that the package forgot.
inside '
  apt-get update -q
  apt-get install -qy --no-install-recommends --reinstall /root/copychess.deb
  ldd /usr/bin/copychess /usr/bin/copychess-desktop >/root/libraries
  if grep "not found" /root/libraries; then exit 1; fi'

test_tools="webkit2gtk-driver xvfb xclip xdotool dbus-daemon libglib2.0-bin iproute2 qemu-user"
node=$(node -p process.execPath)
# A distribution's own Node is more than one file.
[[ $(ldd "$node") != *libnode* ]] || test_tools+=" nodejs"
inside "apt-get install -qy --no-install-recommends $test_tools; rm -rf /opt/copychess-tests"
as_root install -t "$system/usr/local/bin" "$node" "$(command -v tauri-driver)"
as_root mkdir "$system/opt/copychess-tests"
tar -c package.json node_modules tests | as_root tar -x -C "$system/opt/copychess-tests"

inside '
  chmod -R a+rX /opt/copychess-tests
  ip link set lo up
  cd /opt/copychess-tests
  runuser -u player -- env COPYCHESS_BINARY=/usr/bin/copychess-desktop NATIVE=copychess \
    EMULATED="qemu-x86_64 -cpu qemu64 /usr/bin/copychess" \
    node --test --test-concurrency=1 --test-reporter=spec \
    tests/loop.test.js tests/installed/*.test.js tests/emulated/*.test.js' --net
