package dev.kcp.plugins.obsidianexport;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.tool.Tool;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/** Offers {@code kcp export} and {@code kcp promote}. */
public final class ObsidianExportPlugin implements Plugin {
    private PluginContext context;

    /** Called by the service loader. */
    public ObsidianExportPlugin() {}

    @Override
    public void start(PluginContext pluginContext) {
        context = pluginContext;
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Vault.PATH, TaskVault.PROGRAM);
    }

    @Override
    public List<Tool<?>> tools() {
        var writing = new ReentrantLock(true);
        return Stream.concat(
                        Stream.<Tool<?>>of(new ExportTool(context, writing).tool()),
                        new PromoteTool(context, writing).tools().stream())
                .toList();
    }
}
