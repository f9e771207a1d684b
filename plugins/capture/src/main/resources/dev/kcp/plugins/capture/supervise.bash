# Usage: UMASK COMMAND INPUT. Runs the command in a process group of its own, and exits with its status.
# A line on standard input asks the group to end. The end of that input kills it, so nothing outlives even a killed kcp.
# Where there is setsid, it gets a session too, which also holds the groups that programs such as timeout make.
if [ $# = 3 ] && command -v setsid >/dev/null; then
    exec setsid "$BASH" -c "$BASH_EXECUTION_STRING" "$0" "$@" session
fi
umask "$1"
exec 3>&1 >/dev/null 2>&1
set -m
"$BASH" -c "$2" bash >&3 2>&3 3>&- <"$3" &
job=$!
set +m
exec 3>&-
(
    trap '' TERM
    read -r _ && kill -TERM -- "-$job"
    read -r _
    kill -KILL -- "-$job"
    [ $# = 3 ] || pkill -KILL -s $$
) <&0 &
wait "$job"
