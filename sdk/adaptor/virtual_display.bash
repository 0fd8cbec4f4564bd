# Arguments: the path of xvfb-run, and then the command.
#
# xvfb-run tells its server to end and does not wait. Killed with the rest of the step, the server
# would leave its lock in /tmp. So it alone inherits a pipe as descriptor 3, which `cat` waits on.
#
# Without -noreset, a server whose last client leaves may turn the next one away.
set -o pipefail
exec 4>&1

"$1" --auto-servernum --server-args='-screen 0 1280x1024x24 -noreset' \
    bash -c 'exec "$@" 3>&-' bash "${@:2}" 3>&1 1>&4 4>&- | cat
