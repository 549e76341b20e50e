#!/bin/bash
# rootfs.sh OUT SUITE: Debian in OUT/root, and what an installer may ask for in debs and wheels.
set -euo pipefail
out=$1 suite=$2

installed=systemd,systemd-sysv,udev,dbus,kmod,passwd,sudo,procps,e2fsprogs,dosfstools
installed+=,python3,python3-venv,python3-libgpiod
offered="polkitd python3-pil python3-yaml python3-cbor2 python3-spidev busybox overlayroot"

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
    "$suite" "$out/root" "deb $mirror $suite main"
rm -rf "$out/debs/partial" "$out/debs/lock"

python=$(readlink "$out/root/usr/bin/python3")
wheels() {
    python3 -m pip --quiet --disable-pip-version-check "$@" --only-binary :all: \
        --python-version "${python#python}" \
        --platform manylinux2014_x86_64 --platform manylinux_2_28_x86_64 --platform manylinux_2_34_x86_64
}
wheels download --dest "$out/wheels" setuptools gpiozero luma.oled PyYAML prompt_toolkit smbus2 'gpiod>=2' \
    segno anyascii

# Raspberry Pi OS has lgpio as a package and Debian has not. There is no wheel for Trixie's Python.
if [ "$suite" = bookworm ]; then
    wheels install --no-deps --target "$out/lgpio/usr/lib/python3/dist-packages" 'lgpio>=0.2'
    mkdir "$out/lgpio/DEBIAN"
    printf '%s\n' 'Package: python3-lgpio' 'Version: 0.2' 'Architecture: amd64' \
        'Maintainer: none' 'Description: lgpio, from its wheel' > "$out/lgpio/DEBIAN/control"
    dpkg-deb --build "$out/lgpio" "$out/debs"
    # Both libraries that go by the name RPi.GPIO. The original has no wheel, and this is Debian 12.
    wheels install --no-deps --target "$out/wheels/rpi-lgpio" rpi-lgpio
    python3 -m pip --quiet --disable-pip-version-check install --target "$out/wheels/RPi.GPIO" RPi.GPIO
fi
(cd "$out/debs" && dpkg-scanpackages . > Packages)
