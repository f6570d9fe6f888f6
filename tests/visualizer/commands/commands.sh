#!/bin/sh
# Uses `record`, `steps` and `state` as a script would.
. "$(dirname "$0")/helpers.sh"

cat >'my echo.c' <<'END'
#include <event.h>
#include <stdio.h>
#include <unistd.h>
static void on_input(int fd, short what, void* arg) {
  char data[64];
  printf("%s %.*s", (char*)arg, (int)read(fd, data, sizeof data), data);
}
int main(int count, char** words) {
  struct event input;
  event_init();
  event_set(&input, 0, EV_READ, on_input, words[1]);
  event_add(&input, NULL);
  event_dispatch();
  if (count > 2) printf("%d\n", getpid()), pause();
  return 7;
}
END

printf '\377x\n' | "$loopscope" record 'my echo.c' -o echo.trace -- --json >out 2>err
check "record passes the exit status through" [ $? = 7 ]
check "record passes arguments, stdin and stdout through" [ "$(cat out)" = "$(printf -- '--json \377x')" ]
check "record names the engine" has "classic engine" err
"$loopscope" steps echo.trace --json >json
check "a callback is a step with its event" grep -q '"kind":"callback".*"event":"on_input"' json
check "output that is not UTF-8 is still JSON" has '"output":"--json �x\n"' json
check "steps prints one line a step" [ "$("$loopscope" steps echo.trace | wc -l)" = "$(wc -l <json)" ]
"$loopscope" state echo.trace --step last >out
check "the last step is the one that steps ends on" has "{\"step\":$(($(wc -l <json) - 1))," out
check "state has the heap and the queues" has '"heap":[],"active":[[]]' out

check "a step past the end is refused" refused 'no step "9999"' state echo.trace --step 9999
check "a source file is not a trace" refused 'not a loopscope trace' steps 'my echo.c'
check "a bad limit is refused" refused --max-steps record 'my echo.c' -o t --max-steps -1
check "the program is not overwritten" refused 'not a loopscope trace' record 'my echo.c' -o 'my echo.c'
check "an unwritable trace is refused" refused 'cannot write' record 'my echo.c' -o no/such/t
echo 'int main() { oops }' >bad.c
check "a compile error is shown" refused 'bad.c:1' record bad.c -o echo.trace
check "a compile error leaves the old trace" "$loopscope" state echo.trace --step 5 >out

cat >idle.c <<'END'
#include <event.h>
int main(void) { event_init(); event_dispatch(); return ONE + TWO + sizeof NAME - 7; }
END
check "compiler flags are split, and may be repeated" \
  "$loopscope" record --cflags '-DONE=1 -DTWO=2' idle.c --cflags="'-DNAME=\"a b\"'" -o idle.trace
check "diagnose succeeds when it finds a mistake" "$loopscope" diagnose idle.trace --json >out
check "a finding has its kind and line" grep -q '^{"kind":"loop-empty","step":.*"line":2}$' out
check "diagnose succeeds when it finds none" "$loopscope" diagnose echo.trace --json >out
check "and then prints nothing" test ! -s out
"$loopscope" diagnose echo.trace >out 2>/dev/null
check "without --json, a healthy run gets its account" [ "$(cut -d: -f1 out | xargs)" = "Ending Time Left" ]

has_paused() { "$loopscope" steps waiting.trace --json 2>&1 | grep -q sleep_begins; }
is_gone() { [ ! -e "/proc/$program" ] && [ -z "$(ls temporary)" ]; }
for signal in INT KILL; do
  rm -f waiting.trace
  # A shell starts a background job with SIGINT ignored.
  echo line | env --default-signal=INT \
    "$loopscope" record 'my echo.c' -o waiting.trace -- a wait >out 2>err &
  check "the trace is written while the program runs" eventually has_paused
  program=$(tail -n 1 out)
  kill -s $signal $!
  wait $! 2>err
  check "SIG$signal leaves no process or temporary file" eventually is_gone
  "$loopscope" steps waiting.trace >$signal 2>&1
done
check "an interrupt reaches the program" has "killed by SIGINT" INT
check "the trace of a killed loopscope opens" has "cut short" KILL

exit $failures
