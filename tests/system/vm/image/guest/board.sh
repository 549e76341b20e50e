#!/bin/bash
# What a Pi's firmware does at boot: pins, and the buses that config.txt asks for.
set -euo pipefail

config() { sed -n "s/^dtparam=$1=//p" /boot/firmware/config.txt | tail -n 1; }

add_chip() {
    local chip=/sys/kernel/config/gpio-sim/$1
    mkdir -p "$chip/bank"
    echo "$1" > "$chip/bank/label"
    echo "$2" > "$chip/bank/num_lines"
    echo 1 > "$chip/live"
    ln -sfn "/sys/devices/platform/$(< "$chip/dev_name")/$(< "$chip/bank/chip_name")" /run/pins
}

# Before the service rolls it back: a journal with anything in it means a cut during a commit.
find /var/lib/dixit-scorekeeper -name '*-journal' -size +0 -printf '%f\n' > /run/hot-journals 2> /dev/null || true

modprobe gpio-sim
mountpoint -q /sys/kernel/config || mount -t configfs configfs /sys/kernel/config
# The header is not chip 0, so that it has to be found by its label.
add_chip raspberrypi-exp-gpio 8
add_chip pinctrl-bcm2835 54

wires=()
if [[ $(config i2c_arm) == on ]]; then
    hertz=$(config i2c_arm_baudrate)
    wires+=("i2c_hertz=${hertz:-100000}")
fi
if [[ $(config spi) == on ]]; then
    header=$(dirname "$(grep -l pinctrl-bcm2835 /sys/class/gpio/gpiochip*/label)")
    wires+=("dc_gpio=$(($(< "$header/base") + 24))")
fi
if grep -q '^dtoverlay=pwm,' /boot/firmware/config.txt; then wires+=(pwm=1); fi
modprobe wires "${wires[@]}"
