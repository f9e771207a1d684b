package dev.kcp.plugins.claudecode.hook;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.plugins.claudecode.client.ClientVersion;
import java.util.Optional;

/** Answers the end of a call where the mod is off, and a settings hook is all that there is. */
public record SettingsHooks(AgentContext context, RivalHooks rivals) {
    /** A success is cut only if the model would get the cut, and nothing that another hook has taken out. */
    public Hook afterSuccess(Payload payload, Session session, Caller caller) {
        Hook hook = payload.toHook(session, new OutputFiles(ClientFolders.projects(caller)));
        Hook.Output output = requireNonNull(hook.output());
        Optional<String> obstacle = output.obstacle().isEmpty() ? obstacle(output.call(), caller) : Optional.empty();
        return obstacle.map(reason -> new Hook(
                        hook.name(),
                        session,
                        hook.event(),
                        new Hook.Output(output.call(), output.text(), 0, output.baseline(), null, reason),
                        hook.maxContext(),
                        hook.replier()))
                .orElse(hook);
    }

    /** A failure cannot be replaced, but what the client has lost of it can be added. */
    public Hook afterFailure(Payload payload, Session session, Optional<HeldOutputs.Whole> whole) {
        return payload.afterFailure(
                session,
                whole.filter(_ -> context.config().get(HookSettings.SHORTEN_FAILURES))
                        .map(HeldOutputs.Whole::source)
                        .orElse(null));
    }

    private Optional<String> obstacle(ToolCall call, Caller caller) {
        return ClientVersion.of(caller)
                .filter(version -> version.isBefore(ClientVersion.REPLACEMENTS))
                .map(version ->
                        "no stage is offered the output, since Claude Code " + version + " ignores a replacement")
                .or(() -> rivals.of(call.tool(), caller)
                        .map(rival -> "no stage is offered the output, since a hook in " + rival.source()
                                + " may replace it too"));
    }
}
