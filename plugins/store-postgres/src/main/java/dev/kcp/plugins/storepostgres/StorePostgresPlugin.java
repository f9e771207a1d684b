package dev.kcp.plugins.storepostgres;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.service.Forgetter;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.service.Repairer;
import dev.kcp.api.service.Service;
import dev.kcp.api.tool.Tool;
import dev.kcp.plugins.storepostgres.index.PostgresIndex;
import dev.kcp.plugins.storepostgres.server.Copies;
import dev.kcp.plugins.storepostgres.server.Server;
import dev.kcp.plugins.storepostgres.team.Sharing;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Shares with a team through PostgreSQL, and offers it as the index. It connects to nothing until a setting names a server. */
public final class StorePostgresPlugin implements Plugin {
    private Sharing sharing;
    private PostgresIndex index;
    private Copies copies;
    private FormerServers former;

    /** Called by the service loader. */
    public StorePostgresPlugin() {}

    @Override
    public void start(PluginContext context) {
        var identity = new Identity(context.storage());
        copies = new Copies(context);
        sharing = new Sharing(context, identity, copies);
        index = new PostgresIndex(context, identity, copies);
        former = new FormerServers(context.config(), copies, identity, () -> {
            sharing.close();
            index.close();
        });
    }

    @Override
    public List<Setting<?>> settings() {
        return Stream.concat(sharing.settings().stream(), Stream.of(PostgresIndex.URL))
                .toList();
    }

    @Override
    public List<Job> jobs() {
        return List.of(
                sharing.job(),
                index.job(),
                new Job("name-copies", Duration.ofMinutes(1), false, _ -> copies.announce()));
    }

    @Override
    public List<Tool<?>> tools() {
        return Stream.<Tool<?>>concat(sharing.tools().stream(), Stream.of(former.tool()))
                .toList();
    }

    @Override
    public List<Service<?>> services() {
        return Stream.concat(
                        sharing.services().stream(),
                        Stream.of(
                                new Service<>(IndexStore.class, index).onlyWith(PostgresIndex.URL),
                                new Service<>(Forgetter.class, index.forgetter()),
                                new Service<>(Forgetter.class, former),
                                new Service<Repairer>(Repairer.class, () -> {
                                    copies.announce();
                                    sharing.repair();
                                }),
                                new Service<HealthCheck>(HealthCheck.class, _ -> index.check())))
                .toList();
    }

    @Override
    public void stop() throws SQLException {
        // A start that failed has left some of these unset.
        if (sharing != null) {
            sharing.close();
        }
        if (index != null) {
            index.close();
        }
        Server.releaseDriver();
    }
}
