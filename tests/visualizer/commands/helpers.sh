# What the tests of commands share. It leaves them in a temporary folder.
loopscope=$1
folder=$(mktemp -d) && cd "$folder" || exit 1
trap 'rm -rf "$folder"' EXIT
mkdir temporary
export TMPDIR="$folder/temporary"
failures=0

# check SENTENCE COMMAND...
check() {
  sentence=$1
  shift
  "$@" || { echo "FAILED: $sentence"; failures=$((failures + 1)); }
}
has() { grep -qF -- "$1" "$2"; }
eventually() {
  for _ in $(seq 2400); do "$@" && return; sleep 0.05; done
  return 1
}
refused() {
  cause=$1
  shift
  ! "$loopscope" "$@" >out 2>err && has "$cause" err && [ ! -s out ]
}
