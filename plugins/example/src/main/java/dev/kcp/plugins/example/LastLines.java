package dev.kcp.plugins.example;

import dev.kcp.api.config.Config;
import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import java.util.List;

/** A stage to swap for the general filter: it shows only the end of a command's output. */
record LastLines(Config config) {
    static final Setting<Integer> LINES =
            Setting.number("example.last_lines", 0, 0, 1_000, "How many last lines are shown; 0 for all");

    Stage<ToolOutput> stage() {
        return new Stage<>("last-lines", ToolOutput.class, 700, this::cut)
                .onlyForKinds(ToolCall.Kind.SHELL)
                .onlyWhenSwappedIn();
    }

    private Outcome cut(ToolOutput output) {
        int count = config.get(LINES);
        List<String> lines = count == 0 ? List.of() : output.text().lines().toList();
        if (lines.size() <= count) {
            return Outcome.none();
        }
        String end = String.join("\n", lines.subList(lines.size() - count, lines.size()));
        return Outcome.replace("[kcp: only the end is shown]\n" + end + "\n");
    }
}
