package dev.kcp.plugins.storepostgres.server;

import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.store.Database;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The servers that hold this home's text, also those that the config no longer names. */
public final class KnownServers {
    /** The list is kept in this file and not in the archive, since a restore does not take a server back in time. */
    public static final String FILE = "store-postgres.db";

    private static final String TABLE =
            "CREATE TABLE IF NOT EXISTS copies (purpose TEXT NOT NULL, url TEXT NOT NULL, behind INTEGER NOT NULL)";

    /** Why a server has text, and the setting that names it. */
    public enum Purpose {
        TEAM("the team's server", "team.url", "The database that your team shares"),
        INDEX("the index server", "postgres.index_url", "A database that holds your whole index, in place of SQLite");

        private final String noun;
        private final String key;
        private final String description;

        Purpose(String noun, String key, String description) {
            this.noun = noun;
            this.key = key;
            this.description = description;
        }

        public Setting<String> setting() {
            return Address.setting(key, description);
        }
    }

    /**
     * One such server.
     *
     * @param needsErase whether something was forgotten that the server has not erased yet
     */
    public record Copy(Purpose purpose, Address address, boolean needsErase) {
        /** The server as a message names it, such as "the team's server alice@db/kcp". */
        public String place() {
            return purpose.noun + " " + address;
        }

        /** Whether this is that server. The options of TLS do not count, since they change only how it is reached. */
        public boolean is(Purpose otherPurpose, Address other) {
            return purpose == otherPurpose && address.toString().equals(other.toString());
        }
    }

    private final PluginContext context;
    private @Nullable List<Copy> all;

    public KnownServers(PluginContext context) {
        this.context = context;
    }

    public synchronized List<Copy> all() {
        if (all == null) {
            var read = new ArrayList<Copy>();
            if (Files.exists(context.home().resolve(FILE))) {
                context.storage().writeShared(FILE, transaction -> {
                    transaction.update(TABLE);
                    transaction
                            .query("SELECT * FROM copies", KnownServers::read)
                            .forEach(copy -> copy.ifPresent(read::add));
                });
            }
            all = List.copyOf(read);
        }
        return all;
    }

    public Optional<Copy> find(Purpose purpose, Address address) {
        return all().stream().filter(copy -> copy.is(purpose, address)).findFirst();
    }

    /** Lists a server. Call it before text is sent, since a write may succeed without an answer. */
    public synchronized void add(Purpose purpose, Address address) {
        put(new Copy(
                purpose,
                address,
                find(purpose, address).filter(Copy::needsErase).isPresent()));
    }

    public synchronized void setNeedsErase(Purpose purpose, Address address, boolean needsErase) {
        find(purpose, address).ifPresent(copy -> put(new Copy(purpose, copy.address, needsErase)));
    }

    /** Takes a server off the list, once it is known to hold nothing. */
    public synchronized void remove(Purpose purpose, Address address) {
        if (find(purpose, address).isPresent()) {
            save(without(purpose, address));
        }
    }

    /**
     * Gives the list to the runtime, which names the servers while the plugin is off. A restore may have changed its
     * copy.
     */
    public synchronized void publish() {
        context.storage().keepsCopiesAt(all().stream().map(Copy::place).toList());
    }

    private void put(Copy copy) {
        if (!all().contains(copy)) {
            var next = new ArrayList<>(without(copy.purpose, copy.address));
            next.add(copy);
            save(next);
        }
    }

    private List<Copy> without(Purpose purpose, Address address) {
        return all().stream().filter(copy -> !copy.is(purpose, address)).toList();
    }

    private void save(List<Copy> next) {
        context.storage().writeShared(FILE, transaction -> {
            transaction.update(TABLE);
            transaction.update("DELETE FROM copies");
            next.forEach(copy -> transaction.update(
                    "INSERT INTO copies VALUES (?, ?, ?)",
                    new Database.Verbatim(copy.purpose.name()),
                    new Database.Verbatim(copy.address.url()),
                    copy.needsErase));
        });
        all = List.copyOf(next);
        publish();
    }

    private static Optional<Copy> read(Database.Row row) {
        return Address.parse(row.text("url"))
                .map(address -> new Copy(Purpose.valueOf(row.text("purpose")), address, row.number("behind") != 0));
    }
}
