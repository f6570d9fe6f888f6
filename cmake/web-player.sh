#!/usr/bin/env bash
# Builds the player that `loopscope site` puts in each site, as build/share/loopscope/web.
# The compiler and the libraries' sources are fetched once, into the user's cache folder.
set -euo pipefail
cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/.."
shopt -s extglob
source cmake/packages.sh

cache=${XDG_CACHE_HOME:-$HOME/.cache}/loopscope/web
libraries=(imgui libstb md4c yaml-cpp fmtlib nlohmann-json3)
player=build/share/loopscope/web

fail() {
    echo "loopscope: $*" >&2
    exit 1
}

quietly() {
    local log
    log=$("$@" 2>&1) || { echo "$log" >&2; return 1; }
}

# Before version 4, its C++ library may lack the std::ranges algorithms.
has_emscripten() {
    local version
    version=$(em++ -dumpversion 2>/dev/null) && ((${version%%.*} >= 4))
}

find_emscripten() {
    has_emscripten && return
    if [[ ! -e $cache/toolchain/.complete ]]; then
        command -v micromamba >/dev/null ||
            fail "a site needs Emscripten 4 or later, which is newer than most systems' packages.
Either install it with its SDK (emsdk), so that em++ is on PATH, or install micromamba,
with which loopscope fetches it. Then try again."
        echo "A site needs Emscripten. micromamba will now install it from conda-forge, in" >&2
        echo "  $cache/toolchain (about 2 GB)" >&2
        rm -rf -- "$cache/toolchain"
        quietly micromamba create -y -p "$cache/toolchain" -c conda-forge emscripten=4.0.9
        : >"$cache/toolchain/.complete"
    fi
    PATH=$cache/toolchain/bin:$PATH
}

# The distribution's own repositories, as sources. The system's lists are left as they are.
source_list() {
    local origin
    origin=$(dpkg-vendor --query Vendor)
    # shellcheck disable=SC2016  # apt fills these in
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Created-By: Packages' "Origin: $origin" | sort -u
}

# Unpacks one library's own release, without the distribution's packaging.
fetch_library() {
    local name=$1 work=$cache/apt/$1
    mkdir -p -- "$work/unpacked"
    (cd -- "$work" && quietly apt-get "${private_apt[@]}" source --download-only --tar-only "$name")
    tar -xf "$work"/*.orig.tar.?z* -C "$work/unpacked" --strip-components=1 --no-same-owner
    mv -- "$work/unpacked" "$cache/sources/$name"
}

fetch_libraries() {
    local name missing=()
    for name in "${libraries[@]}"; do [[ -d $cache/sources/$name ]] || missing+=("$name"); done
    ((${#missing[@]} > 0)) || return 0
    has_apt || fail "this system has no apt, so unpack the sources of these libraries yourself,
each in a folder of that name in $cache/sources: ${missing[*]}"

    echo "A site needs the sources of these libraries. apt-get will now fetch them into $cache:" >&2
    echo "  ${missing[*]}" >&2
    rm -rf -- "$cache/apt"
    mkdir -p -- "$cache"/apt/{lists/partial,none} "$cache/sources"
    source_list >"$cache/apt/sources.list"
    [[ -s $cache/apt/sources.list ]] || fail "apt knows no repository. Run apt-get update, then try again."
    local private_apt=(-o "Dir::Etc::SourceList=$cache/apt/sources.list"
        -o "Dir::Etc::SourceParts=$cache/apt/none" -o "Dir::State::Lists=$cache/apt/lists"
        -o "Dir::Cache=$cache/apt")
    quietly apt-get "${private_apt[@]}" update
    for name in "${missing[@]}"; do fetch_library "$name"; done
    rm -rf -- "$cache/apt"
}

build_player() {
    if [[ ! -e build/web/player.wasm ]]; then
        echo "Building the player for browsers. The first time takes a few minutes." >&2
        quietly emcmake cmake -S visualizer/web -B build/web -G Ninja "-DLIBRARIES=$cache/sources"
    fi
    em++ --cflags >build/web/clang-flags  # for tests/lint
    quietly ninja -C build/web -j "$(nproc)"
    mkdir -p -- "$player"
    cp -- build/web/player.{js,wasm} visualizer/web/page/* visualizer/ui/page/input.js "$player"
}

notice() {
    printf '\n\n======== %s ========\n\n' "$1"
    cat -- "${@:2}"
}

# Of all that a site holds and loopscope's authors did not write.
write_notices() {
    local name emscripten
    emscripten=$(em-config EMSCRIPTEN_ROOT)
    echo "This site holds the following libraries and fonts, each under its own licence."
    for name in "${libraries[@]}"; do notice "$name" "$cache/sources/$name"/LICENSE?(.*); done
    notice Emscripten "$emscripten/LICENSE"
    notice musl "$emscripten/system/lib/libc/musl/COPYRIGHT"
    notice "LLVM's run-time libraries" "$emscripten/system/lib/libcxx/LICENSE.TXT"
    for name in fonts-inter fonts-jetbrains-mono fonts-wqy-microhei; do
        if [[ -e /usr/share/doc/$name/copyright ]]; then
            notice "$name" "/usr/share/doc/$name/copyright"
        else
            echo "loopscope: add the licence of $name to the site's licences.txt yourself." >&2
        fi
    done
    [[ ! -e /usr/share/common-licenses/Apache-2.0 ]] ||
        notice "The Apache License, to which some of the above refer" /usr/share/common-licenses/Apache-2.0
}

install_packages "${site_packages[@]}"
mkdir -p -- "$cache" build
exec 9>"$cache/.lock"
flock 9
find_emscripten
fetch_libraries
build_player
write_notices >"$player/licences.txt"
