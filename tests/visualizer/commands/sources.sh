#!/bin/sh
# What `record` says about a program's files.
. "$(dirname "$0")/helpers.sh"

echo 'int helper(void) { return 0; }' >a.c
printf '#include <event2/bufferevent.h>\nint main(void) { bufferevent_set_rate_limit(0, 0); }\n' >b.c
"$loopscope" record a.c b.c -o t.trace 2>&1 | tail -n 1 >last
check "what a program lacks is the last line" has "loopscope: b.c needs libevent's rate limits" last

printf '#include <event.h>\n/* \266\250 */\nint main(void) { event_init(); }\n' >gbk.c
"$loopscope" record a.c gbk.c -o t.trace 2>err
check "the files that a trace took are named" grep -q 'holds the source of gbk.c$' err
check "another encoding gets one notice" [ "$(grep -c 'gbk.c is not UTF-8' err)" = 1 ]

printf '#include <event.h>\nint main(void) { event_init(); }\n' >static.c
cc -s static.c -l:libevent_core.a -o stripped
"$loopscope" record ./stripped -o t.trace 2>err
check "a loop that may have gone unseen is warned of" has 'its loop is not recorded' err

exit $((failures > 0))
