package dev.kcp.runtime.pipeline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FaultLog;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.JsonLimits;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.base.config.ConfigText;
import dev.kcp.runtime.pipeline.savings.Meter;
import dev.kcp.runtime.plugin.GuardedAgent;
import dev.kcp.runtime.plugin.PluginHost;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.store.project.Checkouts;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Answers hooks. Whatever goes wrong, the answer is "nothing", and the fault is kept for doctor. */
public record Hooks(
        ConfigFile config, PluginHost host, Pipelines pipelines, OutputCutter cutter, Meter meter, FaultLog faults) {
    /** The reply that changes nothing. */
    public static final String NOTHING = "{}";

    /** Time kept back from the stages, for storing the original and sending the reply. */
    static final Duration REPLY_TIME = Duration.ofMillis(100);

    /**
     * The reply to a payload, as JSON.
     *
     * @param forStart how long the sender waits for a daemon that is still loading its plugins
     */
    public String answer(
            byte[] json, HookInput.Channel channel, Invocation caller, Deadline forStart, Deadline deadline) {
        return host.duringHook(() -> answer(json, channel, caller, forStart, deadline, UnaryOperator.identity()));
    }

    /** Raises the event of a hook that has missed the daemon's start. Nothing of the answer reaches the model. */
    public void catchUp(byte[] json, HookInput.Channel channel, Invocation caller, Deadline deadline) {
        var _ = answer(json, channel, caller, deadline, deadline, HookEvents::unanswerable);
    }

    private String answer(
            byte[] json,
            HookInput.Channel channel,
            Invocation caller,
            Deadline forStart,
            Deadline deadline,
            UnaryOperator<Hook> adjust) {
        try {
            var payload = new JsonValue(Mappers.SHARED.readValue(json, Object.class));
            if (!payload.isObject()) {
                throw new BadInputException("a payload must be a JSON object");
            }
            ConfigText settings = config.refresh();
            Deadline forPlugins = host.hasStarted() ? deadline : forStart;
            Plugins plugins = host.refreshForHook(forPlugins);
            List<GuardedAgent> agents = cutter.agents().running();
            if (agents.isEmpty()) {
                // Without an agent nothing can be answered, so a slow start is worth all the time that there is.
                plugins = host.refresh(forPlugins.orEarlier(deadline.minus(REPLY_TIME)));
                agents = settings.syntaxError() == null
                        ? cutter.agents().running()
                        : cutter.agents().all();
            }
            Pipeline pipeline = pipelines.of(plugins, settings);
            return read(agents, payload, channel, caller)
                    .map(adjust)
                    .map(hook -> answer(
                            hook, caller.isProbe() ? pipeline.forProbe() : pipeline, !caller.isProbe(), deadline))
                    .orElse(NOTHING);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            // A parser's message quotes the payload, which does not belong in a log.
            faults.add("a hook's payload was passed through: "
                    + (e instanceof StreamConstraintsException
                            ? "it is " + JsonLimits.WORDS
                            : e instanceof JsonProcessingException ? "it is not JSON" : Text.cause(e)));
            return NOTHING;
        }
    }

    /** The payload as the first agent that knows it reads it. */
    static Optional<Hook> read(
            List<GuardedAgent> agents, JsonValue payload, HookInput.Channel channel, Invocation caller) {
        var input = new HookInput(payload, channel, caller.asCaller());
        Optional<String> named = caller.variable(Invocation.AGENT);
        List<GuardedAgent> asked = named.isEmpty()
                ? agents.stream().filter(agent -> !agent.needsName()).toList()
                : agents.stream()
                        .filter(agent -> agent.name().equalsIgnoreCase(named.get()))
                        .toList();
        if (asked.isEmpty() && named.isPresent()) {
            throw new BadInputException("no running plugin has the agent " + named.get() + "; see 'kcp plugins list'");
        }
        for (GuardedAgent agent : asked) {
            Optional<Hook> hook = agent.read(input);
            if (hook.isPresent()) {
                checkPaths(hook.get().session());
                return channel == HookInput.Channel.UNTRUSTED ? hook.map(HookEvents::withoutFiles) : hook;
            }
        }
        return Optional.empty();
    }

    private String answer(Hook hook, Pipeline pipeline, boolean counted, Deadline deadline) {
        var log = new StageLog();
        var call = new HookCall(hook, pipeline, cutter, deadline.minus(REPLY_TIME), log);
        boolean admitted = HookCall.isAdmitted(hook, cutter.policy());
        Hook.Answer answer = admitted ? call.run() : new Hook.Answer(null, "", "");
        ConfigText.Mistake mistake = config.current().syntaxError();
        if (mistake != null && hook.event() instanceof SessionStart) {
            answer = new Hook.Answer(
                    null, answer.context(), "kcp is passing everything through: " + config.describe(mistake));
        }
        pipeline.count(log.work());
        JsonValue reply = hook.replier().reply(answer);
        String json = reply.equals(JsonValue.EMPTY_OBJECT) ? NOTHING : Mappers.write(requireNonNull(reply.raw()));
        // Past the deadline the client has already gone on without this reply.
        if (deadline.hasPassed()) {
            call.withdraw();
        } else if (admitted && counted) {
            call.effects().forEach(meter::add);
            pipeline.count(log.effects());
        }
        return json;
    }

    private static void checkPaths(Session session) {
        if (Math.max(
                        session.folder().toString().length(),
                        String.valueOf(session.transcript()).length())
                > Checkouts.MAX_PATH_LENGTH) {
            throw new BadInputException("a path has over 4,096 characters");
        }
    }
}
