package dev.kcp.plugins.codex;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.tool.Permissions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What kcp may do for the client's shell. The daemon is outside the client's sandbox and approvals, so it runs, reads and
 * fetches nothing. What kcp has already stored stays visible.
 */
final class ShellPermissions implements Permissions {
    private static final String SOURCE = "Codex's shell";

    @Override
    public List<Rule> refusing(String tool) {
        return switch (tool) {
            case "Bash" -> refusing(ToolCall.Kind.SHELL);
            case "WebFetch" -> refusing(ToolCall.Kind.FETCH);
            default -> List.of();
        };
    }

    @Override
    public List<Rule> refusing(ToolCall.Kind kind) {
        return switch (kind) {
            case SHELL -> List.of(rule("running"));
            case FETCH -> List.of(rule("fetching"));
            case EDIT -> List.of(rule("writing"));
            default -> List.of();
        };
    }

    @Override
    public Optional<Rule> refusing(ToolCall call) {
        return call.kind() == ToolCall.Kind.READ
                ? Optional.of(rule("reading"))
                : refusing(call.kind()).stream().findFirst();
    }

    /** This also decides which stored text an agent is shown, so it refuses no path. */
    @Override
    public Optional<Rule> refusingRead(Path file) {
        return Optional.empty();
    }

    @Override
    public Optional<String> sandbox() {
        return Optional.of(SOURCE);
    }

    private static Rule rule(String action) {
        return new Rule("\"no " + action + " outside the sandbox\"", "", SOURCE);
    }
}
