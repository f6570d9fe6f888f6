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
check "a misspelt event is corrected" refused ring export 1 -o a.png --select rign

[ "$failures" = 0 ]
