package dev.kcp.runtime.server.cli;

import dev.kcp.api.monitor.Monitor.EventStages;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.View;
import dev.kcp.runtime.base.Numbers;
import dev.kcp.runtime.server.status.LiveMonitor;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.usage.StageFigures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description =
                "Shows the stages of each event in the order in which they run, with their calls, time, faults and savings.")
public final class PipelineCommand implements Callable<Integer> {
    private static final String LEGEND = """
            SAVED is in characters: what a stage's cuts removed, less the context that it added.
            What the model then read back is not in it; 'kcp stats' has that.""";

    private final Stores stores;
    private final LiveMonitor monitor;
    private final Console console;

    @Mixin
    final DaysOption days = new DaysOption();

    @Mixin
    final JsonOption json = new JsonOption();

    public PipelineCommand(Stores stores, LiveMonitor monitor, Console console) {
        this.stores = stores;
        this.monitor = monitor;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        List<EventStages> events = monitor.pipeline(figures());
        List<List<String>> rows = rows(events);
        console.print(json.wanted, events, Console.table(rows) + "\n\n" + LEGEND, table(rows), new View.Note(LEGEND));
        return 0;
    }

    /** The stages are worth listing also while the archive is out of order. */
    private Map<StageFigures.Key, StageFigures> figures() throws IOException {
        try {
            return stores.usage().byStage(days.count());
        } catch (StorageException e) {
            console.note("the figures are left out: " + e.getMessage() + "; run 'kcp doctor'");
            return Map.of();
        }
    }

    /** On a terminal each event is a subheading, which leaves room for the figures. */
    private static View table(List<List<String>> piped) {
        var rows = new ArrayList<List<String>>();
        for (List<String> row : piped.subList(1, piped.size())) {
            if (!row.getFirst().isEmpty()) {
                rows.add(row.subList(0, 1));
            }
            rows.add(row.subList(1, row.size()));
        }
        return new View.Table(
                List.of(
                        new View.Column("STAGE", View.Kind.ID),
                        new View.Column("PLUGIN", View.Kind.DETAIL, true),
                        new View.Column("ORDER", View.Kind.NUMBER, true),
                        new View.Column("STATE", View.Kind.TEXT),
                        new View.Column("CALLS", View.Kind.NUMBER),
                        new View.Column("MEAN MS", View.Kind.NUMBER),
                        new View.Column("MAX MS", View.Kind.NUMBER),
                        new View.Column("FAULTS", View.Kind.NUMBER),
                        new View.Column("SAVED CHARS", View.Kind.NUMBER)),
                rows);
    }

    private static List<List<String>> rows(List<EventStages> events) {
        var rows = new ArrayList<List<String>>();
        rows.add(
                List.of("EVENT", "STAGE", "PLUGIN", "ORDER", "STATE", "CALLS", "MEAN MS", "MAX MS", "FAULTS", "SAVED"));
        for (EventStages event : events) {
            if (event.stages().isEmpty()) {
                rows.add(List.of(event.event(), "-"));
            }
            event.stages()
                    .forEach(stage -> rows.add(List.of(
                            stage.equals(event.stages().getFirst()) ? event.event() : "",
                            stage.name(),
                            stage.plugin(),
                            Integer.toString(stage.order()),
                            stage.state(),
                            Text.number(stage.calls()),
                            stage.calls() == 0 ? "-" : Numbers.decimal(stage.meanMs()),
                            stage.calls() == 0 ? "-" : Numbers.decimal(stage.maxMs()),
                            Text.number(stage.faults()),
                            Text.number(stage.savedChars()))));
        }
        return rows;
    }
}
