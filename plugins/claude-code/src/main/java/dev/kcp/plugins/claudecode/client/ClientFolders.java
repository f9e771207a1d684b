package dev.kcp.plugins.claudecode.client;

import dev.kcp.api.tool.Caller;
import java.nio.file.Path;
import java.util.List;

/** Where the client keeps a user's files. */
public final class ClientFolders {
    /** Names another folder than {@code ~/.claude}. */
    public static final String VARIABLE = "CLAUDE_CONFIG_DIR";

    /** Where an organisation puts its settings, on Linux and on macOS. */
    public static final List<Path> MANAGED =
            List.of(Path.of("/etc/claude-code"), Path.of("/Library/Application Support/ClaudeCode"));

    private ClientFolders() {}

    /** The client's own folder. */
    public static Path config(Caller user) {
        return user.variable(VARIABLE)
                .map(folder -> user.folder().resolve(folder).normalize())
                .orElse(user.userHome().resolve(".claude"));
    }

    /** The user's own settings. */
    public static Path settings(Caller user) {
        return config(user).resolve("settings.json");
    }

    /** Where the client keeps the user's MCP servers, and what was chosen in each project. */
    public static Path state(Caller user) {
        return (user.variable(VARIABLE).isPresent() ? config(user) : user.userHome()).resolve(".claude.json");
    }

    /** The folder of transcripts and saved results. */
    public static Path projects(Caller user) {
        return config(user).resolve("projects");
    }
}
