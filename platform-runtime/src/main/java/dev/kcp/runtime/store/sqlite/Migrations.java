package dev.kcp.runtime.store.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.store.StorageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Brings a set of tables up to date. Each set's version is a row of {@code schema_versions}. */
public final class Migrations {
    /** The set that is the runtime's own. */
    static final String RUNTIME = "kcp";

    private Migrations() {}

    /** The scripts of one of the runtime's databases: {@code NAME-1.sql}, {@code NAME-2.sql} and so on. */
    static List<String> bundled(String name) {
        var scripts = new ArrayList<String>();
        for (Optional<String> next = resource(name + "-1.sql");
                next.isPresent();
                next = resource(name + "-" + (scripts.size() + 1) + ".sql")) {
            scripts.add(next.get());
        }
        return scripts;
    }

    /** Reads one of the runtime's SQL scripts. */
    public static Optional<String> resource(String name) {
        try (InputStream in = Migrations.class.getResourceAsStream("/dev/kcp/runtime/store/" + name)) {
            return in == null ? Optional.empty() : Optional.of(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The set's version; 0 before its first migration. A version from the future is refused. */
    static int version(SqlSession session, Path file, String set, int newest) {
        boolean tracked = session.selectNumber("SELECT 1 FROM sqlite_schema WHERE name = 'schema_versions'") > 0;
        long version = tracked
                ? session.selectNumber("SELECT version FROM schema_versions WHERE name = ?", new RawArgument(set))
                : 0;
        if (version > newest) {
            throw new StorageException(
                    file + " has version " + version + " of the tables of " + set + ", and this one knows only "
                            + newest + "; install the newer version again",
                    null);
        }
        return (int) version;
    }

    /** Applies the new scripts. With none to apply it only reads, so a writer elsewhere does not hold it up. */
    static void apply(SqlSession session, Path file, String set, List<String> scripts) {
        for (int version = version(session, file, set, scripts.size()); version < scripts.size(); version++) {
            int next = version + 1;
            session.transaction(_ -> {
                session.script(
                        "CREATE TABLE IF NOT EXISTS schema_versions (name TEXT PRIMARY KEY, version INTEGER NOT NULL)");
                session.script(scripts.get(next - 1));
                session.update("INSERT OR REPLACE INTO schema_versions VALUES (?, ?)", new RawArgument(set), next);
            });
        }
    }
}
