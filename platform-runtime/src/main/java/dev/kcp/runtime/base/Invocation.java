package dev.kcp.runtime.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.hook.Session;
import dev.kcp.api.tool.Caller;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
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

    /** Set by {@code kcp mcp}: the version that its client gave on connecting. */
    public static final String CLIENT_VERSION = "KCP_CLIENT_VERSION";

    /** Set where an agent registers {@code kcp mcp}, if the agent's hooks wait until that server is connected. */
    public static final String CARRIES_HOOKS = "KCP_CARRIES_HOOKS";

    /** Set by the launcher of {@code kcp mcp} and {@code kcp hook --persistent}: the id of the client's process. */
    public static final String CLIENT = "KCP_CLIENT";

    /** Set by {@code kcp mcp}: the name that its client gave on connecting. */
    public static final String CLIENT_NAME = "KCP_CLIENT_NAME";

    /** Set by {@code --agent} of {@code kcp hook} and {@code kcp mcp}: the name of the agent that is calling. */
    public static final String AGENT = "KCP_AGENT";

    /** Set for a daemon whose standard input has the variables of the client that started it, as {@link #encode} writes them. */
    public static final String STARTER = "KCP_STARTER";

    /** With the two homes, the only variables that a daemon's process inherits. The client's credentials are not among them. */
    public static final List<String> INHERITED = List.of("PATH", "TMPDIR", "TZ", "USER", "LOGNAME");

    /** The folder, and then each variable's name and value. */
    public static Invocation of(List<String> words) {
        var environment = new HashMap<String, String>();
        for (int at = 1; at + 1 < words.size(); at += 2) {
            environment.put(words.get(at), words.get(at + 1));
        }
        return new Invocation(Path.of(words.getFirst()), Map.copyOf(environment));
    }

    /** Reads what {@link #encode} wrote. */
    public static Invocation decode(byte[] bytes) {
        return of(List.of(new String(bytes, UTF_8).split("\0", -1)));
    }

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

    /** What {@link #of} takes. */
    public List<String> words() {
        var words = new ArrayList<>(List.of(folder.toString()));
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            words.add(variable.getKey());
            words.add(variable.getValue());
        }
        return words;
    }

    /** The words with a NUL between them, which no path or variable can hold. */
    public byte[] encode() {
        return String.join("\0", words()).getBytes(UTF_8);
    }

    /** A copy with one more variable. */
    public Invocation with(String name, String value) {
        var more = new HashMap<>(environment);
        more.put(name, value);
        return new Invocation(folder, Map.copyOf(more));
    }

    /** The process as a caller outside any session. */
    public Caller asCaller() {
        return new Caller(new Session("", null, folder, null), environment);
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
        Optional<String> value = variable("KCP_HOME");
        return new Home(
                value.isPresent()
                        ? folder.resolve(value.get()).normalize()
                        : userHome().resolve(".kcp"));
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
}
