package dev.kcp.runtime.server.status;

import dev.kcp.api.install.Finding;
import dev.kcp.api.monitor.Balance;
import dev.kcp.api.monitor.Bill;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.transcript.Entry;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.Numbers;
import dev.kcp.runtime.pipeline.Pipeline;
import dev.kcp.runtime.pipeline.Pipelines;
import dev.kcp.runtime.pipeline.savings.EntryPricer;
import dev.kcp.runtime.pipeline.savings.Meter;
import dev.kcp.runtime.plugin.GuardedStage;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.plugin.RunningPlugin;
import dev.kcp.runtime.plugin.job.JobThread;
import dev.kcp.runtime.server.maintenance.BackgroundJobs;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.original.LinePicker;
import dev.kcp.runtime.store.usage.StageFigures;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The daemon's figures and state, as the API gives them. */
public record LiveMonitor(
        Stores stores,
        Meter meter,
        Supplier<Plugins> loaded,
        Pipelines pipelines,
        BackgroundJobs background,
        Examiner doctor)
        implements Monitor {
    /** The checks of {@code kcp doctor}. */
    @FunctionalInterface
    public interface Examiner {
        List<Finding> examine(Invocation caller) throws IOException;
    }

    @Override
    public Balance savings(int days) {
        return meter.balance(days);
    }

    @Override
    public SessionFigures session(String sessionId) {
        var counts = stores.usage().ofSession(sessionId);
        return new SessionFigures(
                counts.results(),
                counts.cuts(),
                meter.folds(sessionId),
                counts.baseline() - counts.shown(),
                counts.added(),
                counts.readBack());
    }

    @Override
    public List<Cut> cuts(int offset, int limit) {
        return stores.originals().replacements().cuts(offset, limit);
    }

    @Override
    public Optional<String> shown(String originalId) {
        return stores.originals().replacements().latest(originalId);
    }

    @Override
    public List<Cut> cutsOf(String originalId) {
        return stores.originals().replacements().of(originalId);
    }

    @Override
    public Optional<Replacement> replacement(Cut cut) {
        return stores.originals().replacements().read(cut);
    }

    @Override
    public Optional<Excerpt> excerpt(String originalId, IntPredicate wanted) {
        return stores.originals().pieces(originalId).map(pieces -> LinePicker.pick(pieces, wanted));
    }

    /** Results are stored just before their fold is noted. Any others were offered, but the client did not take them. */
    @Override
    public List<FoldState> folds(String sessionId, String agentId) {
        var results = new ArrayDeque<>(stores.originals().replacements().folded(sessionId, agentId));
        var folds = new ArrayList<FoldState>();
        for (Instant time : meter.foldTimes(sessionId, agentId)) {
            var own = new ArrayList<Cut>();
            while (!results.isEmpty() && !results.element().time().isAfter(time)) {
                if (!own.isEmpty()
                        && own.getLast().time().isBefore(results.element().time())) {
                    own.clear();
                }
                own.add(results.remove());
            }
            folds.add(new FoldState(time, own));
        }
        return folds;
    }

    @Override
    public Bill bill(String sessionId) {
        return meter.billOf(sessionId);
    }

    @Override
    public Bill price(List<Entry> conversation) {
        return EntryPricer.price(conversation);
    }

    @Override
    public List<Finding> findings(Caller caller) {
        try {
            return doctor.examine(new Invocation(caller.folder(), caller.environment()));
        } catch (IOException e) {
            return List.of(
                    Finding.fault("doctor", "the checks could not be made: " + Text.cause(e), "Run: kcp doctor"));
        }
    }

    @Override
    public List<PluginState> plugins(Path folder) {
        return loaded.get().jars().stream().map(jar -> stateOf(jar, folder)).toList();
    }

    @Override
    public List<EventStages> pipeline(int days) {
        return pipeline(stores.usage().byStage(days));
    }

    /** The stages as they are now, with these figures. */
    public List<EventStages> pipeline(Map<StageFigures.Key, StageFigures> figures) {
        Pipeline pipeline = pipelines.current();
        return Pipeline.EVENTS.stream()
                .map(event -> {
                    Pipeline.Arrangement stages = pipeline.stagesOf(event);
                    return new EventStages(
                            event.getSimpleName(),
                            Stream.concat(stages.on().stream(), stages.off().stream())
                                    .map(stage -> stateOf(
                                            stage,
                                            stages.off().contains(stage),
                                            figures.getOrDefault(Pipeline.keyOf(event, stage), StageFigures.ZERO)))
                                    .toList());
                })
                .toList();
    }

    @Override
    public List<JobState> jobs() {
        return background.all().stream().map(JobThread::state).toList();
    }

    private static PluginState stateOf(Plugins.Jar jar, Path folder) {
        RunningPlugin running = jar.running();
        return new PluginState(
                jar.id(),
                jar.description(),
                jar.state().name().toLowerCase(Locale.ROOT),
                running == null ? jar.reason() : running.faultSummary(),
                running == null ? List.of() : running.services().checkHealth(folder, _ -> true));
    }

    private static StageState stateOf(GuardedStage<?> stage, boolean off, StageFigures figures) {
        return new StageState(
                stage.name(),
                stage.pluginId(),
                stage.order(),
                off ? "off" : stage.isSuspended() ? "resting" : "on",
                figures.calls(),
                Numbers.millis(figures.nanos()),
                Numbers.millis(figures.nanos() / Math.max(1, figures.calls())),
                Numbers.millis(figures.slowestNanos()),
                figures.faults(),
                figures.cuts(),
                figures.removed(),
                figures.added(),
                figures.removed() - figures.added());
    }
}
