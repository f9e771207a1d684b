package dev.kcp.plugins.claudecode.hook;

import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.permission.ClientSettings;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds other hooks that may replace a tool's output. Settings hooks run at once on the original, and the last to answer
 * wins, so a cut could put back what such a hook has redacted.
 */
public final class RivalHooks {
    /**
     * A PostToolUse hook of the user's, or of another plugin's.
     *
     * @param matcher the tools that it is for; empty for all
     * @param source the file or the flag that has it
     * @param isKnown false if kcp cannot read the source, and so assumes that it has such a hook
     */
    public record Rival(String matcher, String source, boolean isKnown) {
        boolean isFor(String tool) {
            if (matcher.isEmpty() || matcher.equals("*")) {
                return true;
            }
            if (matcher.matches("[\\w|, -]+")) {
                return Stream.of(matcher.split("[|,]", -1)).map(String::strip).anyMatch(tool::equalsIgnoreCase);
            }
            try {
                return Pattern.compile(matcher).matcher(tool).find();
            } catch (PatternSyntaxException _) {
                // JavaScript takes some patterns that Java does not.
                return true;
            }
        }
    }

    /** Hooks that a model answers can only allow or block. */
    private static final Set<String> HARMLESS_TYPES = Set.of("prompt", "agent");

    private static final long KEPT_MILLIS = 1_000;

    private record Found(Caller caller, long millis, List<Rival> rivals) {}

    private final AgentContext context;
    private final InstantSource clock;
    private volatile @Nullable Found latest;

    public RivalHooks(AgentContext context, InstantSource clock) {
        this.context = context;
        this.clock = clock;
    }

    /** One that may replace this tool's output. Reading the settings takes longer than a hook, so they are read once a second. */
    public Optional<Rival> of(String tool, Caller caller) {
        Found found = latest;
        if (found == null
                || !found.caller().folder().equals(caller.folder())
                || !found.caller().environment().equals(caller.environment())
                || Math.abs(clock.millis() - found.millis()) > KEPT_MILLIS) {
            found = new Found(
                    caller, clock.millis(), all(new ClientSettings(caller, context.projects(), context.json())));
            latest = found;
        }
        return found.rivals().stream().filter(rival -> rival.isFor(tool)).findFirst();
    }

    /** Those in the settings and in the plugins that the client loads. */
    public static List<Rival> all(ClientSettings client) {
        var files = new HookFiles(client.caller(), client.projects(), client.parser());
        return files.read().stream().flatMap(RivalHooks::in).toList();
    }

    /** Whether these are the hooks of kcp's plugin, wherever the client has copied it. */
    static boolean isOwn(HookFiles.Found file) {
        return file.hooks().get("PostToolUse").items().stream()
                .flatMap(group -> group.get("hooks").items().stream())
                .anyMatch(handler -> handler.get("tool").text().equals("kcp_hook"));
    }

    private static Stream<Rival> in(HookFiles.Found file) {
        if (!file.isReadable()) {
            return Stream.of(new Rival("", file.name(), false));
        }
        return file.hooks().get("PostToolUse").items().stream()
                .filter(group -> group.get("hooks").items().stream().anyMatch(RivalHooks::mayReplace))
                .map(group -> new Rival(group.get("matcher").text().strip(), file.name(), true));
    }

    private static boolean mayReplace(JsonValue handler) {
        boolean own = handler.get("tool").text().equals("kcp_hook")
                || handler.get("command").text().matches("(\\S*/)?kcp['\"]? hook( \\w+)?")
                || (handler.get("command").text().matches("(.*/)?kcp")
                        && handler.get("args").items().stream()
                                .anyMatch(word -> word.text().equals("hook")));
        return !own
                && !handler.get("async").isTrue()
                && !HARMLESS_TYPES.contains(handler.get("type").text());
    }
}
