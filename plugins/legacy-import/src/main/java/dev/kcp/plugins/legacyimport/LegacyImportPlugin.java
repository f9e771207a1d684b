package dev.kcp.plugins.legacyimport;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.FormerKeys;
import dev.kcp.api.install.Installer;
import dev.kcp.api.service.Service;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.api.tool.Tool;
import java.util.List;

/** Offers {@code kcp import} and {@code kcp manifest set-aside}, and suggests both when kcp is installed. */
public final class LegacyImportPlugin implements Plugin {
    private PluginContext context;

    /** Called by the service loader. */
    public LegacyImportPlugin() {}

    @Override
    public void start(PluginContext pluginContext) {
        context = pluginContext;
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(CommandHelp.of(
                "import", CommandHelp.Section.MAINTAIN, "Brings in the data and settings of the older tools."));
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(new ImportCommand(context).tool(), new OldManifests(context.home()).tool());
    }

    @Override
    public List<Service<?>> services() {
        return List.of(new Service<>(FormerKeys.class, OldKeys.all()));
    }

    @Override
    public List<Installer> installers() {
        return List.of(new InstallOffers());
    }
}
