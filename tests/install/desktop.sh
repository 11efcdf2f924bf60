# shellcheck shell=bash
# A real Wayland compositor with an X server. It has a root of its own, so that its libraries cannot make up for ones
# that JetBench fails to ask for.
: "${work:?}"

start_desktop() {
    local root
    [[ ! -s $work/shared/session ]] || return 0
    enter_root desktop bookworm
    install_in_root sway xwayland grim jq fonts-dejavu-core
    cat >"$work/shared/sway.conf" <<'END'
output * resolution 1600x1000
xwayland force
exec export -p >/run/shared/session
END
    as_user 'XDG_RUNTIME_DIR=/run/shared WLR_BACKENDS=headless WLR_RENDERER=pixman exec sway --config /run/shared/sway.conf' \
        &>"$work/sway.log" &
    wait_until "the compositor" grep --quiet --no-messages SWAYSOCK "$work/shared/session"
}

on_desktop() {
    root=$work/desktop-bookworm as_user ". /run/shared/session; $1" 2>>"$work/sway.log"
}

# window_opens_on wayland|x11 COMMAND: the window appears under the name of its menu entry, draws, prints nothing, and
# ends when it is closed. Qt has to choose the platform by itself, as on a user's desktop.
window_opens_on() {
    local display name program
    local picture=$work/${root##*/}-$1.png errors=$work/window.log
    start_desktop
    # shellcheck disable=SC2016 # For the inner shell.
    case $1 in
    wayland) display=$(on_desktop 'echo "WAYLAND_DISPLAY=$WAYLAND_DISPLAY"') name=.app_id ;;
    x11) display=$(on_desktop 'echo "DISPLAY=$DISPLAY"') name=.window_properties.class ;;
    esac
    as_user "XDG_RUNTIME_DIR=/run/shared XDG_SESSION_TYPE=$1 $display timeout 120 $2 2>&3" 3>"$errors" &
    program=$!
    wait_until "a window named jetbench on $1" \
        on_desktop "swaymsg -t get_tree | jq --exit-status 'any(.. | objects; $name == \"jetbench\")' >/dev/null" ||
        { cat "$errors" >&2 && return 1; }
    sleep 3 # For the plots.
    on_desktop 'grim -' >"$picture"
    on_desktop 'swaymsg --quiet kill' # A request, like a click on the close button.
    wait "$program"
    [[ ! -s $errors ]] || { cat "$errors" >&2 && return 1; }
    (($(stat --format=%s "$picture") > 40000)) || { echo "$picture shows an empty window." >&2 && return 1; }
}

window_opens() {
    window_opens_on wayland "$1"
    window_opens_on x11 "$1"
}
