# Installs the system packages that a job needs, saying first what they are. Source it from bash.
# shellcheck disable=SC2034  # the lists are for the scripts that source this one

product_packages=(
    g++ cmake ninja-build pkg-config
    libimgui-dev libglfw3-dev libgl-dev libgl1-mesa-dri libfontconfig-dev libstb-dev
    libcli11-dev libfmt-dev nlohmann-json3-dev libmd4c-dev libyaml-cpp-dev libdw-dev zlib1g-dev
    libwebsockets-dev libzip-dev libgif-dev
    fonts-inter fonts-jetbrains-mono fonts-wqy-microhei
)
site_packages=(dpkg-dev xz-utils)
test_packages=(doctest-dev libevent-dev python3 tmux xvfb xauth xdotool)
# Real programs for the tests to record. These are unpacked, since installing one starts a service.
test_programs=(memcached redis-tools redis-server)

# For systems without apt: the same things, by their projects' names.
generic_needs="a C++20 compiler, CMake 3.22, Ninja, pkg-config, Dear ImGui 1.86 to 1.92 with its GLFW and
OpenGL 3 back ends, GLFW 3, OpenGL, fontconfig, stb, giflib 5, CLI11, {fmt}, nlohmann-json, md4c, yaml-cpp, zlib, libzip,
libwebsockets 4 and elfutils' libdw, all with their headers; and the fonts Inter, JetBrains Mono and WenQuanYi Micro Hei.
The tests also need doctest, libevent 2.1, Python 3, memcached, Redis, tmux, Xvfb and xdotool."

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "That takes root, and there is no sudo. Have it done, then try again." >&2
        return 1
    fi >&2 </dev/null
}

install_packages() {
    has_apt || return 0
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "loopscope needs these packages, and will now install them with apt-get:" >&2
    echo "  ${missing[*]}" >&2
    # A broken list from some other source should not stop the installation.
    as_root env DEBIAN_FRONTEND=noninteractive \
        sh -c 'apt-get update -qq; apt-get install -y -qq --no-install-recommends "$@"' - "${missing[@]}"
}

# unpack_programs FOLDER PACKAGE... puts the packages' programs in FOLDER/usr/bin, and runs none of
# their scripts. Only the libraries that they need are installed.
unpack_programs() {
    has_apt || return 0
    local folder=$1 package download libraries
    shift
    for package in "$@"; do
        [[ -e $folder/$package.deb ]] && continue
        echo "Unpacking $package into $folder, without installing it." >&2
        download=$folder/download
        rm -rf -- "$download" && mkdir -p -- "$download"
        (
            cd -- "$download" || exit
            apt-get download -qq "$package" 2>/dev/null && exit
            echo "apt's lists are out of date, so loopscope will run apt-get update." >&2
            as_root apt-get update -qq || true
            apt-get download -qq "$package"
        ) || return
        mapfile -t libraries < <(dpkg-deb -f "$download"/*.deb Depends | tr , '\n' | awk '$1 ~ /^lib/ { print $1 }')
        install_packages "${libraries[@]}" || return
        dpkg-deb -x "$download"/*.deb "$folder" || return
        mv -- "$download"/*.deb "$folder/$package.deb"
        rmdir -- "$download"
    done
}

# configure FOLDER [CMAKE OPTIONS], from the project's root. Quiet unless it fails.
configure() {
    local folder=$1 log
    shift
    log=$(cmake -S . -B "$folder" -G Ninja "$@" 2>&1) && return
    echo "$log" >&2
    rm -f -- "$folder/build.ninja"
    has_apt || printf '\nThis system has no apt, so install these yourself:\n%s\n' "$generic_needs" >&2
    return 1
}
