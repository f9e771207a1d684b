package dev.kcp.plugins.claudecode;

import dev.kcp.api.PluginContext;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.hook.Rewind;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.plugins.claudecode.hook.CallEnd;
import dev.kcp.plugins.claudecode.hook.HeldOutputs;
import dev.kcp.plugins.claudecode.hook.HookSettings;
import dev.kcp.plugins.claudecode.hook.OutputFiles;
import dev.kcp.plugins.claudecode.hook.Payload;
import dev.kcp.plugins.claudecode.hook.RivalHooks;
import dev.kcp.plugins.claudecode.hook.SettingsHooks;
import dev.kcp.plugins.claudecode.hook.TaskFolders;
import dev.kcp.plugins.claudecode.mod.Deferral;
import dev.kcp.plugins.claudecode.mod.EndedCalls;
import dev.kcp.plugins.claudecode.mod.FoldTracker;
import dev.kcp.plugins.claudecode.mod.ModReply;
import dev.kcp.plugins.claudecode.mod.ModResults;
import dev.kcp.plugins.claudecode.mod.Presence;
import dev.kcp.plugins.claudecode.mod.SessionMarks;
import dev.kcp.plugins.claudecode.mod.SessionMarks.Mark;
import dev.kcp.plugins.claudecode.mod.Verdicts;
import dev.kcp.plugins.claudecode.transcript.TranscriptParser;
import java.nio.file.InvalidPathException;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Reads the payloads of live sessions, and has each result answered once. Settings hooks fire whether or not the mod runs.
 * Where it does, the hook at a call's end only notes how the call ended, and the result is answered when the mod relays it.
 */
final class HookRouter {
    private final SessionMarks marks;
    private final AgentContext context;
    private final HeldOutputs held;
    private final Verdicts verdicts;
    private final EndedCalls ended = new EndedCalls();
    private final SettingsHooks settingsHooks;
    private final ModResults results;
    private final Presence presence;
    private final Deferral deferral;
    private final FoldTracker folds;

    HookRouter(
            AgentContext context,
            Supplier<Optional<PluginContext>> running,
            HeldOutputs held,
            Verdicts verdicts,
            InstantSource clock) {
        this.context = context;
        this.held = held;
        this.verdicts = verdicts;
        marks = new SessionMarks(context.home().resolve(SessionMarks.FOLDER), clock);
        var rivals = new RivalHooks(context, clock);
        settingsHooks = new SettingsHooks(context, rivals);
        results = new ModResults(context.config(), ended, held, rivals);
        deferral = new Deferral(new TranscriptParser(context.json()), running);
        presence = new Presence(context.config(), running, marks);
        folds = new FoldTracker(clock);
    }

    /** Empty if the payload is not in the client's shape. */
    Optional<Hook> read(HookInput input) throws InterruptedException {
        if (input.payload().get("hook_event_name").string().isEmpty()) {
            return Optional.empty();
        }
        Payload payload = input.channel() == HookInput.Channel.MCP || input.channel() == HookInput.Channel.LATE
                ? Payload.ofArguments(input.payload(), context.json())
                : new Payload(input.payload());
        try {
            Session session = payload.session(input.caller().folder());
            return Optional.of(
                    switch (input.channel()) {
                        case COMMAND, MCP ->
                            payload.event().startsWith("Mod")
                                    ? fromMod(payload, session, input.caller())
                                    : fromSettings(payload, session, input.caller());
                        case LATE -> late(payload, session, input.caller());
                        default -> withoutMod(payload, session, input.caller(), Optional.empty());
                    });
        } catch (InvalidPathException e) {
            throw new BadInputException("it has a bad path: " + e.getReason());
        }
    }

    private Hook fromMod(Payload payload, Session session, Caller caller) throws InterruptedException {
        marks.set(session, Mark.MOD, true);
        return switch (payload.event()) {
            case "ModResult" ->
                marks.has(session, Mark.OFF)
                        ? ModReply.fixed(payload, session, ModReply.OK)
                        : results.read(payload, session, caller);
            case "ModRewind" -> new Hook(payload.event(), session, new Rewind(session), null, 0, _ -> ModReply.OK);
            case "ModFolded" -> folds.taken(payload, session);
            case "ModDefer" -> deferral.choose(payload, session, marks.has(session, Mark.OFF));
            case "ModDeferred" -> deferral.confirm(payload, session);
            case "ModStatus" -> ModReply.fixed(payload, session, presence.status(session));
            case "ModCommand" -> command(payload, session);
            case "ModVerdicts" -> ModReply.fixed(payload, session, verdicts.poll(session, payload.json()));
            default -> silent(payload, session);
        };
    }

