package dev.kcp.runtime.base;

import dev.kcp.api.hook.Session;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The folder and the environment from which kcp was called.
 *
 * @param environment holds credentials: it is passed to tools and never written
 */
public record Invocation(Path folder, Map<String, String> environment) {
    /** The launcher moves variables that would disturb the JVM to names with this prefix. */
    private static final String KEPT = "KCP_KEPT_";

    /** Set by {@code kcp doctor}, whose calls must leave no trace in the figures or the event log. */
    public static final String PROBE = "KCP_PROBE";

    /** Set by the launcher of {@code kcp mcp}: the id of the client's process. */
    public static final String CLIENT = "KCP_CLIENT";

    /** This process as it was called, before the launcher changed folder and variables. */
    public static Invocation current() {
        var environment = new HashMap<>(System.getenv());
        environment.remove("LC_ALL");
        for (Map.Entry<String, String> variable : System.getenv().entrySet()) {
            if (variable.getKey().startsWith(KEPT)) {
                environment.remove(variable.getKey());
                environment.put(variable.getKey().substring(KEPT.length()), variable.getValue());
            }
        }
        return new Invocation(Path.of(environment.getOrDefault("PWD", "/")).toAbsolutePath(), Map.copyOf(environment));
    }

    /** A variable that is set and not empty. */
    public Optional<String> variable(String name) {
        String value = environment.getOrDefault(name, "");
        return value.isEmpty() ? Optional.empty() : Optional.of(value);
    }

    /** The user's home, from {@code HOME}, which Java's {@code user.home} ignores. */
    public Path userHome() {
        return folder.resolve(variable("HOME").orElse(System.getProperty("user.home")))
                .normalize();
    }

    public Home home() {
        return new Home(place("KCP_HOME", ".kcp"));
    }

    /** Claude Code's folder. */
    public Path claudeFolder() {
        return place("CLAUDE_CONFIG_DIR", ".claude");
    }

    /** The conversation that the environment names, which may be out of date; outside one, its id is empty. */
    public Session session() {
        return new Session(variable("CLAUDE_CODE_SESSION_ID").orElse(""), null, folder, null);
    }

    /** Whether standard error is a terminal, as the launcher saw it. */
    public boolean hasTerminal() {
        return variable("KCP_TERMINAL").isPresent();
    }

    public boolean isProbe() {
        return environment.containsKey(PROBE);
    }

    @Override
    public String toString() {
        return "Invocation[" + folder + "]";
    }

    private Path place(String name, String fallback) {
        Optional<String> value = variable(name);
        return value.isPresent()
                ? folder.resolve(value.get()).normalize()
                : userHome().resolve(fallback);
    }
}
