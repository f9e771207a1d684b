import org.jspecify.annotations.NullMarked;

/** Shares named projects and folders with a team, and can hold the index, on PostgreSQL. */
@NullMarked
module dev.kcp.plugins.storepostgres {
    requires dev.kcp.api;
    requires java.logging;
    requires java.sql;
    requires org.postgresql.jdbc;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.storepostgres.StorePostgresPlugin;
}
