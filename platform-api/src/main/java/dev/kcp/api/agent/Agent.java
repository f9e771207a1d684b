package dev.kcp.api.agent;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.install.Finding;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A coding agent, such as Claude Code: all that kcp knows of its client. An agent only translates. kcp stores, cuts, masks,
 * counts and keeps the deadlines.
 *
 * <p>Its methods are called from any thread, perhaps at once. One that throws or is late counts as a fault of the plugin,
 * and the output passes through. To register kcp with the client, declare an {@link dev.kcp.api.install.Installer} too.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
public interface Agent {
    /**
     * The agent's name, of lower-case letters, digits and {@code -}. {@code kcp hook --agent NAME} asks this agent
     * alone.
     */
    String name();

    /**
     * Reads a payload. Unless the sender names an agent, each is asked until one knows it.
     *
     * @return empty if the payload is not this agent's
     */
    Optional<Hook> read(HookInput input) throws Exception;

    /** Whether it is asked only by {@code kcp hook --agent NAME}, as an agent must be whose payloads look like another's. */
    default boolean needsName() {
        return false;
    }

    /**
     * Tells by a process's variables whether it runs in this agent's shell, so that what it prints goes to a model.
     *
     * @return empty if it does not; otherwise the session's id, or an empty string if that is not known
     */
    default Optional<String> sessionIn(Map<String, String> environment) {
        return Optional.empty();
    }

    /** The folder below a project in which the client makes its worktrees, such as {@code .agent/worktrees}; empty for none. */
    default String worktreeFolder() {
        return "";
    }

    /** How many characters the client shows by itself of an output of this size; empty if that is not known. */
    default OptionalInt baseline(ToolCall call, boolean failed, long chars) {
        return OptionalInt.empty();
    }

    /**
     * The rules that the user has given the client, as they are now for this caller. They bind kcp's tools also while the
     * plugin is disabled. If this fails, so does the tool that asked.
     *
     * @throws dev.kcp.api.tool.BadInputException if they cannot be understood
     */
    default Optional<Permissions> permissions(Caller caller) {
        return Optional.empty();
    }

    /** How the client treats kcp's MCP server. */
    default Optional<McpDialect> mcp() {
        return Optional.empty();
    }

    /** The client's transcripts. */
    default Optional<Recordings> recordings() {
        return Optional.empty();
    }

    /** Checks, for {@code kcp doctor}, that the client's hooks reach kcp. It has two minutes. */
    default List<Finding> examine(Checkup checkup) throws IOException {
        return List.of();
    }
}
