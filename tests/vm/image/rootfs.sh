#!/bin/bash
# rootfs.sh OUT: Debian 12 in OUT/root, and in OUT/debs what an installer may ask apt for.
set -euo pipefail
out=$1

# As on Pi OS Lite, python3-libgpiod is there and has the old 1.x API.
installed=systemd,systemd-sysv,udev,dbus,polkitd,kmod,sudo,procps,e2fsprogs,dosfstools,fdisk
installed+=,python3,python3-venv,python3-libgpiod,gpiod
offered="i2c-tools python3-pip python3-pil python3-yaml python3-spidev python3-smbus2 overlayroot"

# shellcheck disable=SC2016  # apt expands this itself
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' 'Origin: Debian' | sed -n 1p)
[ -n "$mirror" ] || { echo "apt knows no Debian 12 mirror: run apt-get update" >&2; exit 1; }

mkdir -p "$out/debs"
unshare --mount mmdebstrap --mode=root --variant=apt --include="$installed" \
    --dpkgopt='path-exclude=/usr/share/doc/*' \
    --dpkgopt='path-exclude=/usr/share/man/*' \
    --dpkgopt='path-exclude=/usr/share/locale/*' \
    --customize-hook="APT_CONFIG=\$MMDEBSTRAP_APT_CONFIG apt-get install --yes --download-only \
        -o Dir::Cache::Archives='$out/debs' $offered" \
    bookworm "$out/root" "deb $mirror bookworm main"
rm -rf "$out/debs/partial" "$out/debs/lock"
