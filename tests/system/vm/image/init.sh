#!/bin/busybox sh
# shellcheck shell=dash
# The smallest initramfs that reaches the root file system.
/bin/busybox --install -s /bin
mount -t devtmpfs devtmpfs /dev
for module in /modules/*; do insmod "$module"; done
mount -t ext4 -o ro /dev/vda /root
exec switch_root /root /sbin/init
