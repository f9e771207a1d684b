package dev.kcp.runtime.server.install;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Home;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A script in the home that starts the version in force. It names the home, which the caller's environment may not.
 *
 * <p>It uses the path that install was given, since the client's registration is compared with that. Only when it finds
 * itself somewhere else does it work out the home from its own place. The client's copy of a script has no home around it,
 * and keeps to the path.
 */
final class LauncherScript {
    /** What a shell does in place of {@code kcp hook}. It reads the payload, so that the writer meets no broken pipe. */
    private static final String PASS_THROUGH = "cat >/dev/null; echo '{}'";

    private LauncherScript() {}

    /** Writes the script to a file under the home. */
    static void write(Home home, Path file) throws IOException {
        Path name = home.root().relativize(file);
        String script = """
                #!/bin/sh
                kcp_home=%1$s
                if ! [ "$0" -ef "$kcp_home/%2$s" ]; then
                    kcp_self=$0
                    while [ -h "$kcp_self" ]; do
                        kcp_link=$(readlink "$kcp_self")
                        case $kcp_link in
                            /*) kcp_self=$kcp_link ;;
                            *) kcp_self=$(dirname "$kcp_self")/$kcp_link ;;
                        esac
                    done
                    kcp_moved=$(CDPATH='' cd -P "$(dirname "$kcp_self")/%3$s" && pwd)
                    ! [ "$kcp_moved" -ef "${HOME:-}/.kcp" ] || kcp_moved=$HOME/.kcp
                    ! [ "$0" -ef "$kcp_moved/%2$s" ] || kcp_home=$kcp_moved
                fi
                [ -n "${KCP_HOME:-}" ] || export KCP_HOME="$kcp_home"
                [ ! -x "$kcp_home/current/bin/kcp" ] || exec "$kcp_home/current/bin/kcp" "$@"
                case $* in
                    hook | 'hook --agent'*) %4$s; exit 0 ;;
                esac
                echo "kcp: the program is gone from $kcp_home; install it again" >&2
                exit 1
                """.formatted(
                Text.shellWord(home.root().toString()), name, "../".repeat(name.getNameCount() - 1), PASS_THROUGH);
        PrivateFiles.replaceScript(file, script);
    }
}
