package dev.kcp.plugins.dashboard;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.service.Service;
import dev.kcp.api.service.Site;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.api.tool.Route;
import dev.kcp.api.tool.Tool;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Offers {@code kcp dashboard}, the page's files, and its data. All views share one route, so an unused one loads nothing. */
public final class DashboardPlugin implements Plugin {
    static final String SITE = "dashboard";

    private PluginContext context;
    private volatile @Nullable Caller opener;

    /** Called by the service loader. */
    public DashboardPlugin() {}

    @Override
    public void start(PluginContext pluginContext) {
        context = pluginContext;
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(CommandHelp.of(
                "dashboard",
                CommandHelp.Section.EVERYDAY,
                "Opens a local page with savings, search and sessions.",
                "kcp dashboard --no-browser"));
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.of(
                                "Opens a local page with savings, search, sessions, cuts and health.",
                                OpenCommand.Arguments.class,
                                (given, caller) -> {
                                    opener = caller;
                                    return new OpenCommand(context).open(given, caller);
                                })
                        .cli("dashboard"),
                Tool.of(
                                "Gives the data of a view.",
                                Request.class,
                                (request, caller) ->
                                        new Views(context, requireNonNullElse(opener, caller)).answer(request))
                        .http(Route.get("/" + SITE + "/data/{view}")));
    }

    @Override
    public List<Service<?>> services() {
        return List.of(new Service<>(
                Site.class, new Site(SITE, file -> DashboardPlugin.class.getResourceAsStream("/site/" + file))));
    }
}
