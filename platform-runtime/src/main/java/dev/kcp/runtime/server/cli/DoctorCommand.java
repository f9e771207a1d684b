package dev.kcp.runtime.server.cli;

import dev.kcp.api.text.Text;
import dev.kcp.runtime.server.Platform;
import dev.kcp.runtime.server.doctor.Doctor;
import dev.kcp.runtime.server.doctor.Finding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Proves that the hooks take effect, and gives the fix for each fault.")
final class DoctorCommand implements Callable<Integer> {
    private final Platform platform;
    private final Console console;

    @Mixin
    final JsonOption json = new JsonOption();

    DoctorCommand(Platform platform, Console console) {
        this.platform = platform;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        List<Finding> findings = new Doctor(platform, console.caller()).examine();
        var rows = new ArrayList<List<String>>();
        for (Finding finding : findings) {
            rows.add(List.of(
                    finding.level() == Finding.Level.OK ? "ok" : finding.level().name(),
                    finding.check(),
                    Text.oneLine(finding.detail(), 600)));
            if (!finding.fix().isEmpty()) {
                rows.add(List.of("", "", "Fix: " + finding.fix()));
            }
        }
        console.print(json.wanted, findings, Console.table(rows));
        return findings.stream().anyMatch(finding -> finding.level() == Finding.Level.FAULT) ? 1 : 0;
    }
}
