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
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Chooses the built-in tools whose schemas a new conversation leaves to ToolSearch. The client and the mod then hold to
 * the choice, so it is not stored.
 *
 * @param running empty while the plugin has not started
 */
public record Deferral(Supplier<Optional<PluginContext>> running) {
    private static final int MIN_SESSIONS = 20;
    private static final int MAX_SESSIONS = 50;

    /** The tools of everyday work, and those by which the client expects the model to speak or to end its turn. */
    private static final Set<String> CORE = Set.of("""
            Bash PowerShell REPL Read Edit MultiEdit Write Grep Glob Agent Task Skill ToolSearch \
            TodoWrite TaskCreate TaskGet TaskList TaskUpdate AskUserQuestion EnterPlanMode ExitPlanMode \
            StructuredOutput SendUserMessage NoReplyNeeded EndConversation WrapUp Yield WaitForMcpServers""".split(" ", -1));

    /** The tools to defer, and a note that names them, since the client does so only from its second request on. */
    public JsonValue choose(JsonValue request) {
        List<String> offered = names(request.get("tools"));
        List<String> alreadyDeferred = names(request.get("deferred"));
        // The client may offer ToolSearch and yet send every schema, as it does for a model that cannot load one later.
        boolean searches = offered.contains("ToolSearch") && !alreadyDeferred.isEmpty();
        List<Set<String>> history = searches ? history() : List.of();
        List<String> unused = offered.stream()
                .filter(tool -> history.size() >= MIN_SESSIONS
                        && !CORE.contains(tool)
                        && !alreadyDeferred.contains(tool)
                        && history.stream().noneMatch(called -> called.contains(tool)))
                .toList();
        JsonValue reply = ModReply.OK.with("defer", unused);
        return unused.isEmpty()
                ? reply
                : reply.with("context", "Also deferred, and available via ToolSearch: " + String.join(", ", unused));
    }

    /** The mod's word that the client has left these tools out. */
    public static Hook confirmed(Payload payload, Session session) {
        JsonValue sizes = payload.json().get("chars");
        var chars = new HashMap<String, Integer>();
        for (String tool : sizes.fields().keySet()) {
            chars.put(tool, Math.clamp(sizes.get(tool).number(), 0, Integer.MAX_VALUE));
        }
        return new Hook(payload.event(), session, new ToolsDeferred(session, chars), null, 0, _ -> ModReply.OK);
    }

    private List<Set<String>> history() {
        return running.get().filter(context -> context.config().get(HookSettings.DEFER_TOOLS)).stream()
                .flatMap(context -> context.services(SessionCatalog.class).stream())
                .findFirst()
                .map(catalog -> catalog.toolsCalled(ClaudeReader.NAME, MAX_SESSIONS))
                .orElse(List.of());
    }

    private static List<String> names(JsonValue list) {
        return list.items().stream().map(JsonValue::text).toList();
    }
}