    /** While kcp was off, the model saw results that kcp did not, so what it believed of the context no longer holds. */
    private Hook command(Payload payload, Session session) {
        boolean wasOff = marks.has(session, Mark.OFF);
        JsonValue reply = presence.command(
                session,
                payload.json().get("args").text(),
                payload.json().get("can_fold").isTrue());
        return wasOff && !marks.has(session, Mark.OFF)
                ? new Hook(payload.event(), session, new Rewind(session), null, 0, _ -> reply)
                : ModReply.fixed(payload, session, reply);
    }

    /** The mod may have found no daemon for the result either, so the end of a call is not left to it. */
    private Hook late(Payload payload, Session session, Caller caller) {
        if (!payload.event().startsWith("PostToolUse")
                || marks.has(session, Mark.OFF)
                || !marks.has(session, Mark.MOD)) {
            return fromSettings(payload, session, caller);
        }
        if (ended.wasRelayed(payload.call().id())) {
            return silent(payload, session);
        }
        CallEnd end = payload.end(session);
        ended.put(new EndedCalls.Ended(end, payload.afterword(), true, false));
        held.end(session, end.call().id());
        // The payload's text is from before other hooks, which may have redacted it.
        return new Hook(
                payload.event(),
                end.session(),
                end.event(payload.isFailure(), ""),
                null,
                0,
                _ -> JsonValue.EMPTY_OBJECT);
    }

    private Hook fromSettings(Payload payload, Session session, Caller caller) {
        // Nothing was summarised, so no context begins. The stages have had a Folded.
        if (folds.endsFold(payload, session)) {
            return silent(payload, session);
        }
        boolean off = marks.has(session, Mark.OFF);
        switch (payload.event()) {
            case "PreToolUse" -> {
                if (off) {
                    return silent(payload, session);
                }
                if (payload.json().get("tool_name").text().equals("Bash")
                        && context.config().get(HookSettings.SHORTEN_FAILURES)) {
                    held.begin(session, payload.call().id(), TaskFolders.of(session, caller));
                }
            }
            case "PostToolUse", "PostToolUseFailure" -> {
                return off ? silent(payload, session) : afterCall(payload, session, caller);
            }
            case "UserPromptSubmit", "FoldCheck", "Fold" -> {
                if (off) {
                    return silent(payload, session);
                }
            }
            case "Stop", "SubagentStop" -> {
                held.endAll(session);
                // The mod has been unloaded, or has lost its child. If it is back, it says so at the next prompt.
                if (ended.drop(session)) {
                    marks.set(session, Mark.MOD, false);
                }
            }
            case "SessionStart", "SessionEnd" -> {
                // A session may be resumed in a client whose mods are off.
                if (!payload.json().get("source").text().equals("compact")) {
                    held.endAll(session);
                    marks.set(session, Mark.MOD, false);
                    marks.set(session, Mark.OFF, false);
                } else if (off) {
                    return new Hook(
                            payload.event(),
                            session,
                            new SessionStart(session, "compact"),
                            null,
                            0,
                            _ -> JsonValue.EMPTY_OBJECT);
                }
            }
            default -> {
                // The other events change nothing here.
            }
        }
        return withoutMod(payload, session, caller, Optional.empty());
    }

    private Hook afterCall(Payload payload, Session session, Caller caller) {
        boolean relayed = marks.has(session, Mark.MOD);
        CallEnd end = payload.end(session);
        if (relayed) {
            ended.put(new EndedCalls.Ended(end, payload.afterword(), false, false));
            return silent(payload, session);
        }
        Optional<HeldOutputs.Whole> whole = payload.isFailure()
                ? held.take(session, end.call().id(), payload.failure().text())
                : Optional.empty();
        held.end(session, end.call().id());
        Hook hook = withoutMod(payload, session, caller, whole);
        Hook.Output output = hook.output();
        ended.put(new EndedCalls.Ended(
                end,
                payload.afterword(),
                true,
                output != null && output.obstacle().isEmpty()));
        return hook;
    }

    private Hook withoutMod(Payload payload, Session session, Caller caller, Optional<HeldOutputs.Whole> whole) {
        return switch (payload.event()) {
            case "FoldCheck" -> folds.check(payload, session);
            case "Fold" -> folds.fold(payload, session);
            case "PostToolUse" -> settingsHooks.afterSuccess(payload, session, caller);
            case "PostToolUseFailure" -> settingsHooks.afterFailure(payload, session, whole);
            default -> payload.toHook(session, new OutputFiles(ClientFolders.projects(caller)));
        };
    }

    private static Hook silent(Payload payload, Session session) {
        return ModReply.fixed(payload, session, JsonValue.EMPTY_OBJECT);
    }
}
