#!/bin/sh
# Uses `exercise` and `grade` as a student and an instructor would.
here=$(cd "$(dirname "$0")" && pwd)
. "$here/../commands/helpers.sh"
unset DISPLAY WAYLAND_DISPLAY
export XDG_STATE_HOME="$folder/state"
solution=$here/../../../lessons/exercises/01-egg-timer/solution.c

"$loopscope" exercise EGG-timer >out 2>err
check "the path is all that stdout has" [ "$(cat out)" = "$(pwd -P)/egg-timer.c" ]
check "without a display the task is printed" has "should be called once" err
cp egg-timer.c starter.c
cp "$solution" egg-timer.c
"$loopscope" exercise 1 --no-window >out 2>err
check "a student's work is not overwritten" cmp -s "$solution" egg-timer.c
"$loopscope" exercise 1 --hint >first
"$loopscope" exercise 1 --hint >second
check "hints come one by one" [ "$(wc -l <first) $(wc -l <second)" = "1 2" ]
"$loopscope" exercise 33 --hint --stage 4 >first
"$loopscope" exercise 33 --hint --stage 4 >second
check "a stage's hints come one by one" [ "$(wc -l <first) $(wc -l <second)" = "1 2" ]
check "and are its own" has "Hint 1 of 2, for stage 4" first
check "a stage must exist" refused "has 6 stages" exercise 33 --hint --stage 7
"$loopscope" exercise 30 >out 2>err
check "a starter's header comes with it" cmp -s "$here/../../../lessons/exercises/30-missed-edges/listen.h" listen.h
"$loopscope" record missed-edges.c --clock virtual --max-steps 5 -o edges.trace >out 2>err
check "so the starter runs by itself" has "recorded missed-edges.c" err
echo '#error mine' >listen.h
"$loopscope" exercise 30 >out 2>err
check "a student's header is kept" has mine listen.h
check "and is said to differ" has "is not this exercise's" err
rm listen.h
check "all passing gives status 0" "$loopscope" grade egg-timer egg-timer.c -o own.csv
"$loopscope" exercise >out
check "the list shows progress" has "The egg timer (passed)" out
check "a misspelt name gets a suggestion" refused 'mean "heartbeat"' exercise hartbeat
check "the table does not replace a submission" refused "is not a table" grade 1 starter.c -o egg-timer.c

mkdir class
{ printf '\357\273\277'; sed 's/$/\r/' "$solution"; } >"class/张 三.C"
program() { printf '#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n%s\n' "$2" >"class/$1"; }
program hangs.c 'int main(void) { for (;;) {} }'
program crashes.c 'int main(void) { abort(); }'
program forks.c 'int main(void) { if (fork() < 0) abort(); }'
program hoards.c 'int main(void) { if (!malloc(3u << 29)) abort(); }'
program floods.c 'int main(void) { for (;;) printf("%9000s\n", ""); }'
program typo.c 'int main(void) { return }'
program stalls.c '#include "pipe"'
mkfifo class/pipe
cp starter.c =1+1.c
cp /bin/true class/binary
"$loopscope" grade egg-timer --time-limit 2 class/*.c =1+1.c =1+1.c class/binary missing.c class/*.C >marks.csv
check "any failure gives status 1" [ $? = 1 ]
for row in "hangs.c,over limit" "crashes.c,crash" "forks.c,crash" "hoards.c,crash" "floods.c,over limit" \
  "typo.c,does not compile" "stalls.c,does not compile" "'=1+1.c,fail" "binary,unreadable" \
  "missing.c,unreadable" "张 三.C,pass"; do
  check "the table has $row" has "$row," marks.csv
done
check "each submission has one row" [ "$(wc -l <marks.csv)" = 13 ]
check "no trace replaces another" [ -s traces/=1+1.trace -a -s traces/=1+1-2.trace ]
"$loopscope" steps traces/class-crashes.trace >out
check "a failure's trace opens" has SIGABRT out
check "no temporary file is left" [ -z "$(ls temporary)" ]

cp -r "$here/samples/format-1" private
mkdir public
cp private/program.c public/
sed '/^## Check/,$d' private/exercise.md >public/exercise.md
"$loopscope" exercise public >out 2>err
check "a copy without checks hands out its starter" cmp -s public.c private/program.c
check "but does not grade" refused "has no checks" grade public public.c
check "the private copy does" "$loopscope" grade private private/solution.c -o own.csv

exit $failures
