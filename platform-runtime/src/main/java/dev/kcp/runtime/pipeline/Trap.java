package dev.kcp.runtime.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The way to a failing command's output, which no hook can replace: an EXIT trap in its shell, set by a line in the
 * file that Claude Code runs before each command. The trap runs after the permission check, and changes neither the
 * command nor its exit code.
 */
public final class Trap {
    private Trap() {}

    /**
     * The line, for bash and zsh. It leaves an existing trap alone where a subshell can list it, as from bash 4.2 on.
     * It switches off the options that a command may have set, under which the trap would be traced into the output or
     * change the exit code.
     */
    public static String line(Home home, Path launcher) {
        String action = "{ __kcp_code=$?; set +eux; } 2>/dev/null; [ \"$__kcp_code\" = 0 ] || KCP_HOME="
                + Text.shellWord(home.root().toString()) + " " + Text.shellWord(launcher.toString())
                + " trap \"$__kcp_code\" \"${BASH_EXECUTION_STRING:-$ZSH_EXECUTION_STRING}\" </dev/null 2>/dev/null || :";
        return "case $(trap) in *EXIT*) ;; *) trap " + Text.shellWord(action) + " EXIT ;; esac\n";
    }

    /** Adds the line to a session's environment file, once. */
    static void arm(Path environmentFile, Home home, Path launcher) throws IOException {
        String line = line(home, launcher);
        String present = Files.exists(environmentFile) ? new String(Files.readAllBytes(environmentFile), UTF_8) : "";
        if (!present.contains(line)) {
            PrivateFiles.append(
                    environmentFile,
                    ((present.isEmpty() || present.endsWith("\n") ? "" : "\n") + line).getBytes(UTF_8));
        }
    }
}
