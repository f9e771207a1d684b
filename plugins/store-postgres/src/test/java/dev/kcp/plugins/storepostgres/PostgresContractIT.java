package dev.kcp.plugins.storepostgres;

import dev.kcp.api.search.IndexStore;
import dev.kcp.testkit.FakeContext;
import dev.kcp.testkit.IndexStoreContract;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** The plugin's index, on the server of {@code distribution/tools/with-postgres}. Each test has a home, and so a schema, of its own. */
@Tag("e2e")
class PostgresContractIT extends IndexStoreContract {
    private static final String PLACE = "127.0.0.1:" + System.getenv("KCP_TEST_PG_PORT");

    private FakeContext context;
    private IndexStore store;

    @BeforeAll
    static void setUpTheDatabase(@TempDir Path home) throws Exception {
        String password = System.getenv("KCP_TEST_PG_PASSWORD");
        try (Connection admin = new org.postgresql.Driver()
                        .connect("jdbc:postgresql://" + PLACE + "/postgres?user=admin&password=" + password, null);
                Statement statement = admin.createStatement()) {
            statement.execute("CREATE EXTENSION IF NOT EXISTS vector");
        }
        Files.writeString(home.resolve(".pgpass"), PLACE + ":postgres:admin:" + password);
        System.setProperty("user.home", home.toString());
    }

    @BeforeEach
    void start() {
        context = new FakeContext()
                .start(new StorePostgresPlugin())
                .set("postgres.index_url", "postgres://admin@" + PLACE + "/postgres");
        store = context.services(IndexStore.class).getFirst();
    }

    @AfterEach
    void stop() {
        context.close();
    }

    @Override
    protected IndexStore store() {
        return store;
    }
}
