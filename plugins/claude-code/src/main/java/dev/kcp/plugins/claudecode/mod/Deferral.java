package dev.kcp.plugins.claudecode.mod;

import dev.kcp.api.PluginContext;
import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolsDeferred;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.plugins.claudecode.hook.HookSettings;
import dev.kcp.plugins.claudecode.hook.Payload;
import dev.kcp.plugins.claudecode.transcript.ClaudeReader;
import dev.kcp.plugins.claudecode.transcript.TranscriptParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Chooses the built-in tools whose schemas a new conversation leaves to ToolSearch. A change would lose the prompt cache, so
 * a conversation that has begun keeps those that its transcript lists, or that kcp's note in it names.
 *
 * @param running empty while the plugin has not started
 */
public record Deferral(TranscriptParser transcripts, Supplier<Optional<PluginContext>> running) {
    private static final int MIN_SESSIONS = 20;
    private static final int MAX_SESSIONS = 50;
    private static final String NOTE = "Available via ToolSearch: ";
    private static final Pattern NOTED = Pattern.compile(NOTE + "([\\w, ]+)");

    /** The client lists the tools by its second request, and a prompt before that may hold images. */
    private static final long HEAD_BYTES = 8 << 20;

    /** The tools of everyday work, and those by which the client expects the model to speak or to end its turn. */
    private static final Set<String> CORE = Set.of("""
            Bash PowerShell REPL Read Edit MultiEdit Write Grep Glob Agent Task Skill ToolSearch \
            TodoWrite TaskCreate TaskGet TaskList TaskUpdate AskUserQuestion EnterPlanMode ExitPlanMode \
            StructuredOutput SendUserMessage NoReplyNeeded EndConversation WrapUp Yield WaitForMcpServers""".split(" ", -1));

    /**
     * The tools to defer. A new conversation also gets a note that names them, since the client does so only from its
     * second request on.
     *
     * @param isOff whether the user has switched kcp off in this session
     */
    public Hook choose(Payload payload, Session session, boolean isOff) {
        JsonValue request = payload.json();
        List<String> offered =
                request.get("tools").items().stream().map(JsonValue::text).toList();
        if (!request.get("is_new").isTrue()) {
            Set<String> listed = listedIn(session);
            List<String> noted = offered.contains("ToolSearch") ? notedIn(session) : List.of();
            List<String> kept = offered.stream()
                    .filter(tool -> listed.contains(tool) || (noted.contains(tool) && !CORE.contains(tool)))
                    .toList();
            return ModReply.fixed(payload, session, ModReply.OK.with("defer", kept));
        }
        List<Set<String>> history = !isOff && offered.contains("ToolSearch") ? history() : List.of();
        List<String> unused = offered.stream()
                .filter(tool -> history.size() >= MIN_SESSIONS
                        && !CORE.contains(tool)
                        && history.stream().noneMatch(called -> called.contains(tool)))
                .toList();
        JsonValue reply = ModReply.OK.with("defer", unused);
        String note = NOTE + String.join(", ", unused);
        return unused.isEmpty()
                ? ModReply.fixed(payload, session, reply)
                : new Hook(
                        payload.event(),
                        session,
                        new ToolsDeferred(session, Map.of(), note),
                        null,
                        0,
                        _ -> reply.with("context", note));
    }

    /** Of the tools that the mod has deferred, reports those that the client has then listed as such to the model. */
    public Hook confirm(Payload payload, Session session) {
        JsonValue sizes = payload.json().get("chars");
        var chars = new HashMap<String, Integer>();
        for (String tool : listedIn(session)) {
            if (sizes.has(tool)) {
                chars.put(tool, Math.clamp(sizes.get(tool).number(), 0, Integer.MAX_VALUE));
            }
        }
        JsonValue reply = ModReply.OK.with("confirmed", !chars.isEmpty());
        return new Hook(
                payload.event(),
                session,
                chars.isEmpty() ? null : new ToolsDeferred(session, chars),
                null,
                0,
                _ -> reply);
    }

    private Set<String> listedIn(Session session) {
        Path file = session.transcript();
        try {
            return file != null && Files.isRegularFile(file) ? transcripts.deferredTools(file, HEAD_BYTES) : Set.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The client lists nothing in a conversation that has had only one request. */
    private List<String> notedIn(Session session) {
        Path file = session.transcript();
        try {
            return file != null && Files.isRegularFile(file)
                    ? transcripts
                            .findBeforeFirstReply(file, HEAD_BYTES, NOTED)
                            .map(names -> List.of(names.split(", ", -1)))
                            .orElse(List.of())
                    : List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<Set<String>> history() {
        return running.get().filter(context -> context.config().get(HookSettings.DEFER_TOOLS)).stream()
                .flatMap(context -> context.services(SessionCatalog.class).stream())
                .findFirst()
                .map(catalog -> catalog.toolsCalled(ClaudeReader.NAME, MAX_SESSIONS))
                .orElse(List.of());
    }
}
