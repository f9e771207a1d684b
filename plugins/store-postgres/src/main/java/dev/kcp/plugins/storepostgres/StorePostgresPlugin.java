package dev.kcp.plugins.storepostgres;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.service.Forgetter;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.service.Repairer;
import dev.kcp.api.service.Service;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.api.tool.Tool;
import dev.kcp.plugins.storepostgres.index.PostgresIndex;
import dev.kcp.plugins.storepostgres.server.KnownServers;
import dev.kcp.plugins.storepostgres.server.Server;
import dev.kcp.plugins.storepostgres.team.Sharing;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Shares with a team through PostgreSQL, and offers PostgreSQL as the index. It connects to nothing until a setting
 * names a server.
 */
public final class StorePostgresPlugin implements Plugin {
    private Sharing sharing;
    private PostgresIndex index;
    private KnownServers copies;
    private FormerServers former;

    /** Called by the service loader. */
    public StorePostgresPlugin() {}

    @Override
    public void start(PluginContext context) {
        var identity = new HomeIdentity(context.storage());
        copies = new KnownServers(context);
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
    public List<OwnedFile> files() {
        return List.of(
                new OwnedFile("", Pattern.quote(KnownServers.FILE) + "(-wal|-shm|-journal)?", OwnedFile.Role.DATA));
    }

    @Override
    public List<Job> jobs() {
        return List.of(
                sharing.job(),
                index.job(),
                new Job("name-copies", Duration.ofMinutes(1), false, _ -> copies.publish()));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                CommandHelp.of(
                        "team",
                        CommandHelp.Section.STORE,
                        "Shares sessions and notes with a team.",
                        "kcp team setup | psql kcp",
                        "kcp team status"),
                CommandHelp.of(
                        "postgres",
                        CommandHelp.Section.MAINTAIN,
                        "Removes your text from former PostgreSQL servers.",
                        "kcp postgres purge"));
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
                                    copies.publish();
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
