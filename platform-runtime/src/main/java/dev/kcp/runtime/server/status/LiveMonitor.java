package dev.kcp.runtime.server.status;

import dev.kcp.api.monitor.Balance;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.runtime.base.Numbers;
import dev.kcp.runtime.pipeline.Pipeline;
import dev.kcp.runtime.pipeline.Pipelines;
import dev.kcp.runtime.pipeline.savings.Meter;
import dev.kcp.runtime.plugin.GuardedStage;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.plugin.RunningPlugin;
import dev.kcp.runtime.plugin.job.JobThread;
import dev.kcp.runtime.server.maintenance.BackgroundJobs;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.usage.StageFigures;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The daemon's figures and state, as the API gives them. */
public record LiveMonitor(
        Stores stores, Meter meter, Supplier<Plugins> loaded, Pipelines pipelines, BackgroundJobs background)
        implements Monitor {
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
        return stores.originals().cuts(offset, limit);
    }

    @Override
    public Optional<String> shown(String originalId) {
        return stores.originals().shown(originalId);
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
