# shellcheck shell=bash
# Sourced by scripts that run the game on a virtual screen. Sets `work`, a scratch folder.

work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; rm -rf "$work"' EXIT

Xvfb -displayfd 3 -screen 0 1920x1080x24 -nolisten tcp -noreset 3>"$work/display" 2>/dev/null &
until [ -s "$work/display" ]; do sleep 0.1; done
DISPLAY=:$(cat "$work/display")
export DISPLAY XDG_CONFIG_HOME=$work XDG_DATA_HOME=$work WINIT_X11_SCALE_FACTOR=1
unset WAYLAND_DISPLAY PONG_HOME
openbox >/dev/null 2>&1 &
sleep 1

# Starts a program and returns when it has drawn something. Sets `game` and `window`.
launch() {
    xdotool mousemove 1919 1079
    "$@" >"$work/log" 2>&1 &
    game=$!
    local deadline=$((SECONDS + 60))
    until window=$(xdotool search --onlyvisible --pid "$game" 2>/dev/null) && has_drawn; do
        if ! kill -0 "$game" || ((SECONDS > deadline)); then
            echo "$1 drew nothing:" | cat - "$work/log" >&2
            exit 1
        fi
    done
}

# The same, with Mesa counting its frames.
launch_counting() {
    VK_INSTANCE_LAYERS=VK_LAYER_MESA_overlay \
        VK_LAYER_MESA_OVERLAY_CONFIG="no_display=1,fps,fps_sampling_period=1000,output_file=$work/fps" launch "$@"
}

# How many it drew in each of its last so many seconds, a line for each.
frames() {
    tail -n "$1" "$work/fps" | awk -F, '{ printf "%.0f\n", $3 }'
}

# Whether a row of pixels across the middle of the window is anything but black.
has_drawn() {
    local lit
    lit=$(timeout 10 import -silent -window "$window" -crop 800x1+0+300 -depth 8 gray:- 2>/dev/null | tr -d '\0' | wc -c)
    ((lit > 0))
}

close() {
    kill "$game"
    wait "$game" || true
}

# Where Cargo puts release builds.
export release=${CARGO_TARGET_DIR:-target}/release
