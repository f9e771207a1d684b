package dev.kcp.plugins.semanticsearch;

import ai.onnxruntime.OrtException;
import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.Embedder;
import dev.kcp.api.search.Reranker;
import dev.kcp.api.search.Retriever;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.service.Service;
import dev.kcp.api.service.StatsSection;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.api.tool.Tool;
import java.time.Duration;
import java.util.List;

/** Gives passages their vectors in the background, and finds those that are near a query's. */
public final class SemanticSearchPlugin implements Plugin {
    static final Setting<Boolean> ENABLED =
            Setting.flag("embeddings.enabled", true, "Search by meaning too, and embed passages for that");
    static final Setting<Integer> BATCH_SIZE = Setting.number(
            "embeddings.batch_size", 32, 1, 1_024, "How many passages each core embeds before they are stored");

    private MiniLm miniLm;
    private Availability availability;
    private QueryEmbedder queries;
    private Backfill backfill;

    /** Called by the service loader. */
    public SemanticSearchPlugin() {}

    @Override
    public void start(PluginContext context) {
        miniLm = new MiniLm(context.json(), context.clock());
        availability = new Availability(context);
        queries = new QueryEmbedder(availability, miniLm, context.clock());
        backfill = new Backfill(context, availability, queries);
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(ENABLED, BATCH_SIZE);
    }

    @Override
    public List<Job> jobs() {
        // The job reports no progress, since that would keep an idle daemon running for hours.
        return List.of(new Job("embed", Duration.ofSeconds(3), false, _ -> {
            backfill.runInBackground();
            miniLm.unloadIfIdle();
        }));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(CommandHelp.of(
                "embed-backfill", CommandHelp.Section.MAINTAIN, "Makes search by meaning cover everything now."));
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(backfill.tool());
    }

    @Override
    public List<Service<?>> services() {

        return List.of(
                new Service<Embedder>(Embedder.class, miniLm).onlyWith(ENABLED),
                new Service<Retriever>(Retriever.class, new SemanticRetriever(queries)),
                new Service<Reranker>(Reranker.class, new SemanticReranker(queries, miniLm)),
                new Service<HealthCheck>(HealthCheck.class, _ -> availability.faults()),
                new Service<>(StatsSection.class, new StatsSection("embeddings", availability::report)));
    }

    @Override
    public void stop() throws OrtException {
        miniLm.close();
    }
}
