package dev.kcp.runtime.pipeline;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.hook.Session;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FaultLog;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.JsonLimits;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.base.config.ConfigText;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.pipeline.savings.Meter;
import dev.kcp.runtime.plugin.PluginHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** Answers the hooks and the trap. Whatever goes wrong, the answer is "nothing", and the fault is kept for doctor. */
public record Hooks(
        Home home,
        App app,
        ConfigFile config,
        PluginHost host,
        Pipelines pipelines,
        OutputCutter shaper,
        Meter meter,
        FaultLog faults) {
    private static final String NOTHING = "{}";

    /** Time kept back from the stages, for storing the original and sending the reply. */
    static final Duration TO_REPLY = Duration.ofMillis(100);

    /** Takes whether the JSON is the arguments of {@code kcp_hook} rather than the payload itself. */
    public String answer(byte[] json, boolean asArguments, Invocation caller, Deadline deadline) {
        return answer(json, asArguments, caller, true, deadline);
    }

    /** The same for a caller who may be anyone on the machine: no file that the payload names is read. */
    public String answerStranger(byte[] json, Invocation daemon, Deadline deadline) {
        return answer(json, false, daemon, false, deadline);
    }

    private String answer(byte[] json, boolean asArguments, Invocation caller, boolean trusted, Deadline deadline) {
        try {
            Payload given = asArguments ? Payload.parseArguments(json) : Payload.parse(json);
            Payload payload = trusted ? given : given.withoutTranscript();
            Session session = payload.session(caller.folder());
            Pipeline pipeline = pipeline(caller, deadline);
            var journal = new StageLog();
            var call = new HookCall(
                    payload,
                    trusted ? OutputFiles.of(caller) : OutputFiles.NONE,
                    session,
                    pipeline,
                    shaper,
                    deadline.minus(TO_REPLY),
                    journal);
            // No stage sees a session or a call of which nothing may be kept.
            boolean admitted = call.isAdmitted();
            ObjectNode reply = admitted ? call.run() : Mappers.SHARED.createObjectNode();
            if (payload.event().equals("SessionStart")) {
                atSessionStart(caller, reply);
            }
            pipeline.count(journal.work());
            // Past the deadline the client has already gone on without this reply.
            if (admitted && !caller.isProbe() && !deadline.hasPassed()) {
                meter.add(call.effect());
                pipeline.count(journal.effects());
            }
            return reply.isEmpty() ? NOTHING : Mappers.write(reply);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            // A parser's message quotes the payload, which does not belong in a log.
            faults.add("a hook's payload was passed through: "
                    + (e instanceof StreamConstraintsException
                            ? "it is " + JsonLimits.WORDS
                            : e instanceof JsonProcessingException ? "it is not JSON" : Text.cause(e)));
            return NOTHING;
        }
    }

    /** The text to put in a failing command's output file; empty to leave it. Only a call that a hook announced is touched. */
    public String trap(int exitCode, Path output, String script, Invocation caller, Deadline deadline) {
        try {
            Pipeline pipeline = pipeline(caller, deadline);
            return shaper.recent()
                    .runningIn(script, output)
                    .filter(_ -> config.get(RuntimeSettings.SHORTEN_FAILURES))
                    .flatMap(running -> OutputFiles.read(output)
                            .flatMap(printed -> shaper.shapeEarly(
                                    pipeline,
                                    running.session(),
                                    running.call(),
                                    printed,
                                    exitCode,
                                    deadline.minus(TO_REPLY))))
                    .map(cut -> cut.text() + "\n")
                    .orElse("");
        } catch (RuntimeException | OutOfMemoryError e) {
            faults.add("a failing command's output was passed through: " + Text.cause(e));
            return "";
        }
    }

    /** The launcher that the trap calls: the installed one, whose path survives an upgrade, if there is one. */
    public Path launcher() {
        return Files.exists(home.launcher()) ? home.launcher() : app.launcher();
    }

    private Pipeline pipeline(Invocation caller, Deadline deadline) {
        ConfigText text = config.refresh();
        Pipeline pipeline = pipelines.of(host.refreshForHook(deadline), text);
        return caller.isProbe() ? pipeline.forProbe() : pipeline;
    }

    private void atSessionStart(Invocation caller, ObjectNode reply) {
        ConfigText.Mistake mistake = config.current().syntaxError();
        if (mistake != null) {
            reply.put("systemMessage", "kcp is passing everything through: " + config.describe(mistake));
        }
        Optional<String> environmentFile = caller.variable("CLAUDE_ENV_FILE");
        try {
            if (environmentFile.isPresent() && config.get(RuntimeSettings.SHORTEN_FAILURES)) {
                Trap.arm(caller.folder().resolve(environmentFile.get()), home, launcher());
            }
        } catch (IOException e) {
            faults.add("failing commands stay whole in this session: " + Text.cause(e));
        }
    }
}
