# shellcheck shell=bash
# What must be true before anything is changed.

check_system() {
    local sim="To play on this machine, use \`make run\`."
    [[ -f $ROOT/etc/rpi-issue ]] ||
        refuse "this is not Raspberry Pi OS: there is no /etc/rpi-issue. $sim"
    CODENAME=$(sed -n 's/^VERSION_CODENAME=//p' "$ROOT/etc/os-release" | tr -d '"')
    [[ $CODENAME == bookworm || $CODENAME == trixie ]] ||
        refuse "Raspberry Pi OS Bookworm or Trixie is needed, and this is ${CODENAME:-neither}"
    [[ -f $BOOT/config.txt ]] ||
        refuse "there is no /boot/firmware/config.txt: is the boot partition mounted?"
    [[ -d $ROOT/run/systemd/system ]] || refuse "systemd is not running"
    [[ -f $SOURCE/pyproject.toml ]] || refuse "run this from a whole copy of the project"
    [[ -z $NEW_CONFIG || (-f $NEW_CONFIG && -r $NEW_CONFIG) ]] || refuse "cannot read $NEW_CONFIG"
    if [[ $DRY_RUN ]]; then return; fi
    [[ $(id -u) == 0 ]] || refuse "this needs root: sudo $0"
    [[ -w $BOOT/config.txt ]] ||
        refuse "the boot partition is read-only: sudo mount -o remount,rw /boot/firmware"
}
