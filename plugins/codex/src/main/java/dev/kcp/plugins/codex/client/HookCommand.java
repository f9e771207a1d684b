package dev.kcp.plugins.codex.client;

import dev.kcp.api.text.Text;
import java.nio.file.Path;

/** The shell line that the client runs as kcp's hook. */
public final class HookCommand {
    private static final String START = "env KCP_HOME=";
    private static final String END = " hook --agent codex";

    private HookCommand() {}

    /** It names the home, so that the hooks and the MCP server always share one. */
    public static String of(Path home, Path launcher) {
        // env would take a program with = in its path for one more variable.
        String starter = launcher.toString().contains("=") ? " /bin/sh -c 'exec \"$0\" \"$@\"' " : " ";
        return START + Text.shellWord(home.toString()) + starter + Text.shellWord(launcher.toString()) + END;
    }

    /** Whether an install wrote the line, for whichever home. */
    public static boolean isInstalled(String command) {
        return command.startsWith(START) && command.endsWith(END);
    }

    /** Whether the line calls kcp, also if the user wrote it. */
    public static boolean callsKcp(String command) {
        return command.contains(END);
    }
}
