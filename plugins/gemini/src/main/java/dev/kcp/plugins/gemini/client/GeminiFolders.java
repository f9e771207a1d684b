package dev.kcp.plugins.gemini.client;

import java.nio.file.Path;
import java.util.Map;

/** Where the client keeps its files. */
public final class GeminiFolders {
    /** Stands in for the user's home. */
    public static final String VARIABLE = "GEMINI_CLI_HOME";

    private GeminiFolders() {}

    /** The folder of its settings and its sessions, given the user's variables. */
    public static Path home(Map<String, String> environment) {
        String moved = environment.getOrDefault(VARIABLE, "");
        return Path.of(moved.isEmpty() ? environment.getOrDefault("HOME", "/") : moved, ".gemini");
    }
}
