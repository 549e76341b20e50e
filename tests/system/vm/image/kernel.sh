#!/bin/bash
# kernel.sh OUT: Debian's kernel and its headers, busybox, and the source of gpio-sim.
set -euo pipefail
cd "$1"

abi=$(apt-cache depends linux-image-amd64 | sed -n 's/.*Depends: linux-image-\(.*\)-amd64$/\1/p')
series=${abi%.*}
apt-get download "linux-image-$abi-amd64" "linux-headers-$abi-amd64" "linux-headers-$abi-common" \
    "linux-kbuild-$series" "linux-source-$series" busybox-static
for deb in *.deb; do dpkg-deb --extract "$deb" tree; done
echo "$abi-amd64" > release
depmod --basedir tree "$abi-amd64"
echo "include $PWD/tree/usr/src/linux-headers-$abi-common/Makefile" \
    > "tree/usr/src/linux-headers-$abi-amd64/Makefile"

# Debian builds neither gpio-sim nor the interrupt simulator under it.
mkdir gpio-sim
tar --extract --file "tree/usr/src/linux-source-$series.tar.xz" --directory gpio-sim \
    --transform 's|.*/||' --occurrence "linux-source-$series"/{drivers/gpio/{gpio-sim.c,gpiolib.h},kernel/irq/irq_sim.c}
rm ./*.deb tree/usr/src/*.xz

# Unpacking the kernel here saves the emulated CPU seconds at every boot.
python3 - tree/boot/vmlinuz-* <<'PYTHON' > vmlinux
import lzma, sys
packed = open(sys.argv[1], "rb").read()
sys.stdout.buffer.write(lzma.LZMADecompressor().decompress(packed[packed.index(b"\xfd7zXZ\0"):]))
PYTHON
