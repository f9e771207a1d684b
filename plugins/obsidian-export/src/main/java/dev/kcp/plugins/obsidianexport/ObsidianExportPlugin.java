package dev.kcp.plugins.obsidianexport;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.job.Job;
import dev.kcp.api.service.Forgetter;
import dev.kcp.api.service.Service;
import dev.kcp.api.store.Database;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.api.tool.Tool;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/** Offers {@code kcp export} and {@code kcp promote}, and carries {@code kcp forget} into their notes. */
public final class ObsidianExportPlugin implements Plugin {
    private final Lock writeLock = new ReentrantLock(true);
    private PluginContext context;
    private VaultForgetter forgetter;

    /** Called by the service loader. */
    public ObsidianExportPlugin() {}

    @Override
    public void start(PluginContext pluginContext) {
        context = pluginContext;
        context.storage().markNotUserText("obsidian_export_vaults", "path", "identity");
        context.storage().markNotUserText("obsidian_export_quoted", "id");
        context.storage().markNotUserText("obsidian_export_origins", "id", "session_id");
        Database database = context.storage().database("vaults", ObsidianExportPlugin.class, "tables-1.sql");
        forgetter = new VaultForgetter(
                context, new VaultTable(context, database), new OriginTable(context, database), writeLock);
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Vault.PATH, TaskVault.PROGRAM);
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                CommandHelp.of("export", CommandHelp.Section.STORE, "Writes sessions as notes of an Obsidian vault."),
                CommandHelp.of(
                        "promote",
                        CommandHelp.Section.STORE,
                        "Saves the best search hits as a note in the vault.",
                        "kcp promote 'token refresh' -n auth -p shop"));
    }

    @Override
    public List<Tool<?>> tools() {
        return Stream.concat(
                        Stream.<Tool<?>>of(new ExportTool(context, writeLock, forgetter).tool()),
                        new PromoteTool(context, writeLock, forgetter).tools().stream())
                .toList();
    }

    @Override
    public List<Job> jobs() {
        return List.of(new Job(VaultForgetter.JOB, Duration.ofMinutes(1), false, _ -> forgetter.catchUp()));
    }

    @Override
    public List<Service<?>> services() {
        return List.of(new Service<Forgetter>(Forgetter.class, forgetter));
    }
}
