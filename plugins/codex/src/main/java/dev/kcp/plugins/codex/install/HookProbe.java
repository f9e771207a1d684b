package dev.kcp.plugins.codex.install;

import dev.kcp.api.agent.Checkup;
import dev.kcp.api.install.Finding;
import dev.kcp.api.install.Installation;
import dev.kcp.api.text.Text;
import dev.kcp.plugins.codex.hook.HookReader;
import dev.kcp.support.ChildProcess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;

/** Runs the hooks' command as the client would, and sees whether this plugin answers. */
public record HookProbe(Checkup checkup) {
    private static final Duration TIMEOUT = Duration.ofSeconds(12);
    private static final int MAX_BYTES = 4_096;

    /** On a busy machine a sound hook may be late once, so only what fails twice is reported. */
    public List<Finding> run() throws IOException {
        if (!Registration.isRegistered(checkup.installation())) {
            return List.of();
        }
        String first = send();
        String reply = first.contains(HookReader.PING) ? first : send();
        return List.of(
                reply.contains(HookReader.PING)
                        ? Finding.ok(RegistrationCheck.CHECK, "'kcp hook --agent codex' answers")
                        : Finding.fault(
                                RegistrationCheck.CHECK,
                                "'kcp hook --agent codex' gave no answer, but printed: " + Text.oneLine(reply, 200),
                                "Run: " + checkup.installation().installCommand() + " --agent codex"));
    }

    private String send() throws IOException {
        Installation kcp = checkup.installation();
        var environment = new HashMap<>(kcp.caller().environment());
        checkup.probe().ifPresent(probe -> environment.putAll(probe.variables()));
        try {
            return new ChildProcess(List.of("/bin/sh", "-c", HookEntry.command(kcp)), kcp.home(), environment, TIMEOUT)
                    .input("{\"hook_event_name\":\"" + HookReader.PING + "\"}")
                    .capture(MAX_BYTES)
                    .out();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("doctor was interrupted");
        }
    }
}
