#!/bin/sh
# What `record` says about a program's files.
. "$(dirname "$0")/helpers.sh"

echo 'int helper(void) { return 0; }' >a.c
# lacks PART HEADER CALL
lacks() {
  printf '#include <event2/%s.h>\nint main(void) { %s; }\n' "$2" "$3" >b.c
  "$loopscope" record a.c b.c -o t.trace 2>&1 | tail -n 1 >last
  check "the last line names the $1" has "loopscope: b.c needs libevent's $1" last
}
lacks 'rate limits' bufferevent 'bufferevent_set_rate_limit(0, 0)'
lacks filters bufferevent 'enum bufferevent_filter_result result = BEV_OK'
lacks 'TLS layer' bufferevent_ssl 'bufferevent_openssl_socket_new(0, 0, 0, BUFFEREVENT_SSL_ACCEPTING, 0)'
lacks 'HTTP layer' http 'evhttp_new(0)'
lacks 'DNS layer' dns 'evdns_base_new(0, 0)'
lacks 'DNS layer' bufferevent 'bufferevent_socket_connect_hostname(0, 0, 0, "", 0)'

printf '#include <event.h>\n/* \266\250 */\nint main(void) { event_init(); }\n' >gbk.c
"$loopscope" record a.c gbk.c -o t.trace 2>err
check "the files that a trace took are named" grep -q 'holds the source of gbk.c$' err
check "another encoding gets one notice" [ "$(grep -c 'gbk.c is not UTF-8' err)" = 1 ]

printf '#include <event.h>\nint main(void) { event_init(); }\n' >static.c
cc -s static.c -l:libevent_core.a -o stripped
"$loopscope" record ./stripped -o t.trace 2>err
check "a loop that may have gone unseen is warned of" has 'its loop is not recorded' err

exit $((failures > 0))
