#!/bin/sh
# Uses `sheet` as an instructor would.
loopscope=$1
samples=$(cd "$(dirname "$0")/samples" && pwd)
folder=$(mktemp -d) && cd "$folder" || exit 1
trap 'rm -rf "$folder"' EXIT

fail() { echo "FAILED: $1"; exit 1; }
refuses() {
  cause=$1
  shift
  "$loopscope" sheet "$@" >out 2>err && fail "sheet $* is refused"
  grep -qF -- "$cause" err || fail "sheet $* says: $cause"
}

"$loopscope" sheet --seed 271828 --count 15 >out || fail "a sheet is written"
diff "$samples/sheet.md" sheet.md || fail "a seed gives the same sheet everywhere"
grep '^\*\*' sheet-key.md | diff "$samples/answers.md" - || fail "and the same answers"
grep -q 271828 sheet.md out && fail "the sheet and its name do not tell the seed"

step=$(sed -n 's|^ *loopscope open sheet-traces/3.trace --step ||p' sheet-key.md)
"$loopscope" steps sheet-traces/3.trace --json | sed -n "$((step + 1))p" | grep -q wait_chosen ||
  fail "the key points to the step that chooses the wait"

"$loopscope" sheet --seed 1 --count 1 --kind WAIT >out
{ cmp -s "$samples/sheet.md" sheet.md && [ -s sheet-2.md ] && [ -s sheet-2-key.md ]; } ||
  fail "a second sheet takes the next name"
mkdir again
EVENT_NOEPOLL=1 "$loopscope" sheet --seed 1 --count 1 --kind wait -o again/sheet-2.md >out
diff sheet-2-key.md again/sheet-2-key.md || fail "the environment does not change the key"

"$loopscope" sheet --seed 1 --count 1 --difficulty hard -o "第一周 quiz" >out
grep -qF "'第一周 quiz-traces/1.trace'" "第一周 quiz-key.md" || fail "the key quotes a path"

"$loopscope" sheet --seed 314159 --kind All --difficulty hard -o all.md >out
[ "$(grep '^## ' all.md | cut -d ' ' -f 3- | sort -u | wc -l)" = 7 ] || fail "all is one of each kind"
"$loopscope" sheet --seed 314159 --count 8 --kind readiness,buffers --engine modern -o bytes.md >out
diff "$samples/bytes.md" bytes.md || fail "a seed gives the same reads and buffers everywhere"
grep '^\*\*' bytes-key.md | diff "$samples/bytes-answers.md" - || fail "and the same numbers"

echo mine >notes-key.md
refuses "notes-key.md exists" --seed 1 -o notes.md
{ [ ! -e notes.md ] && [ "$(cat notes-key.md)" = mine ]; } || fail "a refusal writes nothing"
refuses "no folder nowhere" --seed 1 -o nowhere/sheet.md
refuses "--seed needs a whole number" --seed=-1
refuses "from 1 to 100" --seed 1 --count 101
refuses 'Did you mean "signals"' --seed 1 --kind signal
