# Usage: TOOL_PATH UMASK INPUT PROGRAM [ARGUMENT...]
# Runs the program, ends every process that it leaves behind, and exits with its status. An empty UMASK changes nothing.
# The end of standard input ends them all early, so nothing outlives a timeout, a cancel or even a killed kcp.
#
# The program's processes are found in three ways, since a process can escape each: by their process group, by a variable
# that they inherit, and by their session if setsid has made this shell the leader of one.
[ -z "$2" ] || umask "$2"
exec 3>&1 4>&2 >/dev/null 2>&1
kcp_mark=KCP_RUN_$$_$RANDOM=1
set -m
(export "${kcp_mark?}" && exec -- "${@:4}") >&3 2>&4 3>&- 4>&- <"$3" &
job=$!
set +m
exec 3>&- 4>&-
PATH=$1

marked() {
    if [ -e /proc/self/environ ]; then
        grep -lsF "$kcp_mark" /proc/[0-9]*/environ | cut -d/ -f3
    else
        ps -AEww -o pid= -o command= | while read -r pid rest; do
            case $rest in *"$kcp_mark"*) echo "$pid" ;; esac
        done
    fi
}

# Waits the given number of tenths of a second for all processes to end, and fails if some are left.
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
        pkill -KILL -s $$
    ) <&4 &
) 4<&0
wait "$job"
status=$?
# A process substitution such as >(tee log) needs a moment to write its last lines.
await_exit 5 || terminate
exit "$status"
