#!/bin/bash
# build.sh OUT [SUITE]: everything that the VM boots from. Needs root on Debian 12 for x86-64.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
out=$(realpath -m "$1") suite=${2:-bookworm}

for tool in qemu-system-x86_64 mmdebstrap mke2fs depmod cpio mcopy gcc make dpkg-scanpackages; do
    command -v "$tool" > /dev/null || { echo "$tool is missing: see docs/vm-proof.md" >&2; exit 2; }
done
[ "$(id -u)" = 0 ] || { echo "building the VM needs root" >&2; exit 2; }

# once FOLDER SCRIPT ARGUMENT...: downloads are kept until their script changes.
once() {
    if cmp -s "$here/$2" "$1/made-by"; then return; fi
    rm -rf "$1"
    mkdir -p "$1"
    bash "$here/$2" "$1" "${@:3}"
    cp "$here/$2" "$1/made-by"
}

once "$out/kernel" kernel.sh
once "$out/rootfs-$suite" rootfs.sh "$suite"
rm -rf "${out:?}/$suite"
mkdir "$out/$suite"
bash "$here/disk.sh" "$out/$suite" "$out/kernel" "$out/rootfs-$suite"
ln "$out/kernel/vmlinux" "$out/$suite"
