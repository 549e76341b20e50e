#!/bin/bash
# disk.sh OUT KERNEL ROOTFS: the initramfs and the disks of a fresh "Raspberry Pi OS".
set -euo pipefail
here=$(dirname "$(realpath "$0")")
out=$1 kernel=$2 rootfs=$3
release=$(< "$kernel/release")
root=$out/root

cp -R "$here/modules" "$out"
cp "$kernel"/gpio-sim/* "$out/modules"
make --silent -C "$kernel/tree/usr/src/linux-headers-$release" M="$out/modules" \
    CONFIG_DEBUG_INFO_BTF_MODULES= modules

needed_for() {
    modprobe --dirname "$kernel/tree" --set-version "$release" --show-depends --all "$@" |
        awk '$1 == "insmod" && !seen[$2]++ { print $2 }'
}
early=(crc32c_generic ext4 virtio_pci virtio_blk virtio_console virtio-rng)
late=(autofs4 configfs i2c-dev vfat nls_cp437 nls_ascii overlay loop)

mkdir -p "$out"/initramfs/{bin,dev,root,modules}
cp "$kernel/tree/bin/busybox" "$out/initramfs/bin"
install "$here/init.sh" "$out/initramfs/init"
number=10
for module in $(needed_for "${early[@]}"); do cp "$module" "$out/initramfs/modules/$((number++))"; done
(cd "$out/initramfs" && find . | cpio --quiet --create --format newc) > "$out/initrd"

cp -a "$rootfs/root" "$root"
mkdir -p "$root"/{rig,boot/firmware,"lib/modules/$release/kernel"}
# shellcheck disable=SC2046  # one path a word
cp $(needed_for "${early[@]}" "${late[@]}") "$out"/modules/*.ko "$root/lib/modules/$release/kernel"
cp "$kernel/tree/lib/modules/$release"/modules.{order,builtin*} "$root/lib/modules/$release"
cp "$kernel/tree/boot/config-$release" "$root/boot"
depmod --basedir "$root" "$release"

cp -R "$here"/guest/*.* "$rootfs/debs" "$rootfs/wheels" "$root/rig"
chmod +x "$root/rig/board.sh"
gcc -shared -fPIC -o "$root/rig/no_sync.so" "$here/no_sync.c"
mv "$root/rig/rig.service" "$root/etc/systemd/system"
systemctl --quiet --root "$root" add-wants sysinit.target rig.service
systemctl --quiet --root "$root" mask getty.target systemd-{random-seed,binfmt,pstore}.service \
    dev-{hugepages,mqueue}.mount sys-kernel-{debug,tracing}.mount proc-sys-fs-binfmt_misc.automount \
    modprobe@{dm_mod,drm,efi_pstore,fuse}.service
# A PC has hundreds of devices that the tests never use, and udev takes seconds over them.
mkdir "$root/etc/systemd/system/systemd-udev-trigger.service.d"
printf '%s\n' '[Service]' ExecStart= 'ExecStart=udevadm trigger --action=add --subsystem-match=block' \
    > "$root/etc/systemd/system/systemd-udev-trigger.service.d/rig.conf"
systemctl --quiet --root "$root" disable e2scrub_reap.service apt-daily-upgrade.timer
useradd --root "$root" --create-home ada

# Local copies take the place of the network.
rm -f "$root"/etc/apt/sources.list.d/*
echo 'deb [trusted=yes] file:/rig/debs ./' > "$root/etc/apt/sources.list"
printf '%s\n' '[global]' 'no-index = true' 'find-links = /rig/wheels' > "$root/etc/pip.conf"

echo 'Raspberry Pi reference (stand-in)' > "$root/etc/rpi-issue"
printf '%s\n' '/dev/vda / ext4 defaults,noatime 0 1' '/dev/vdb /boot/firmware vfat defaults 0 2' \
    > "$root/etc/fstab"
mke2fs -q -t ext4 -E lazy_itable_init=0 -d "$root" "$out/root.img" 1200M

printf '%s\n' '#dtparam=i2c_arm=on' '#dtparam=spi=on' dtparam=audio=on dtoverlay=vc4-kms-v3d \
    '[cm4]' otg_mode=1 > "$out/config.txt"
echo 'root=/dev/vda rootfstype=ext4 fsck.repair=yes rootwait' > "$out/cmdline.txt"
mformat -i "$out/boot.img" -C -T 65536 -h 64 -s 32 ::
mcopy -i "$out/boot.img" "$out/config.txt" "$out/cmdline.txt" ::
rm -rf "$root" "$out/initramfs" "$out/modules"
