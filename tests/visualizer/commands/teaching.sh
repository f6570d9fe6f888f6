#!/bin/sh
# Uses `new`, and `export` without a display.
. "$(dirname "$0")/helpers.sh"
unset DISPLAY WAYLAND_DISPLAY

"$loopscope" new '课 程/01-mine' >out 2>err
"$loopscope" check '课 程' >out
check "a new lesson passes the check" has "ok      01-mine" out
mkdir changed
cp '课 程/01-mine/program.c' changed
cat >changed/lesson.md <<'END'
---
format: 1
title: Changed
---
## The end
at: end
shows: status 0

## Change it
kind: change

```diff program.c
-return 0;
+return 3;
```
END
"$loopscope" check changed >out 2>err || cat err
check "pages are proved against the lesson's own run, not a changed one" has "ok      changed" out
echo mine >>'课 程/01-mine/program.c'
check "a lesson is not started twice" refused 'already exists' new '课 程/01-mine'
check "and what was there stays" has mine '课 程/01-mine/program.c'

"$loopscope" export 1 -o run.json
check "JSON needs no display" has '"cat":"callback","name":"ring"' run.json
check "JSON is of the whole run" refused 'whole run' export 1 -o run.json --step 3
check "a range must go forwards" refused backwards export 1 -o a.png --steps 9-3
check "a range has two ends" refused 'like 10-25' export 1 -o a.png --steps 9
check "an animation needs a range" refused 'such as --steps' export 1 -o a.gif
check "of at most 500 steps" refused 'the most is 500' export 12 -o a.gif --steps 0-last
check "and a size within its limit" refused 'to 4096' export 1 -o a.gif --steps 1-2 --size 5000x100
check "only an animation has a pace" refused 'only for a .gif' export 1 -o a.png --pace 100
check "only a printed lesson has answers" refused 'only for an .html' export 1 -o a.png --answers
check "a printed lesson is whole" refused 'whole lesson' export 1 -o a.html --step 3
for file in mine.gif mine.html; do echo mine >$file; done
check "another's animation stays" refused 'left as it is' export 1 -o mine.gif --steps 1-2
check "and so does another's page" refused 'left as it is' export 1 -o mine.html
check "a misspelt event is corrected" refused ring export 1 -o a.png --select rign

[ "$failures" = 0 ]
