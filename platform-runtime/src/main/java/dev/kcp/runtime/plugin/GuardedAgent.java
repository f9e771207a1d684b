package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.agent.Agent;
import dev.kcp.api.agent.Checkup;
import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.agent.McpDialect;
import dev.kcp.api.agent.Recordings;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.install.Finding;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.runtime.plugin.tool.ToolException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;

/**
 * A plugin's agent, behind its {@link Guard}. A failure counts as a fault of the plugin, unless it is a refusal of bad
 * input. Each method has its own circuit breaker, so that one which hangs does not take the permission rules with it.
 *
 * <p>To guard another method, pass it to {@link #call} if its failure must fail the caller, and otherwise to {@link #orEmpty}.
 */
public final class GuardedAgent implements Agent {
    private static final Duration HOOK_LIMIT = Duration.ofSeconds(2);
    private static final Duration LONG_LIMIT = Duration.ofMinutes(2);

    private final Agent agent;
    private final Guard guard;
    private final String name;
    private final boolean needsName;
    private final String worktreeFolder;
    private final Optional<McpDialect> mcp;

    GuardedAgent(Agent agent, Guard guard) {
        this.agent = agent;
        this.guard = guard;
        name = requireNonNull(agent.name());
        needsName = agent.needsName();
        worktreeFolder = requireNonNull(agent.worktreeFolder());
        mcp = requireNonNull(agent.mcp());
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean needsName() {
        return needsName;
    }

    @Override
    public String worktreeFolder() {
        return worktreeFolder;
    }

    @Override
    public Optional<McpDialect> mcp() {
        return mcp;
    }

    /** An agent that fails is passed over, so that the next may know the payload. */
    @Override
    public Optional<Hook> read(HookInput input) {
        return orEmpty("read", HOOK_LIMIT, () -> agent.read(input))
                .map(hook -> new Hook(
                        hook.name(),
                        hook.session(),
                        hook.event(),
                        hook.output(),
                        hook.maxContext(),
                        guarded(hook.replier())));
    }

    /** If the agent fails, the process counts as its own with an unknown session, so that the rules still bind. */
    @Override
    public Optional<String> sessionIn(Map<String, String> environment) {
        try {
            return call("sessionIn", HOOK_LIMIT, () -> agent.sessionIn(environment));
        } catch (ToolException _) {
            return Optional.of("");
        }
    }

    @Override
    public OptionalInt baseline(ToolCall call, boolean failed, long chars) {
        return orEmpty("baseline", HOOK_LIMIT, () -> Optional.of(agent.baseline(call, failed, chars)))
                .orElse(OptionalInt.empty());
    }

    @Override
    public Optional<Permissions> permissions(Caller caller) {
        return call("permissions", Guard.TIME_LIMIT, () -> agent.permissions(caller));
    }

    /** A replay takes as long as the transcripts are, so it runs on the caller's thread, as a tool does. */
    @Override
    public Optional<Recordings> recordings() {
        return orEmpty("recordings", HOOK_LIMIT, agent::recordings);
    }

    /** Plays a session and its subagents, and returns their size in tokens; empty if it is not this agent's, or cannot be read. */
    public Optional<Long> playSession(Path transcript, Recordings.Player player) {
        return orEmpty("playSession", LONG_LIMIT, () -> {
            Recordings recordings = agent.recordings().orElse(null);
            if (recordings == null) {
                return Optional.empty();
            }
            try {
                long size = recordings.play(transcript, player);
                for (Path subagent : recordings.subagents(transcript)) {
                    size += recordings.play(subagent, player);
                }
                return size > 0 ? Optional.of(size) : Optional.empty();
            } catch (IOException _) {
                return Optional.empty();
            }
        });
    }

    @Override
    public List<Finding> examine(Checkup checkup) {
        try {
            return call("examine", LONG_LIMIT, () -> List.copyOf(agent.examine(checkup)));
        } catch (ToolException | BadInputException e) {
            return List.of(Finding.fault(
                    "hooks", String.valueOf(e.getMessage()), "Mend the faults above, and run doctor again."));
        }
    }

    private Hook.Replier guarded(Hook.Replier replier) {
        return new Hook.Replier() {
            @Override
            public JsonValue reply(Hook.Answer answer) {
                return call("reply", HOOK_LIMIT, () -> replier.reply(answer));
            }

            @Override
            public int contextTakenBy(String replacement) {
                return call("contextTakenBy", HOOK_LIMIT, () -> replier.contextTakenBy(replacement));
            }

            @Override
            public boolean reportsFold() {
                return call("reportsFold", HOOK_LIMIT, replier::reportsFold);
            }
        };
    }

    private <T> Optional<T> orEmpty(String method, Duration limit, Callable<Optional<T>> code) {
        try {
            return call(method, limit, code);
        } catch (ToolException _) {
            return Optional.empty();
        }
    }

    private <T> T call(String method, Duration limit, Callable<T> code) {
        try {
            return guard.call(name + "." + method, limit, () -> requireNonNull(code.call(), "it returned null"));
        } catch (Guard.Failure e) {
            if (e.getCause() instanceof BadInputException refusal) {
                throw refusal;
            }
            guard.fault("agent " + name, e);
            throw new ToolException("the agent " + name + " " + e.what(), e);
        }
    }
}
