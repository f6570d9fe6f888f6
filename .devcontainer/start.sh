#!/bin/sh
# Starts loopscope with the student's work in my-work, which outlasts a rebuilt container.
set -e
mkdir -p my-work
cd my-work
export XDG_DATA_HOME="$PWD" XDG_STATE_HOME="$PWD/.state"
if [ -n "$CODESPACE_NAME" ]; then
  exec loopscope serve --origin "https://$CODESPACE_NAME-8517.$GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN"
fi
exec loopscope serve
