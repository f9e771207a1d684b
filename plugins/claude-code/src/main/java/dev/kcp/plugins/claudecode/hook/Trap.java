package dev.kcp.plugins.claudecode.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.config.Setting;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.hook.Session;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The way to a failing command's output, which no hook can replace: an EXIT trap in its shell, set by a line in the
 * file that Claude Code runs before each command. The trap runs after the permission check, and changes neither the
 * command nor its exit code.
 */
public final class Trap {
    public static final Setting<Boolean> ENABLED = Setting.flag(
            "hooks.shorten_failures", true, "Shorten failing commands too, by an EXIT trap in their shell");

    /** The trap leaves shorter failures alone, as they are not worth starting a JVM for. */
    public static final int MIN_CHARS = 2_000;

    private Trap() {}

    /** The hook for a failing command's output, which the client has not read yet. */
    public static Hook hook(Session session, Hook.Output output) {
        return new Hook("Trap", session, null, output, 0, answer -> new JsonValue(answer.replacement() + "\n"));
    }

    /**
     * The line, for bash and zsh. It leaves an existing trap alone where a subshell can list it, as from bash 4.2 on.
     * It switches off the options that a command may have set, under which the trap would be traced into the output or
     * change the exit code.
     */
    static String line(Path home, Path launcher) {
        String action = "{ __kcp_code=$?; set +eux; } 2>/dev/null; [ \"$__kcp_code\" = 0 ] || KCP_HOME="
                + Text.shellWord(home.toString()) + " " + Text.shellWord(launcher.toString())
                + " trap \"$__kcp_code\" \"${BASH_EXECUTION_STRING:-$ZSH_EXECUTION_STRING}\" </dev/null 2>/dev/null || :";
        return "case $(trap) in *EXIT*) ;; *) trap " + Text.shellWord(action) + " EXIT ;; esac\n";
    }

    /** Adds the line to a session's environment file, once. */
    static void arm(Path environmentFile, Path home, Path launcher) throws IOException {
        String line = line(home, launcher);
        String present = Files.exists(environmentFile) ? new String(Files.readAllBytes(environmentFile), UTF_8) : "";
        if (!present.contains(line)) {
            PrivateFiles.append(
                    environmentFile,
                    ((present.isEmpty() || present.endsWith("\n") ? "" : "\n") + line).getBytes(UTF_8));
        }
    }
}
