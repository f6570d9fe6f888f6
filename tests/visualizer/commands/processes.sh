#!/bin/sh
# Records programs that fork, exec, inherit things or outlast their recording.
programs=$(cd "$(dirname "$0")/programs" && pwd)
. "$(dirname "$0")/helpers.sh"

record() { "$loopscope" record "$programs/family.c" -o t.trace "$@" >out 2>err; }
callbacks() { "$loopscope" steps t.trace --json 2>/dev/null | grep -c '"kind":"callback",'; }
ticked() { [ "$(grep -c tick out)" = "$1" ]; }
lacks() { ! has "$@"; }
is_whole() { "$loopscope" diagnose t.trace 2>said && has 'none of the mistakes' said; }
misses() {
  "$loopscope" diagnose t.trace >found 2>said && has "$1" said && lacks 'none of the' said &&
    "$loopscope" diagnose t.trace --json >found 2>said && has "$1" said && [ ! -s found ]
}

for clock in real virtual; do
  for way in daemon double base-first; do
    record --clock $clock -- $way
    check "$way, $clock: the child runs to its end" [ "$?$(tail -n 1 out)" = "0tick 3" ]
    check "$way, $clock: and is recorded" [ "$(callbacks)" = 3 ]
    check "$way, $clock: as a whole run" is_whole
  done
done
"$loopscope" steps t.trace | tail -n 1 >out
check "the virtual clock goes on in the child" has ' 30.000 ms' out
record -- failing-parent
check "a parent's failure is the exit status" [ "$? $(callbacks)" = "3 3" ]

: >err
{ eventually has 'waits for the children' err && echo; } | record -- when-ready
check "a child is recorded from its start, if its parent exits later" [ "$(callbacks)" = 3 ]
check "and nothing is missing" is_whole

childs_loop='A child process ran a loop that was not recorded'
for way in prefork parent-frees; do
  record -- $way
  check "$way: the child runs to its end" ticked 3
  check "$way: record says what it missed" has "$childs_loop" err
  check "$way: so does diagnose" misses "$childs_loop"
done
record -- helper
check "a child with no loop is no gap" is_whole

record -- exec
check "a program can run itself again" [ "$? $(grep -c tick out)" = "0 6" ]
check "which is not recorded" misses 'exec'
record -- failed-exec
check "an exec that fails is no gap" is_whole
record -- crash
"$loopscope" diagnose t.trace --json >found 2>said
check "a crash is a finding" has '"kind":"crash"' found
check "and is not a clean result" has SIGABRT said
record --max-steps 30 -- plain
check "a limit that is given ends the program" [ $? = 124 ]
check "and is not a clean result" misses 'limit of 30 steps'
head -c -40 t.trace >cut.trace && mv cut.trace t.trace
check "nor is a cut file" misses 'cut short'

cc "$programs/family.c" -o server -levent
printf '#!/bin/bash\n./server pause &\n' >start
chmod +x start
: >err
"$loopscope" record ./start -o t.trace >out 2>err &
check "a server that a script leaves is not ended" eventually ticked 3
check "but waited for" eventually grep -q 'children\|its child' err
kill $!
wait $!
check "and its loop is said to be missing" grep -q 'child.* not recorded' err
printf '#!/bin/sh\n./server plain\ntrue\n' >start
"$loopscope" record ./start -o t.trace >out 2>err
check "so is that of a server that soon ends" misses 'child process'

: >out
nohup "$loopscope" record "$programs/family.c" -o t.trace -- pause >out 2>err </dev/null &
eventually ticked 3
kill -HUP $!
kill -USR1 $!
wait $!
check "an ignored signal stays ignored" has 'killed by SIGUSR1' err

cc "$programs/inherited.c" -o inherited
echo hello >three
started() {
  env --ignore-signal=HUP,PIPE,CHLD --block-signal=USR2,TERM LD_PRELOAD= ASAN_OPTIONS=a=1 LAST=1 \
    "$@" 3<three 4>/dev/null 9<three 2>err | cat
}
started ./inherited >plain
started "$loopscope" record ./inherited -o t.trace >recorded
check "the program can read an inherited descriptor" has hello recorded
check "descriptors, environment and signals are as they are unrecorded" diff plain recorded

"$loopscope" record "$programs/long_run.c" -o t.trace >out 2>err
check "at the default limit the program runs on" [ "$? $(cat out)" = "7 finished" ]
check "and record says so" has 'stops recording at its limit of 10,000,000 steps' err
check "no temporary file is left" [ -z "$(ls temporary)" ]

exit $failures
