package dev.kcp.plugins.gemini.hook;

import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.agent.Checkup;
import dev.kcp.api.install.Finding;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.gemini.client.HookCommand;
import dev.kcp.plugins.gemini.client.Names;
import dev.kcp.support.ChildProcess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;

/** Runs the hook's command as the client does. A hook that fails says nothing, so it sends an event that is always answered. */
public record HookProbe(AgentContext context, Caller user, Checkup.Probe probe) {
    static final String EVENT = "KcpDoctor";
    static final String ANSWER = "kcp answers";

    private static final Duration TIMEOUT = Duration.ofSeconds(12);
    private static final int MAX_REPLY_BYTES = 4_096;
    private static final String PAYLOAD =
            "{\"hook_event_name\":\"" + EVENT + "\",\"session_id\":\"kcp-doctor\",\"cwd\":\"/\"}";

    /** On a busy machine a sound hook may be late once, so only what fails twice is reported. */
    public Finding run() throws IOException {
        String first = send();
        String reply = first.contains(ANSWER) ? first : send();
        return reply.contains(ANSWER)
                ? Finding.ok(Names.AGENT, "'kcp hook --agent gemini' answers")
                : Finding.fault(
                        Names.AGENT,
                        "'kcp hook --agent gemini' did not reach kcp, and printed: " + Text.oneLine(reply, 200),
                        "See logs/faults.log in kcp's folder; then run: kcp install --agent gemini");
    }

    private String send() throws IOException {
        var environment = new HashMap<>(probe.variables());
        environment.put("PATH", user.variable("PATH").orElse("/usr/bin:/bin"));
        environment.put("HOME", user.userHome().toString());
        List<String> command = List.of("/bin/sh", "-c", HookCommand.of(context.home(), context.launcher()));
        try {
            return new ChildProcess(command, probe.scratch(), environment, TIMEOUT)
                    .input(PAYLOAD)
                    .capture(MAX_REPLY_BYTES)
                    .out();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("doctor was interrupted");
        }
    }
}
