package dev.kcp.plugins.example;

import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import java.util.regex.Pattern;

/** A stage that is added to the bundled ones: it counts runs of heartbeat lines in place of showing them. */
final class Heartbeats {
    private static final Pattern RUN = Pattern.compile("(?m)(?:^heartbeat .*+\\R){3,}+");

    static Stage<ToolOutput> stage() {
        return new Stage<>("heartbeats", ToolOutput.class, 100, Heartbeats::fold).onlyForKinds(ToolCall.Kind.SHELL);
    }

    private static Outcome fold(ToolOutput output) {
        String folded = RUN.matcher(output.text())
                .replaceAll(run -> "[kcp: " + run.group().lines().count() + " lines not shown]\n");
        return folded.equals(output.text()) ? Outcome.none() : Outcome.replace(folded);
    }

    private Heartbeats() {}
}
