package dev.kcp.plugins.gemini;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.tool.Permissions;
import dev.kcp.plugins.gemini.client.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What holds in the client's shell: the daemon is outside its sandbox and cannot ask for approval, so it runs, reads and
 * fetches nothing. No rule covers a path as such, so what kcp has stored is not hidden.
 */
record ShellPermissions() implements Permissions {
    private static final String SOURCE =
            "the shell of " + Names.TITLE + ", whose sandbox and approvals kcp would go around";

    /** Empty outside that shell. The client marks it and its MCP servers alike. */
    static Optional<Permissions> of(Map<String, String> environment) {
        return environment.getOrDefault("GEMINI_CLI", "").equals("1")
                ? Optional.of(new ShellPermissions())
                : Optional.empty();
    }

    @Override
    public List<Rule> refusing(String tool) {
        return switch (tool) {
            case "Bash", Names.SHELL -> refusing(ToolCall.Kind.SHELL);
            case "WebFetch", "web_fetch" -> refusing(ToolCall.Kind.FETCH);
            default -> List.of();
        };
    }

    @Override
    public List<Rule> refusing(ToolCall.Kind kind) {
        return switch (kind) {
            case SHELL -> List.of(against("running"));
            case FETCH -> List.of(against("fetching"));
            case EDIT -> List.of(against("writing"));
            default -> List.of();
        };
    }

    @Override
    public Optional<Rule> refusing(ToolCall call) {
        return call.kind() == ToolCall.Kind.READ
                ? Optional.of(against("reading"))
                : refusing(call.kind()).stream().findFirst();
    }

    @Override
    public Optional<Rule> refusingRead(Path file) {
        return Optional.empty();
    }

    @Override
    public Optional<String> sandbox() {
        return Optional.empty();
    }

    private static Rule against(String action) {
        return new Rule("\"no " + action + " through kcp\"", "", SOURCE);
    }
}
