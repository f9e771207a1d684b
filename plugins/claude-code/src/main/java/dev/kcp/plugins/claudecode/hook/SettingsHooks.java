package dev.kcp.plugins.claudecode.hook;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.Session;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.plugins.claudecode.client.ClientVersion;
import java.util.Optional;

/** Answers the end of a call where the mod is off, and a settings hook is all that there is. */
public record SettingsHooks(AgentContext context, RivalHooks rivals) {
    /** A success is cut only if the model would get the cut. What another hook may take out is neither shown nor stored. */
    public Hook afterSuccess(Payload payload, Session session, Caller caller) {
        Hook hook = payload.toHook(session, new OutputFiles(ClientFolders.projects(caller)));
        Hook.Output output = requireNonNull(hook.output());
        Optional<RivalHooks.Rival> rival = rivals.of(output.call().tool(), caller);
        if (rival.isPresent()) {
            return uncut(payload, hook, "", "a hook in " + rival.get().source() + " may replace it too");
        }
        return ClientVersion.of(caller)
                .filter(version -> output.obstacle().isEmpty() && version.isBefore(ClientVersion.REPLACEMENTS))
                .map(version ->
                        uncut(payload, hook, output.text(), "Claude Code " + version + " ignores a replacement"))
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

    /** The hook with this text for its output, which no stage may change. */
    private static Hook uncut(Payload payload, Hook hook, String text, String reason) {
        Hook.Output output = requireNonNull(hook.output());
        return new Hook(
                hook.name(),
                hook.session(),
                payload.end(hook.session()).event(false, text),
                new Hook.Output(
                        output.call(),
                        text,
                        0,
                        output.baseline(),
                        null,
                        "no stage is offered the output, since " + reason),
                hook.maxContext(),
                hook.replier());
    }
}
