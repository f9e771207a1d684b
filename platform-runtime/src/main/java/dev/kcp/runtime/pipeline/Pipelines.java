package dev.kcp.runtime.pipeline;

import dev.kcp.runtime.base.config.ConfigText;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.plugin.RunningPlugin;
import dev.kcp.runtime.store.usage.UsageCounters;
import java.util.List;
import java.util.function.Supplier;

/** Keeps the pipeline from one call to the next, until the plugins or the config change. */
public final class Pipelines {
    private final UsageCounters usage;
    private final Supplier<Plugins> livePlugins;
    private final Supplier<ConfigText> liveConfig;
    private Plugins plugins = Plugins.NONE;
    private ConfigText config = ConfigText.EMPTY;
    private Pipeline pipeline = new Pipeline(List.of(), config, _ -> {});

    public Pipelines(UsageCounters usage, Supplier<Plugins> livePlugins, Supplier<ConfigText> liveConfig) {
        this.usage = usage;
        this.livePlugins = livePlugins;
        this.liveConfig = liveConfig;
    }

    /** The pipeline as it is now, without looking for changes. */
    public Pipeline current() {
        return of(livePlugins.get(), liveConfig.get());
    }

    synchronized Pipeline of(Plugins currentPlugins, ConfigText currentConfig) {
        if (!currentPlugins.equals(plugins) || !currentConfig.equals(config)) {
            plugins = currentPlugins;
            config = currentConfig;
            // A file that cannot be read may be switching things off, so nothing runs until it can.
            List<RunningPlugin> running = config.syntaxError() == null ? plugins.running() : List.of();
            pipeline = new Pipeline(
                    running.stream().flatMap(plugin -> plugin.stages().stream()).toList(), config, usage::addStages);
        }
        return pipeline;
    }
}
