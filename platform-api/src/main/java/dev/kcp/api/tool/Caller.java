package dev.kcp.api.tool;

import dev.kcp.api.hook.Session;
import dev.kcp.api.job.Job;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Who calls a tool. The daemon's own folder and environment mean nothing, so use these. Never store them.
 *
 * @param session the calling conversation; its id is empty if the call is not from one
 * @param environment the calling client's variables, credentials included
 * @param progress draws a bar if the caller is a person at a terminal; call it on the handler's thread
 * @param input the command's standard input; empty over MCP and HTTP. Read it on the handler's thread
 * @param isAgent whether the reply goes to a model: the call came over MCP, or from an agent's shell. Since 1.1
 * @apiNote Stable.
 * @since 1.0
 */
public record Caller(
        Session session, Map<String, String> environment, Job.Progress progress, InputStream input, boolean isAgent) {
    /** A caller who counts as an agent if its session has an id. */
    public Caller(Session session, Map<String, String> environment, Job.Progress progress, InputStream input) {
        this(session, environment, progress, input, !session.id().isEmpty());
    }

    /** A caller who is shown no progress, and sends no input. */
    public Caller(Session session, Map<String, String> environment) {
        this(session, environment, (_, _) -> {}, InputStream.nullInputStream());
    }

    /** The caller's working directory. */
    public Path folder() {
        return session.folder();
    }

    /**
     * A variable that is set and not empty.
     *
     * @since 1.1
     */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    /**
     * The user's home, from {@code HOME}, which Java's {@code user.home} ignores.
     *
     * @since 1.1
     */
    public Path userHome() {
        return folder().resolve(variable("HOME").orElse(System.getProperty("user.home")))
                .normalize();
    }

    /** Leaves out the environment, so that logging a caller leaks nothing. */
    @Override
    public String toString() {
        return "Caller[" + session + "]";
    }
}
