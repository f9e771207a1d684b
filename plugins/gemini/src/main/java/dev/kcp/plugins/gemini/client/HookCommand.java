package dev.kcp.plugins.gemini.client;

import dev.kcp.api.text.Text;
import java.nio.file.Path;

/** The shell line that the client runs as kcp's hook. */
public final class HookCommand {
    private static final String START = "KCP_HOME=";
    private static final String ARGUMENTS = " hook --agent " + Names.AGENT;

    /** The client blocks the prompt or the tool if a hook exits with a code above 1, as one does whose program is gone. */
    private static final String END = ARGUMENTS + " || true";

    private HookCommand() {}

    /** It names the home, since the client also takes variables from a project's {@code .env}. */
    public static String of(Path home, Path launcher) {
        return START + Text.shellWord(home.toString()) + " " + Text.shellWord(launcher.toString()) + END;
    }

    /** Whether an install wrote the line, for whichever home. */
    public static boolean isInstalled(String command) {
        return command.startsWith(START) && command.endsWith(END);
    }

    /** Whether the line calls kcp, also if the user wrote it. */
    public static boolean callsKcp(String command) {
        return command.contains(ARGUMENTS);
    }
}
