package dev.kcp.runtime.server.cli;

import dev.kcp.api.install.Finding;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.server.doctor.Doctor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Proves that the hooks take effect, and gives the fix for each fault.")
public final class DoctorCommand implements Callable<Integer> {
    record Listed(String check, String level, String detail, String fix) {
        static Listed of(Finding finding) {
            return new Listed(
                    finding.check(), finding.level().name().toLowerCase(Locale.ROOT), finding.detail(), finding.fix());
        }
    }

    private final Doctor doctor;
    private final Console console;

    @Mixin
    final JsonOption json = new JsonOption();

    public DoctorCommand(Doctor doctor, Console console) {
        this.doctor = doctor;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        List<Finding> findings = doctor.examine(console.caller());
        console.print(json.wanted, findings.stream().map(Listed::of).toList(), table(findings));
        return findings.stream().anyMatch(finding -> finding.level() == Finding.Level.FAULT) ? 1 : 0;
    }

    static String table(List<Finding> findings) {
        var rows = new ArrayList<List<String>>();
        for (Finding finding : findings) {
            rows.add(List.of(
                    finding.level() == Finding.Level.OK ? "ok" : finding.level().name(),
                    finding.check(),
                    Text.oneLine(finding.detail(), 600)));
            if (!finding.fix().isEmpty()) {
                rows.add(List.of("", "", labelled(finding.fix())));
            }
        }
        return Console.table(rows);
    }

    /** A fix that is a command brings its own label. */
    private static String labelled(String fix) {
        return fix.startsWith("Run: ") ? fix : "Fix: " + fix;
    }
}
