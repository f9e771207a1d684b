package dev.kcp.support;

import dev.kcp.api.agent.Checkup;
import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.Session;
import dev.kcp.api.install.Finding;
import dev.kcp.api.install.Installation;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.text.Text;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;

/**
 * Runs a hook's shell line as the client does. A hook that fails says nothing, so it sends an event that is always answered.
 *
 * @param agent the agent's name in kcp
 */
public record HookProbe(String agent, String command) {
    /** The event, which only {@code kcp doctor} sends. */
    public static final String EVENT = "KcpDoctor";

    private static final String ANSWER = "kcp answers";
    private static final Duration TIMEOUT = Duration.ofSeconds(12);
    private static final int MAX_REPLY_BYTES = 4_096;
    private static final String PAYLOAD =
            "{\"hook_event_name\":\"" + EVENT + "\",\"session_id\":\"kcp-doctor\",\"cwd\":\"/\"}";

    /** The hook that an agent reads {@link #EVENT} as. */
    public static Hook answer(Session session) {
        return new Hook(EVENT, session, null, null, 0, _ -> JsonValue.EMPTY_OBJECT.with("systemMessage", ANSWER));
    }

    /** Finds nothing where kcp passes all through. A sound hook may be late once, so only what fails twice is a fault. */
    public List<Finding> run(Checkup checkup) throws IOException {
        Checkup.Probe probe = checkup.probe().orElse(null);
        if (probe == null) {
            return List.of();
        }
        Installation kcp = checkup.installation();
        String first = send(kcp, probe);
        String reply = first.contains(ANSWER) ? first : send(kcp, probe);
        String hook = "'kcp hook --agent " + agent + "'";
        return List.of(
                reply.contains(ANSWER)
                        ? Finding.ok(agent, hook + " answers")
                        : Finding.fault(
                                agent,
                                hook + " did not reach kcp, and printed: " + Text.oneLine(reply, 200),
                                "See logs/faults.log in kcp's folder; then run: " + kcp.installCommand() + " --agent "
                                        + agent));
    }

    private String send(Installation kcp, Checkup.Probe probe) throws IOException {
        var environment = new HashMap<>(probe.variables());
        environment.put("PATH", kcp.caller().variable("PATH").orElse("/usr/bin:/bin"));
        environment.put("HOME", kcp.caller().userHome().toString());
        try {
            return new ChildProcess(List.of("/bin/sh", "-c", command), probe.scratch(), environment, TIMEOUT)
                    .input(PAYLOAD)
                    .capture(MAX_REPLY_BYTES)
                    .out();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("doctor was interrupted");
        }
    }
}
