package dev.kcp.plugins.storepostgres;

import dev.kcp.api.config.Config;
import dev.kcp.api.service.Forgetter;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.plugins.storepostgres.corpus.Schema;
import dev.kcp.plugins.storepostgres.server.Address;
import dev.kcp.plugins.storepostgres.server.KnownServers;
import dev.kcp.plugins.storepostgres.server.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The servers that still hold text though the config no longer names them. kcp contacts them only when it is told to.
 *
 * @param afterPurge reconnects to the servers in use, since a former one may be one of them under another name
 */
record FormerServers(Config config, KnownServers copies, Supplier<String> identity, Runnable afterPurge)
        implements Forgetter {
    record Arguments(
            @Arg("The servers no longer exist, so stop naming them and connect to none")
            boolean gone) {}

    /** What {@code kcp postgres purge} prints. */
    record Purged(List<String> servers, List<String> problems) {}

    @Override
    public void prepare() {
        // A server that is out of reach needs no preparation.
    }

    @Override
    public Optional<String> finish() {
        return Optional.of(all().stream()
                        .map(
                                copy -> copy.place() + " still has any copy of this text, since "
                                        + copy.purpose().setting().key()
                                        + " no longer names it; set that again, or remove all your text there: kcp postgres purge")
                        .collect(Collectors.joining("\n")))
                .filter(lines -> !lines.isEmpty());
    }

    Tool<Arguments> tool() {
        return Tool.of(
                        "Removes this machine's text from the servers that your config no longer names.",
                        Arguments.class,
                        (given, _) -> purge(given.gone))
                .cli("postgres purge");
    }

    private List<KnownServers.Copy> all() {
        return copies.all().stream()
                .filter(copy -> Address.parse(config.get(copy.purpose().setting()))
                        .filter(named -> copy.is(copy.purpose(), named))
                        .isEmpty())
                .toList();
    }

    private Reply purge(boolean gone) {
        var purged = new Purged(new ArrayList<>(), new ArrayList<>());
        var lines = new ArrayList<String>();
        for (KnownServers.Copy copy : all()) {
            try {
                if (!gone) {
                    empty(copy);
                }
                copies.remove(copy.purpose(), copy.address());
                purged.servers.add(copy.address().toString());
                lines.add((gone ? "No longer tracking " : "Removed this machine's text from ") + copy.place() + ".");
            } catch (StorageException e) {
                purged.problems.add(e.getMessage() + "; if that server no longer exists, add --gone");
            }
        }
        afterPurge.run();
        lines.addAll(purged.problems);
        return new Reply(
                lines.isEmpty() ? "No former server has text of yours." : String.join("\n", lines),
                purged,
                !purged.problems.isEmpty());
    }

    private void empty(KnownServers.Copy copy) {
        String name = identity.get();
        boolean team = copy.purpose() == KnownServers.Purpose.TEAM;
        try (var server = new Server(copy.address(), team ? Schema.TEAM : Schema.ofIndex(name))) {
            server.write(sql -> {
                if (!team) {
                    sql.run("DROP SCHEMA IF EXISTS " + server.schema() + " CASCADE");
                } else if (sql.number("SELECT count(*) FROM pg_namespace WHERE nspname = ?", Schema.TEAM) > 0) {
                    sql.run("DELETE FROM " + Schema.TEAM + ".homes WHERE member = current_user AND identity = ?", name);
                }
                return true;
            });
        }
    }
}
