package dev.kcp.runtime.server.cli;

import dev.kcp.api.install.Installer;
import dev.kcp.api.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What install prints once kcp is in place: the lines of each report at once, and the commands to try at the end. */
final class InstallSummary {
    private final Console console;
    private final List<Installer.NextStep> nextSteps = new ArrayList<>();
    private boolean ended;

    InstallSummary(Console console) {
        this.console = console;
    }

    synchronized void add(Installer.Report report) {
        nextSteps.addAll(report.nextSteps());
        report.lines().forEach(this::print);
    }

    /** Nothing is printed after this, so it may be called again. */
    synchronized void end() {
        var steps = new ArrayList<Installer.NextStep>();
        String bin = console.caller().home().launcher().resolveSibling("").toString();
        if (!List.of(console.caller().variable("PATH").orElse("").split(":", -1))
                .contains(bin)) {
            steps.add(new Installer.NextStep(
                    "export PATH=" + Text.shellWord(bin) + ":\"$PATH\"", "also in your shell's profile"));
        }
        steps.addAll(nextSteps);
        steps.add(
                new Installer.NextStep("seq 5000 | kcp filter --command ./build.sh", "what the model would be shown"));
        steps.add(new Installer.NextStep("kcp doctor", "proves that the hooks work"));
        print("\nTry next:\n"
                + Console.table(steps.stream()
                        .map(step -> List.of("  " + step.command(), "# " + step.purpose()))
                        .toList()));
        ended = true;
    }

    private void print(String text) {
        try {
            if (!ended) {
                console.print(text);
            }
        } catch (IOException _) {
            // The reader has gone, as in "kcp install | head -1". That does not undo the install.
        }
    }
}
