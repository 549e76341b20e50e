#!/bin/bash
# Installs, upgrades or removes the scorekeeper on Raspberry Pi OS. See docs/installing.md.
# shellcheck source-path=SCRIPTDIR
set -euo pipefail
umask 022

HERE=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
source "$HERE/installer/places.sh"
source "$HERE/installer/changes.sh"
source "$HERE/installer/checks.sh"
source "$HERE/installer/release.sh"
source "$HERE/installer/boot.sh"
source "$HERE/installer/read_only.sh"
source "$HERE/installer/service.sh"

usage() {
    cat <<'TEXT'
Usage: sudo systemd/install.sh [OPTION]...

Installs the Dixit scorekeeper as a service. Run it again to upgrade: the config, the games
and the options below stay as they are.

  --config FILE                  start from this config; an earlier one is kept beside it
  --spi, --no-spi                turn on SPI as well as I2C, for an SPI panel
  --fast-boot, --no-fast-boot    shorter boot and lower draw
  --radios-off, --radios-on      Wi-Fi and Bluetooth; off ends SSH over Wi-Fi
  --read-only, --no-read-only    a read-only system, with the games on a data partition
  --dry-run                      say what would be done, and change nothing
  --uninstall                    remove everything but the games and the config
TEXT
}

read_arguments() {
    while (($#)); do
        case $1 in
            --spi | --fast-boot | --radios-off | --read-only) ASKED[${1#--}]=on ;;
            --no-spi | --no-fast-boot | --no-read-only) ASKED[${1#--no-}]=off ;;
            --radios-on) ASKED[radios-off]=off ;;
            --config)
                NEW_CONFIG=${2-}
                [[ $NEW_CONFIG ]] || refuse "--config needs a file"
                shift
                ;;
            --dry-run) DRY_RUN=yes ;;
            --uninstall) UNINSTALL=yes ;;
            -h | --help) usage && exit ;;
            *) refuse "unknown option $1 (see --help)" ;;
        esac
        shift
    done
    if [[ $UNINSTALL ]] && { ((${#ASKED[@]})) || [[ $NEW_CONFIG ]]; }; then
        refuse "--uninstall goes with no other option but --dry-run"
    fi
}

install_or_upgrade() {
    if wants read-only; then check_data_partition; fi
    begin_changes
    install_packages
    build_release
    check_release
    make_user
    place_config
    set_up_boot
    set_up_read_only
    place_service
    start_service
    keep_changes
    remove_other_releases
    if [[ $DRY_RUN ]]; then return; fi
    echo "Installed. The config is $CONFIG and the games are in $DATA."
    if wants radios-off; then echo "Wi-Fi is off from the next boot. docs/installing.md says how to get back in."; fi
    if [[ $REBOOT ]]; then echo "Now run: sudo reboot"; fi
}

uninstall() {
    ASKED=([spi]=off [fast-boot]=off [radios-off]=off [read-only]=off)
    begin_changes
    remove_service
    undo_boot
    set_up_read_only
    keep_changes
    step "Removing the program and its user"
    run rm -rf "$PREFIX"
    remove_user
    if [[ $DRY_RUN ]]; then return; fi
    echo "Removed. The games are still in $DATA, and the config in $CONFIG."
}

read_arguments "$@"
check_system
if root_is_overlay; then
    leave_overlay
elif [[ $UNINSTALL ]]; then
    uninstall
else
    install_or_upgrade
fi
if [[ $DRY_RUN ]]; then echo "That was a dry run: nothing has changed."; fi
