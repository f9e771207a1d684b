package dev.kcp.plugins.storepostgres.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kcp.api.store.StorageException;
import dev.kcp.plugins.storepostgres.server.Server;
import dev.kcp.plugins.storepostgres.server.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;

/** The tables, which are the same for a team and for one person's index. */
public final class Schema {
    /** The schema that a team shares. */
    public static final String TEAM = "kcp_team";

    private static final int VERSION = 1;

    private Schema() {}

    /** The schema of one home's whole index. */
    public static String ofIndex(String identity) {
        return "kcp_index_" + identity;
    }

    /** The script for {@code psql} that sets a team's database up. */
    public static String teamScript() {
        return resource("team.sql").replace("${tables}", tables(TEAM)).replace("${schema}", TEAM);
    }

    /** Makes sure that the tables are there, and of this version. A private schema is made if need be. */
    static void check(Sql sql, Server server) throws SQLException {
        String schema = server.schema();
        if (sql.number("SELECT count(*) FROM pg_namespace WHERE nspname = ?", schema) == 0) {
            if (schema.equals(TEAM)) {
                throw refusal(
                        server, "is not set up for a team; an administrator runs: kcp team setup | psql DATABASE");
            }
            if (sql.number("SELECT count(*) FROM pg_extension WHERE extname = 'vector'") == 0) {
                throw refusal(server, "lacks pgvector; an administrator runs: CREATE EXTENSION vector");
            }
            // Default privileges must not open a private index to others.
            sql.run("CREATE SCHEMA " + schema + "; REVOKE ALL ON SCHEMA " + schema + " FROM PUBLIC;\n"
                    + tables(schema));
        }
        if (sql.number("SELECT has_schema_privilege(?, 'USAGE')::integer", schema) == 0) {
            throw refusal(
                    server,
                    schema.equals(TEAM)
                            ? "does not know this role as a member; an administrator runs: GRANT kcp_member TO ROLE"
                            : "has the schema " + schema + " under another role; connect as that one");
        }
        if (sql.number("SELECT version FROM format") != VERSION) {
            throw refusal(server, "is in the format of a newer kcp; upgrade kcp and this plugin");
        }
    }

    static String resource(String name) {
        try (InputStream in = requireNonNull(Schema.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String tables(String schema) {
        return resource("tables-1.sql").replace("${schema}", schema);
    }

    private static StorageException refusal(Server server, String what) {
        return new StorageException("PostgreSQL at " + server.address() + " " + what, null);
    }
}
