# Usage: UMASK COMMAND INPUT. Runs the command, ends every process that it leaves behind, and exits with its status.
# The end of standard input ends them all early, so nothing outlives a time-out, a cancel or even a killed kcp.
#
# The command's processes are found in three ways, since a process can escape each: by their process group, by a variable
# that they inherit, and by their session where there is setsid.
if [ $# = 3 ] && command -v setsid >/dev/null; then
    exec setsid "$BASH" -c "$BASH_EXECUTION_STRING" "$0" "$@" session
fi
umask "$1"
exec 3>&1 >/dev/null 2>&1
kcp_mark=KCP_RUN_$$_$RANDOM=1
set -m
(export "${kcp_mark?}" && exec "$BASH" -c "$2" bash) >&3 2>&3 3>&- <"$3" &
job=$!
set +m
exec 3>&-
PATH=$PATH:/usr/bin:/bin

marked() {
    if [ -e /proc/self/environ ]; then
        grep -lsF "$kcp_mark" /proc/[0-9]*/environ | cut -d/ -f3
    else
        ps -AEww -o pid= -o command= | while read -r pid rest; do
            case $rest in *"$kcp_mark"*) echo "$pid" ;; esac
        done
    fi
}

# Waits so many tenths of a second for all processes to end, and fails if some are left.
await_exit() {
    local tenths=$1
    while kill -0 -- "-$job" || [ -n "$(marked)" ]; do
        [ $((tenths--)) -gt 0 ] || return 1
        sleep 0.1
    done
}

# shellcheck disable=SC2046 # Each process id is to be a word of its own.
terminate() {
    kill -TERM -- "-$job" $(marked)
    await_exit 10 && return
    # The second round catches a child that was forked during the first.
    kill -KILL -- "-$job" $(marked)
    kill -KILL -- "-$job" $(marked)
}

# The watcher is forked twice, so that it is not among the descendants that kcp kills.
(
    (
        read -r _
        terminate
        [ $# = 3 ] || pkill -KILL -s $$
    ) <&4 &
) 4<&0
wait "$job"
status=$?
# A process substitution such as >(tee log) needs a moment to write its last lines.
await_exit 5 || terminate
exit "$status"
