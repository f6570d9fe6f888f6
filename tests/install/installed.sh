#!/bin/sh
# Installs the build folder $1, moves the result, and uses it as a student and as another project would.
here=$(cd "$(dirname "$0")" && pwd)
build=$1
. "$here/../visualizer/commands/helpers.sh"
unset DISPLAY WAYLAND_DISPLAY
export XDG_STATE_HOME="$folder/state"

cmake --install "$build" --prefix "$folder/first" >out && mv first moved || exit 1
loopscope=$folder/moved/bin/loopscope
data=$folder/moved/share/loopscope
libraries=$folder/moved/$2
check "nothing is a link to the checkout" [ -z "$(find moved -lname '/*')" ]
check "there is a desktop entry" [ -s moved/share/applications/loopscope.desktop ]
check "and a manual page" [ -s moved/share/man/man1/loopscope.1 ]
check "a lesson is proved" "$loopscope" check "$data"/lessons/01-* >out
check "an exercise passes" "$loopscope" grade egg-timer "$data/lessons/exercises/01-egg-timer/solution.c" >out
check "and so does a lab" "$loopscope" grade lab-heap "$data/reactor/support/min_heap.cpp" >out

rings() { "$1/classic" | grep -q 'rang on 1\.4' && "$1/modern" | grep -q 'rang on 2\.1'; }

mkdir by-module
for engine in classic modern; do
  # shellcheck disable=SC2046
  cc "$here/user/timer.c" -o by-module/$engine -Wl,-rpath,"$libraries" \
    $(PKG_CONFIG_LIBDIR=$libraries/pkgconfig pkg-config --cflags --libs loopscope-$engine)
done
check "pkg-config gives either engine" rings by-module

# builds FOLDER OPTION, with no package of the system's to be found.
builds() {
  cmake -S "$here/user" -B "$1" -G Ninja "$2" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON \
    -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF --no-warn-unused-cli >out && cmake --build "$1" >out && rings "$1"
}
check "so does find_package" builds found -DCMAKE_PREFIX_PATH="$folder/moved"
check "and FetchContent" builds fetched -DFETCHCONTENT_SOURCE_DIR_LOOPSCOPE="$here/../.."

exit $failures
