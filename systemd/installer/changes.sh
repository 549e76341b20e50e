# shellcheck shell=bash
# Every change goes through here, so that a dry run can skip it and a failure can take it back.

STEP='' SCRATCH=''
UNDO=()

refuse() {
    echo "install.sh: $*" >&2
    exit 2
}

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

step() {
    STEP=$1
    echo "== $1"
}

run() {
    if [[ $DRY_RUN ]]; then echo "   would run: $*"; else "$@"; fi
}

on_failure() {
    UNDO+=("$(printf '%q ' "$@")")
}

begin_changes() {
    if [[ $DRY_RUN ]]; then return; fi
    mkdir -p "$ROOT/run/lock"
    exec 9> "$ROOT/run/lock/$NAME-install"
    flock --nonblock 9 || refuse "another install.sh is running"
    SCRATCH=$(mktemp -d)
    trap finish EXIT
    trap 'exit 130' HUP INT TERM PIPE
}

keep_changes() {
    run sync
    UNDO=()
}

finish() {
    local status=$? index
    # Nothing may stop this half way, not even an SSH connection that has gone.
    set +e
    trap '' HUP INT TERM PIPE
    if ((status)); then
        echo "install.sh: failed at: $STEP" >&2
        if ((${#UNDO[@]})); then
            for ((index = ${#UNDO[@]} - 1; index >= 0; index--)); do eval "${UNDO[index]}"; done
            sync
            echo "install.sh: the changes are taken back, apart from any packages from apt." >&2
        fi
    fi
    rm -rf "$SCRATCH"
    exit "$status"
}

remember() {
    local copy=$SCRATCH/before-${#UNDO[@]}
    if [[ -e $1 || -L $1 ]]; then
        cp --no-dereference "$1" "$copy"
        on_failure replace "$copy" "$1"
        on_failure mkdir -p "$(dirname "$1")"
    else
        on_failure rm -f "$1"
    fi
}

# A power cut leaves the old file or the new one, never half of one.
replace() {
    cp --no-dereference --remove-destination "$1" "$2.new"
    [[ -L $1 ]] || sync "$2.new"
    mv --no-target-directory "$2.new" "$2"
}

# put FILE TEXT
put() {
    if [[ -f $1 && $(< "$1") == "$2" ]]; then return; fi
    if [[ $DRY_RUN ]]; then
        echo "   would write: $1"
        return
    fi
    mkdir -p "$(dirname "$1")"
    remember "$1"
    printf '%s\n' "$2" > "$SCRATCH/draft"
    replace "$SCRATCH/draft" "$1"
}

# point LINK TARGET
point() {
    if [[ $DRY_RUN ]]; then
        echo "   would link: $1 -> $2"
        return
    fi
    mkdir -p "$(dirname "$1")"
    remember "$1"
    ln -sfn "$2" "$SCRATCH/link"
    replace "$SCRATCH/link" "$1"
}

drop() {
    if [[ ! -e $1 && ! -L $1 ]]; then return; fi
    [[ $DRY_RUN ]] || remember "$1"
    run rm "$1"
}
