#!/bin/sh
# Uses the commands on a machine that lacks something: room, a home or a compiler.
. "$(dirname "$0")/helpers.sh"
unset DISPLAY WAYLAND_DISPLAY

cat >spin.c <<'END'
#include <event.h>
int main(void) { event_init(); for (;;) event_loop(EVLOOP_NONBLOCK); }
END
"$loopscope" record 1 -o lesson.trace >out 2>err

ln -s /dev/full full.trace
ln -s /dev/full full.json
check "a full disk stops a recording" refused 'No space left' record spin.c -o full.trace
check "and an export" refused 'No space left' export lesson.trace -o full.json
"$loopscope" steps lesson.trace >/dev/full 2>err
check "and a listing" [ $? = 1 ]
check "which says so" has 'No space left' err

# A limit on the size of files stands for a disk that fills up on the way.
(ulimit -f 16384 && "$loopscope" record spin.c -o cut.trace >out 2>err)
check "a disk that fills up fails the recording" [ $? = 1 ]
check "with the cause, and what is kept" has 'File too large. It holds the steps up to there' err
check "and those steps open" "$loopscope" state cut.trace --step 100000 >out 2>err
check "no temporary file is left" [ -z "$(ls temporary)" ]

cp lesson.trace huge.trace
truncate -s 9G huge.trace
check "a trace past the limit is refused unread" refused 'over the limit of 8 GiB' steps huge.trace
truncate -s 7G huge.trace
(ulimit -v 1000000 && refused 'not enough memory to open huge.trace' steps huge.trace)
check "and so is one that memory cannot hold" [ $? = 0 ]

: >home
export HOME="$folder/home"
unset XDG_STATE_HOME XDG_DATA_HOME
check "a home that cannot be written still gives an exercise" "$loopscope" exercise 1 >out 2>err
"$loopscope" exercise 1 --hint >out 2>err
check "and its hint" [ -s out ]
check "but says that progress is not kept" has 'progress was not saved' err

without_compiler() (PATH=$folder && "$loopscope" "$@" >out 2>err)
without_compiler record spin.c -o none.trace
check "without a compiler, it says what to install" has 'no compiler named cc. Install g++' err
check "and a trace still opens" without_compiler steps lesson.trace

exit $failures
