#!/bin/sh
# Grades what a learning platform delivers, in a sandbox, on a machine that may fail.
here=$(cd "$(dirname "$0")" && pwd)
cmake=$2
. "$here/../commands/helpers.sh"
export XDG_STATE_HOME="$folder/state"
exercise=$here/../../../lessons/exercises/01-egg-timer
solution=$exercise/solution.c
zip_of() { "$cmake" -E tar cf "$@"; }
row() { grep -q -- "$1" marks.csv; }

mkdir -p "class/Li Lei_17_assignsubmission_file_/src" class/twice class/__MACOSX class/nothing
own="class/Li Lei_17_assignsubmission_file_"
{ echo '#include "delay.h"'; sed 's/500000/half()/' "$solution"; } >"$own/src/main.c"
echo 'int half(void);' >"$own/src/delay.h"
echo 'int half(void) { return 500000; }' >"$own/src/delay.c"
cp "$exercise/program.c" "$own/egg-timer.c"
{ echo '#include "half.h"'; sed 's/500000/HALF/' "$solution"; } >class/ana_LATE_1234_5678_egg.c.txt
echo '#define HALF 500000' >class/ana_1234_5679_half.h
iconv -t UTF-16 "$solution" >class/utf16.c
{ printf '// \263\134\r\n#define HALF 500000\r\n'; sed 's/500000/HALF/' "$solution"; } >class/big5.c
sed 's/500000/500/' "$solution" >class/soon.c
cp "$solution" class/soon.c class/twice/
sed 's|<event.h>|<event2/event.h>|' "$solution" >class/modern.c
cp "$solution" answer
zip_of class/zipped.zip --format=zip answer
zip_of class.zip --format=zip class

"$loopscope" grade egg-timer class.zip -o marks.csv --json >marks.json 2>err
check "each student has one row" [ "$(wc -l <marks.csv)" = 10 ]
for student in "Li Lei" ana utf16 big5 zipped; do
  check "$student passes" row ",pass,3,3,,,,,$student,4,4,"
done
check "a near miss earns some points" row ',fail,2,3,.*,soon,2,4,'
check "two answers are not guessed between" row 'unreadable.*solution.c, soon.c'
check "an empty folder has its row" row 'unreadable.*,nothing,0,4,'
check "the other API is named" row 'does not compile.*only the modern engine'
check "progress is shown" has "[9/9]" err
check "feedback has each check and its trace" has "Trace: traces/class-soon.trace" feedback/soon.txt
check "and explains a comment that ends in a backslash" has backslash feedback/big5.txt
check "JSON has each check" [ "$(grep -c '"explanation"' marks.json)" = 27 ]

mkdir inner
(cd inner && zip_of ../escapes.zip --format=zip ../answer)
check "a zip cannot write outside its folder" refused "outside its folder" grade 1 escapes.zip
head -c 70000000 /dev/zero >zeros
zip_of large.zip --format=zip zeros
"$loopscope" grade 1 large.zip escapes.zip >marks.csv 2>err
check "a student's zip has a limit" row 'unreadable.*more than 64 MiB'

cp -r "$here/samples/format-1" private
mkdir submission
cp private/solution.c submission/
"$loopscope" grade private submission --gradescope results.json >out 2>err
check "Gradescope gets the score" has '"score": 4,' results.json
check "and hides the private checks" [ "$(grep -c after_published results.json)" = 2 ]
mv private/checks.md private/checks.md.txt
check "misnamed checks are not dropped" refused "rename it" grade private submission

echo 'the private checks' >secret.h
echo "#include \"$folder/secret.h\"" >includes.c
{ echo "#define SECRET \"$folder/secret.h\""; cat "$here/programs/reaches_out.c"; } >reaches.c
export TEST_TOKEN=1
"$loopscope" grade 1 reaches.c includes.c --traces confined >marks.csv 2>err
"$loopscope" steps confined/reaches.trace >out
check "the sandbox holds the program" has "listen 1 connect 0 read 0 write 0 chmod 0 environment 0" out
check "and the compiler" row 'includes.c,does not compile.*Permission denied'
cc "$here/programs/refuse_landlock.c" -o old-kernel
./old-kernel "$loopscope" grade 1 reaches.c >out 2>err
check "without Landlock it refuses, and names the flag" has --no-sandbox err
./old-kernel "$loopscope" grade 1 reaches.c --no-sandbox --traces free >out 2>err
"$loopscope" steps free/reaches.trace >out
check "which goes ahead" has "listen 1 connect 1 read 1 write 1 chmod 1 environment 1" out

PATH=$folder "$loopscope" grade 1 "$solution" >out 2>err
check "no compiler is no mark" [ ! -s out ]
check "and is named" has "no compiler" err
mkdir -p broken/bin
printf '#!/bin/sh\necho "error: no cc1" >&2; exit 1\n' >broken/bin/cc
chmod +x broken/bin/cc
PATH=$folder/broken/bin:$PATH
check "nor is a broken one" refused "does not compile here" grade 1 "$solution"
check "no temporary file is left" [ -z "$(ls temporary)" ]

exit $failures
