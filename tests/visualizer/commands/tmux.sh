#!/bin/sh
# The system's tmux, unmodified, runs a command in a pane while its server is recorded.
. "$(dirname "$0")/helpers.sh"

unset TMUX
export SHELL=/bin/sh HOME="$folder"
client() { tmux -S "$folder/socket" -N "$@" 2>>client.err; } # -N starts no other server
shows() { client capture-pane -p >pane && has "$1" pane; }

"$loopscope" record tmux -o t.trace -- -S "$folder/socket" -f /dev/null -D </dev/null 2>err &
recorder=$!
check "the server answers" eventually client list-sessions
# shellcheck disable=SC2016  # the pane's shell expands it
client new-session -d 'read -r number; echo "answer $((number * 7))"; exec cat'
client send-keys 6 Enter
check "the pane's command reads its keys and writes its answer" eventually shows 'answer 42'
client kill-server || kill $recorder
check "the server ends well" wait $recorder

"$loopscope" steps t.trace --json >listed
for kind in bufferevent_made buffer_written buffer_read bufferevent_unused; do
  check "the trace has $kind" has "\"kind\":\"$kind\"" listed
done
check "what the pane showed is not in the trace" [ "$(grep -ac 'answer 42' t.trace)" = 0 ]
"$loopscope" diagnose t.trace --json >found
check "there is no finding" [ ! -s found ]

exit $((failures > 0))
