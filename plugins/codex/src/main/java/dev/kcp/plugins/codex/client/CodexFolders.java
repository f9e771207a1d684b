package dev.kcp.plugins.codex.client;

import java.nio.file.Path;
import java.util.Map;

/** Where the client keeps its files. */
public final class CodexFolders {
    /** Names that folder. */
    public static final String VARIABLE = "CODEX_HOME";

    private CodexFolders() {}

    /** The folder of its settings and its sessions, given the user's variables. */
    public static Path home(Map<String, String> environment) {
        String moved = environment.getOrDefault(VARIABLE, "");
        return moved.isEmpty() ? Path.of(environment.getOrDefault("HOME", "/"), ".codex") : Path.of(moved);
    }
}
