package dev.kcp.plugins.claudecode.mod;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.config.Config;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.plugins.claudecode.hook.CallEnd;
import dev.kcp.plugins.claudecode.hook.Failure;
import dev.kcp.plugins.claudecode.hook.HeldOutputs;
import dev.kcp.plugins.claudecode.hook.HookSettings;
import dev.kcp.plugins.claudecode.hook.OutputFiles;
import dev.kcp.plugins.claudecode.hook.Payload;
import dev.kcp.plugins.claudecode.hook.RivalHooks;
import java.util.Optional;

/** Answers a result that the mod relays. It comes after all settings hooks, as the model would read it. */
public record ModResults(Config config, EndedCalls ended, HeldOutputs held, RivalHooks rivals) {
    public Hook read(Payload payload, Session named, Caller caller) {
        JsonValue json = payload.json();
        String text = json.get("text").text();
        Optional<EndedCalls.Ended> known = ended.take(payload.call().id());
        ToolCall call = known.map(one -> one.end().call()).orElse(payload.call());
        Failure failure = json.get("is_error").isTrue() ? Failure.of(call, text) : null;
        CallEnd end = known.map(EndedCalls.Ended::end).orElseGet(() -> CallEnd.of(named, call, failure));
        ResultText result = failure != null
                ? ResultText.ofFailure(call, failure, held.take(named, call.id(), failure.text()))
                : ResultText.ofSuccess(
                        call, text, known.map(EndedCalls.Ended::afterword).orElse(""), () -> savedFiles(call, caller));
        held.end(named, call.id());
        // A call that was denied has no hook at its end, and its result is the client's or the user's words.
        boolean isDenial = known.isEmpty() && failure != null && failure.exitCode() == null;
        if (isDenial || known.filter(EndedCalls.Ended::offered).isPresent()) {
            return ModReply.fixed(payload, named, ModReply.OK);
        }
        Hook.Output output = obstacle(end, failure != null)
                .map(reason -> new Hook.Output(
                        call,
                        result.output().text(),
                        result.output().exitCode(),
                        result.output().baseline(),
                        null,
                        reason))
                .orElse(result.output());
        boolean answered = known.filter(EndedCalls.Ended::answered).isPresent();
        return new Hook(
                payload.event(),
                end.session(),
                answered ? null : end.event(failure != null, output.text()),
                output,
                Payload.MAX_CONTEXT_CHARS,
                new ModReply(result.frame()));
    }

    /** Empty beside a hook that may redact: it was given only the start of the output, so the rest of the file is unchecked. */
    private Optional<OutputFiles> savedFiles(ToolCall call, Caller caller) {
        return rivals.of(call.tool(), caller).isPresent()
                ? Optional.empty()
                : Optional.of(new OutputFiles(ClientFolders.projects(caller)));
    }

    private Optional<String> obstacle(CallEnd end, boolean failed) {
        if (end.status() == ToolResult.Status.BACKGROUND) {
            return Optional.of("no stage is offered the output, since the call runs on in the background");
        }
        return failed && end.call().kind() == ToolCall.Kind.SHELL && !config.get(HookSettings.SHORTEN_FAILURES)
                ? Optional.of("no stage is offered the output, since hooks.shorten_failures is off")
                : Optional.empty();
    }
}
