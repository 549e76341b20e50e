#!/bin/sh
# Makes sure that the named programs are here. As root on Debian it installs them, and anywhere
# else it names them.
set -eu

missing=
for program in "$@"; do
    case $program in
    chromium) command -v "${CHROMIUM:-chromium}" >/dev/null || missing="$missing chromium" ;;
    node) command -v node >/dev/null || missing="$missing nodejs" ;;
    WebKitWebDriver) command -v "$program" >/dev/null || missing="$missing webkit2gtk-driver" ;;
    xvfb-run) command -v "$program" >/dev/null || missing="$missing xvfb" ;;
    cjk-font) fc-list :lang=ja 2>/dev/null | grep -q . || missing="$missing fonts-wqy-microhei" ;;
    *) command -v "$program" >/dev/null || missing="$missing $program" ;;
    esac
done
[ -n "$missing" ] || exit 0

if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update --quiet
    # shellcheck disable=SC2086 # one word for each package
    DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends $missing
else
    echo "Please install:$missing. On Debian: sudo apt install$missing" >&2
    exit 2
fi
