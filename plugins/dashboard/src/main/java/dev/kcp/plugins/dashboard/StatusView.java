package dev.kcp.plugins.dashboard;

import dev.kcp.api.PluginContext;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.search.Embedder;
import dev.kcp.api.search.Vectors;
import dev.kcp.api.service.SourceRegistry;
import dev.kcp.api.store.StorageException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Knowledge sources, background work, plugins and the pipeline. */
record StatusView(PluginContext context) {
    /** {@code sources} is null if no plugin keeps folders, and {@code meaning} if there is no search by meaning. */
    record Progress(
            @Nullable List<SourceRegistry.State> sources,
            List<Monitor.JobState> jobs,
            Vectors.@Nullable Coverage meaning) {}

    record Status(List<Monitor.PluginState> plugins, List<Monitor.EventStages> pipeline) {}

    Status status(Path folder, int days) {
        return new Status(context.monitor().plugins(folder), context.monitor().pipeline(days));
    }

    /** What changes while the page is open. */
    Progress progress() {
        return new Progress(
                context.services(SourceRegistry.class).stream()
                        .findFirst()
                        .map(SourceRegistry::states)
                        .orElse(null),
                context.monitor().jobs(),
                meaning());
    }

    /** Reads how much has been embedded. No job reports this as progress, since that would keep an idle daemon from exiting. */
    private Vectors.@Nullable Coverage meaning() {
        try {
            return context.services(Embedder.class).stream()
                    .findFirst()
                    .flatMap(embedder -> context.index().vectors().map(vectors -> vectors.coverage(embedder.model())))
                    .orElse(null);
        } catch (StorageException _) {
            // The health of the plugins, which tells why, must still be shown.
            return null;
        }
    }
}
