# shellcheck shell=bash
# The boot partition, and what starts at boot. Our part of config.txt lies between two marks.

FIRST_MARK="# $NAME: begin (install.sh rewrites these lines)"
LAST_MARK="# $NAME: end"
MODULES=$ROOT/etc/modules-load.d/$NAME.conf
# Lists what --fast-boot turned off, so that nothing else is ever turned back on.
MASKED=$PREFIX/fast-boot
NO_CLOUD_INIT=$ROOT/etc/cloud/cloud-init.disabled
SLOW_UNITS=(
    NetworkManager-wait-online.service systemd-networkd-wait-online.service ModemManager.service
    triggerhappy.service triggerhappy.socket udisks2.service keyboard-setup.service
    apt-daily.timer apt-daily-upgrade.timer man-db.timer e2scrub_all.timer e2scrub_reap.service
)

# A laptop's editor may have added carriage returns.
our_boot_lines() {
    tr -d '\r' < "$BOOT/config.txt" | sed -n "/^$FIRST_MARK/,/^$LAST_MARK/p"
}

# With the last mark lost, lines of the owner's might pass for ours: then only the first one goes.
other_boot_lines() {
    if our_boot_lines | grep -qx "$LAST_MARK"; then
        sed "/^$FIRST_MARK/,/^$LAST_MARK/d" "$BOOT/config.txt"
    else
        sed "/^$FIRST_MARK/d" "$BOOT/config.txt"
    fi
}

wanted_boot_lines() {
    printf '%s\n' "$FIRST_MARK" '[all]' dtparam=i2c_arm=on dtparam=i2c_arm_baudrate=400000
    if wants spi; then echo dtparam=spi=on; fi
    if wants fast-boot; then
        printf '%s\n' disable_splash=1 boot_delay=0 initial_turbo=30 camera_auto_detect=0 \
            display_auto_detect=0 dtparam=audio=off dtparam=act_led_trigger=none
    fi
    if wants radios-off; then printf '%s\n' dtoverlay=disable-wifi dtoverlay=disable-bt; fi
    if wants read-only; then echo auto_initramfs=1; fi
    echo "$LAST_MARK"
}

place_config() {
    step "Placing the config on the boot partition"
    local text
    if [[ $NEW_CONFIG ]]; then
        if [[ -e $CONFIG ]] && ! cmp -s "$NEW_CONFIG" "$CONFIG"; then
            run cp --backup=numbered "$CONFIG" "$CONFIG.old"
        fi
        [[ $DRY_RUN ]] || remember "$CONFIG"
        run replace "$(realpath "$NEW_CONFIG")" "$CONFIG"
    elif [[ ! -e $CONFIG ]]; then
        text=$(< "$SOURCE/config/default.yaml")
        if wants spi; then text=${text/interface: i2c/interface: spi}; fi
        put "$CONFIG" "$text"
        return
    fi
    if wants spi && ! config_says_spi "${NEW_CONFIG:-$CONFIG}"; then
        echo "   for an SPI panel, also set 'interface: spi' in $CONFIG"
    fi
}

set_up_boot() {
    step "Turning on the buses"
    local modules=i2c-dev
    if wants spi; then modules+=$'\nspidev'; fi
    put "$MODULES" "$modules"
    if [[ $(our_boot_lines) != "$(wanted_boot_lines)" ]]; then
        put "$BOOT/config.txt" "$(other_boot_lines)"$'\n'"$(wanted_boot_lines)"
        REBOOT=yes
    fi
    if wants fast-boot; then mask_slow_units; else unmask_slow_units; fi
}

undo_boot() {
    step "Taking our lines out of config.txt"
    drop "$MODULES"
    put "$BOOT/config.txt" "$(other_boot_lines)"
    unmask_slow_units
}

mask_slow_units() {
    step "Shortening the boot"
    local unit masked=()
    if [[ -e $MASKED ]]; then mapfile -t masked < <(grep . "$MASKED"); fi
    for unit in "${SLOW_UNITS[@]}"; do
        if [[ $(systemctl is-enabled "$unit" 2> /dev/null) == enabled ]]; then
            on_failure systemctl --quiet unmask "$unit"
            run systemctl --quiet --no-reload mask "$unit"
            masked+=("$unit")
        fi
    done
    if [[ -d $ROOT/etc/cloud && ! -e $NO_CLOUD_INIT ]]; then
        put "$NO_CLOUD_INIT" ''
        masked+=(cloud-init)
    fi
    put "$MASKED" "$(printf '%s\n' "${masked[@]}")"
}

unmask_slow_units() {
    if [[ ! -e $MASKED ]]; then return; fi
    step "Restoring the usual boot"
    local unit masked
    mapfile -t masked < <(grep . "$MASKED")
    for unit in "${masked[@]}"; do
        if [[ $unit == cloud-init ]]; then
            drop "$NO_CLOUD_INIT"
        else
            on_failure systemctl --quiet mask "$unit"
            run systemctl --quiet --no-reload unmask "$unit"
        fi
    done
    drop "$MASKED"
}
