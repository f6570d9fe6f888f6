#!/bin/sh
# Ubuntu 22.04 has {fmt} 8.1. This looks, in the project at $1, for what came after it.
cd "$1" || exit 1
newer='\{[0-9a-z_]*:[^{}" ]*\?\}|fmt::(println|streamed|styled|underlying|nested_formatter)\b|<fmt/(std|base)\.h>|\bformat_as\b'
! grep -rnE --include='*.cpp' --include='*.h' "$newer" reactor visualizer tests
