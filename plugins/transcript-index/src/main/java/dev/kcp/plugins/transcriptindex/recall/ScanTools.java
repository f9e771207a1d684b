package dev.kcp.plugins.transcriptindex.recall;

import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Route;
import dev.kcp.api.tool.Tool;
import dev.kcp.plugins.transcriptindex.scan.ScanReport;
import dev.kcp.plugins.transcriptindex.scan.ScanScheduler;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** {@code kcp scan}, and {@code POST /scan}. */
public record ScanTools(ScanScheduler scans, Sessions sessions) {
    record Arguments(
            @Arg(value = "Read every file from its start; nothing is stored twice", shortName = "-f")
            boolean force,

            @Arg(value = "Read the transcripts of subagents too", defaultValue = "true")
            boolean includeAgents) {}

    record Scanned(
            long sessions,
            long subagents,
            long files,
            long bytes,
            long faultyFiles,
            List<String> problems,
            double seconds) {}

    record Begun(String status, boolean force) {}

    public List<Tool<?>> tools() {
        return List.of(
                Tool.of(
                                "Reads what is new in the agents' transcripts, and returns when it can be searched.",
                                Arguments.class,
                                this::scan)
                        .cli("scan"),
                Tool.of("Begins a scan.", Arguments.class, (arguments, caller) -> {
                            var _ = scans.begin(caller, arguments.force(), arguments.includeAgents());
                            return new Reply("Scanning.", new Begun("scanning", arguments.force()));
                        })
                        .http(new Route("POST", "/scan", 202).alsoOnLegacyPort(LegacyRoutes.PORT)));
    }

    private Reply scan(Arguments arguments, Caller caller) throws IOException, InterruptedException {
        long start = System.nanoTime();
        ScanReport report = scans.complete(caller, arguments.force(), arguments.includeAgents());
        Totals.Counts counts = new Totals(sessions.database()).counts();
        double seconds = (System.nanoTime() - start) / 1e9;
        var text = new StringJoiner("\n");
        text.add((report.files() == 0
                        ? "Nothing was new. "
                        : String.format(
                                Locale.ROOT,
                                "Read %,.1f MB of %s in %.1f s. ",
                                report.bytes() / 1e6,
                                Text.count(report.files(), "file"),
                                seconds))
                + Text.count(counts.sessions(), "session") + " and " + Text.count(counts.subagents(), "subagent")
                + " can be searched.");
        report.problems().forEach(text::add);
        if (report.faultyFiles() > report.problems().size()) {
            text.add("There were problems in "
                    + Text.count(report.faultyFiles() - report.problems().size(), "more file") + ".");
        }
        return new Reply(
                text.toString(),
                new Scanned(
                        counts.sessions(),
                        counts.subagents(),
                        report.files(),
                        report.bytes(),
                        report.faultyFiles(),
                        report.problems(),
                        seconds));
    }
}
