#!/bin/sh
# No command destroys a file of the user's, sends a terminal orders, or publishes what lies outside.
. "$(dirname "$0")/helpers.sh"
unset DISPLAY WAYLAND_DISPLAY
export XDG_STATE_HOME="$folder/state"

cat >names.c <<'END'
#include <event.h>
#include <loopscope.h>
#include <stdio.h>
#include "mine.h"
static void say(int fd, short what, void *arg) { printf("\033[31mred \xc2\x9b" "32m \x7f\n"); }
int main(void) {
  static struct event timer;
  struct timeval soon = {0, 1000};
  event_init();
  loopscope_name(&timer, "\033[7m堆\xc2\x9b" "1m\x9b\r%s{}");
  evtimer_set(&timer, say, NULL);
  evtimer_add(&timer, &soon);
  event_dispatch();
  evtimer_add(&timer, &soon);
  evtimer_set(&timer, say, NULL); /* a mistake for `diagnose` to find */
  return 0;
}
END
echo '/* mine */' >mine.h
"$loopscope" record names.c -o names.trace >printed 2>err
"$loopscope" export names.trace -o run.json

# kept FILE COMMAND...
kept() {
  file=$1
  shift
  cp "$file" before && refused 'is left as it is' "$@" && cmp -s "$file" before
}
echo '{"traceEvents": []}' >package.json
ln -s mine.h link.trace
check "a trace does not replace a header" kept mine.h record names.c -o mine.h
check "nor one behind a link" kept mine.h record names.c -o link.trace
check "nor another kind of output" kept run.json record names.c -o run.json
check "an export does not replace other JSON" kept package.json export names.trace -o package.json
cp names.trace trace.json
check "nor its own trace" kept trace.json export trace.json -o trace.json
cp mine.h frame-0002.png
check "one frame in the way stops all" kept frame-0002.png export names.trace --steps 1-3 -o frame.png
check "a table does not replace a trace" kept names.trace grade 1 names.c -o names.trace
check "a sheet is not called a PDF" refused Markdown sheet --seed 1 -o quiz.PDF
check "and is not written" [ ! -e quiz.PDF ]
check "a table is not called a workbook" refused CSV grade 1 names.c -o marks.xlsx

: >empty.json
check "an empty file is replaced" "$loopscope" export names.trace -o empty.json
"$loopscope" record 1 -o lesson.trace >out 2>err
chmod 640 empty.json
ln -s empty.json link.json
check "and so is an earlier export" "$loopscope" export lesson.trace -o link.json
check "behind its link" has program.c empty.json
check "with its mode" [ "$(stat -c %a empty.json)" = 640 ]
cp run.json before
(ulimit -f 1 && refused 'File too large' export lesson.trace -o run.json)
check "an export that runs out of room fails" [ $? = 0 ]
check "and leaves the earlier one" cmp -s run.json before
check "and no draft" [ -z "$(find . -name '.loopscope-*')" ]

check "a trace may go nowhere" "$loopscope" record names.c -o /dev/null >out 2>err
"$loopscope" record names.c -o /dev/stdout 2>err | cat >piped.trace
check "or down a pipe" "$loopscope" state piped.trace --step last >out
check "clear of the program's output" has red err
cp mine.h log
"$loopscope" record names.c -o /dev/stdout >>log 2>err
check "but not over a file that stdout adds to" cmp -s log mine.h

echo 'int gone(void) { return 0; }' >gone.c
echo 'int gone(void); int main(void) { return gone(); }' >needs.c
cc -shared -o libgone.so gone.c && cc -o needs needs.c -L. -lgone && rm libgone.so
printf '#!/bin/sh\nexec ./no-such-server\n' >start.sh && chmod +x start.sh
cp lesson.trace before
for program in ./needs ./start.sh; do
  check "$program fails to start" refused '' record $program -o lesson.trace
  check "and leaves the earlier trace" cmp -s lesson.trace before
done
"$loopscope" record names.c -o lesson.trace >out 2>err
check "which a program that starts replaces" has names.c lesson.trace

# tame TEXT COMMAND...: it prints the text, and no control character.
tame() {
  text=$1
  shift
  "$loopscope" "$@" >out 2>&1
  has "$text" out && ! LC_ALL=C grep -qP '[\x00-\x08\x0b-\x1f\x7f]|(?<![\xc3-\xf4\x80-\xbf])\x9b' out
}
odd=$(printf '\033[2J\302\233\r')
printf '\033[31mred \302\23332m \177\n' >expected
check "the program's own output is passed on as it is" cmp -s printed expected
check "a name stays text in steps" tame '堆\u009b1m' steps names.trace
check "in JSON" tame '\u001b[7m堆\u009b1m' steps names.trace --json
check "in the state" tame '堆\u009b1m' state names.trace --step last
check "and in findings" tame '堆\u009b1m' diagnose names.trace
check "a file's name stays text in an error" tame '\u001b[2J\u009b\u000d' steps "$odd"
check "and in a table" tame '[2J' grade 1 "$odd.c"
check "and so does a wrong flag" tame '\u001b[2J' steps names.trace "--$odd"
check "and a new folder" tame '\u001b[2J' new "lessons/1$odd"
sed -i 's/^title: .*/title: "A\\e[7m\\x9b"/' lessons/*/lesson.md
check "and a lesson's title" tame 'A\u001b[7m' lessons lessons

"$loopscope" new linked >out 2>err
mkdir linked/more
mv linked/program.c linked/more/
ln -s more/program.c linked/program.c
"$loopscope" check linked >out 2>err
check "a link inside a lesson is no problem" [ "$(grep -c 'outside its folder' err)" = 0 ]
ln -s ../../mine.h linked/more/secret.h
"$loopscope" check linked >out 2>err
check "a link out of it fails the check" [ $? = 1 ]
check "which names it" has 'secret.h is a link to' err
check "and no site is made" refused 'outside its folder' site linked -o site

exit $failures
