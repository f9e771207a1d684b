package dev.kcp.support;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Permissions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What holds in the shell of a client whose sandbox and approvals kcp cannot check a call against: the daemon runs, reads,
 * writes and fetches nothing for it. What kcp has already stored stays visible.
 *
 * @param client its name for people
 */
public record ShellPermissions(String client) implements Permissions {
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
            case SHELL -> List.of(against("running"));
            case FETCH -> List.of(against("fetching"));
            case EDIT -> List.of(against("writing"));
            default -> List.of();
        };
    }

    /** Throws in place of naming a rule, since there is none that the user could change. */
    @Override
    public Optional<Rule> refusing(ToolCall call) {
        return switch (call.kind()) {
            case SHELL -> throw refusal("runs no command");
            case READ -> throw refusal("reads no file");
            case EDIT -> throw refusal("writes no file");
            case FETCH -> throw refusal("fetches nothing");
            default -> Optional.empty();
        };
    }

    /** This also decides which stored text an agent is shown, so it refuses no path. */
    @Override
    public Optional<Rule> refusingRead(Path file) {
        return Optional.empty();
    }

    /** No settings file is the cause, and every command is refused anyway. */
    @Override
    public Optional<String> sandbox() {
        return Optional.empty();
    }

    private Rule against(String action) {
        return new Rule("\"no " + action + " through kcp\"", "", client + "'s shell");
    }

    private BadInputException refusal(String action) {
        return new BadInputException("kcp " + action + " for " + client + "'s shell, since it works outside " + client
                + "'s sandbox and approvals; use " + client + "'s own tools, or the user can run this in a terminal");
    }
}
