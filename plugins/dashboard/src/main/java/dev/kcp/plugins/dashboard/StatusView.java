package dev.kcp.plugins.dashboard;

import dev.kcp.api.PluginContext;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.service.SourceRegistry;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Knowledge sources, background work, plugins and the pipeline. */
record StatusView(PluginContext context) {
    /** {@code sources} is null if no plugin keeps folders. */
    record Status(
            @Nullable List<SourceRegistry.State> sources,
            List<Monitor.JobState> jobs,
            List<Monitor.PluginState> plugins,
            List<Monitor.EventStages> pipeline) {}

    Status status(Path folder, int days) {
        Monitor monitor = context.monitor();
        return new Status(
                context.services(SourceRegistry.class).stream()
                        .findFirst()
                        .map(SourceRegistry::states)
                        .orElse(null),
                monitor.jobs(),
                monitor.plugins(folder),
                monitor.pipeline(days));
    }
}
