package dev.kcp.plugins.gemini.client;

import dev.kcp.api.tool.Caller;
import java.nio.file.Path;
import java.util.Map;

/** Where the client keeps its files. */
public final class GeminiFolders {
    /** Stands in for the user's home. */
    public static final String VARIABLE = "GEMINI_CLI_HOME";

    /** The name of the settings file, in the user's, a project's and the system's folder. */
    public static final String SETTINGS = "settings.json";

    private GeminiFolders() {}

    /** The folder of the settings that an administrator makes. */
    public static Path system() {
        return Path.of(
                System.getProperty("os.name").startsWith("Mac")
                        ? "/Library/Application Support/GeminiCli"
                        : "/etc/gemini-cli");
    }

    /** The folder of this user's settings and sessions. */
    public static Path home(Caller user) {
        return user.variable(VARIABLE)
                .map(user.folder()::resolve)
                .orElseGet(user::userHome)
                .resolve(".gemini")
                .normalize();
    }

    /** The folder of its settings and its sessions, given the user's variables. */
    public static Path home(Map<String, String> environment) {
        String moved = environment.getOrDefault(VARIABLE, "");
        return Path.of(moved.isEmpty() ? environment.getOrDefault("HOME", "/") : moved, ".gemini");
    }
}
