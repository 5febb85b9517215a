# shellcheck shell=bash
# Sourced by the other scripts: `need GROUP...` sees to the system packages of those groups.

has_program() { command -v "$1" >/dev/null; }
has_library() { PATH="$PATH:/sbin:/usr/sbin" ldconfig -p 2>/dev/null | grep -F "$1" >/dev/null; }
has_headers() { pkg-config --exists "$1" 2>/dev/null; }
has_file() { compgen -G "/usr/share/$1" >/dev/null || compgen -G "/etc/$1" >/dev/null; }

# Group, Debian package, and how to tell that any Linux has the same thing.
PACKAGES='
build    build-essential       has_program cc
build    pkg-config            has_program pkg-config
build    libasound2-dev        has_headers alsa
build    libudev-dev           has_headers libudev
window   libxkbcommon-x11-0    has_library libxkbcommon-x11.so.0
window   libx11-xcb1           has_library libX11-xcb.so.1
window   libxcursor1           has_library libXcursor.so.1
window   libxi6                has_library libXi.so.6
window   libvulkan1            has_library libvulkan.so.1
window   mesa-vulkan-drivers   has_file    vulkan/icd.d/*.json
xvfb     xvfb                  has_program Xvfb
xvfb     xdotool               has_program xdotool
xvfb     x11-utils             has_program xprop
xvfb     imagemagick           has_program import
wayland  libwayland-dev        has_headers wayland-client
manager  openbox               has_program openbox
manager  wmctrl                has_program wmctrl
web      brotli                has_program brotli
web      fonttools             has_program pyftsubset
web      imagemagick           has_program convert
web      libdeflate-tools      has_program libdeflate-gzip
web      python3               has_program python3
browser  chromium              has_program chromium
firefox  firefox-esr           has_program firefox-esr
webkit   webkit2gtk-driver     has_program WebKitWebDriver
mingw    gcc-mingw-w64-x86-64  has_program x86_64-w64-mingw32-gcc
zip      zip                   has_program zip
wine     unzip                 has_program unzip
wine     wine                  has_program wine
wine     wine64                has_program wine
arm      gcc-aarch64-linux-gnu has_program aarch64-linux-gnu-gcc
arm      libc6-dev-arm64-cross has_program aarch64-linux-gnu-gcc
arm      qemu-user             has_program qemu-aarch64
sway     sway                  has_program sway
video    ffmpeg                has_program ffmpeg
plot     gnuplot-nox           has_program gnuplot
'

need() {
    [ "$(uname -s)" = Linux ] || return 0
    local missing=() group package check what
    while read -r group package check what; do
        if [[ -n $group && " $* " == *" $group "* ]] && ! "$check" "$what"; then
            missing+=("$package")
        fi
    done <<<"$PACKAGES"
    [ ${#missing[@]} -gt 0 ] || return 0

    if ! has_program apt-get; then
        echo "These seem to be missing (by their Debian names): ${missing[*]}" >&2
        echo "If what follows fails, install your distribution's equivalents." >&2
        return 0
    fi
    echo "Installing missing packages: ${missing[*]}" >&2
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# For a system where `need` can only warn: stops now, and not after a long build.
require() {
    local program
    for program in "$@"; do
        has_program "$program" || { echo "This needs the program $program." >&2 && exit 1; }
    done
}

need_target() {
    [ -d "$(rustc --print target-libdir --target "$1")" ] || rustup target add "$1"
}
