package dev.kcp.runtime.store.sqlite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.hook.Session;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Storage;
import dev.kcp.api.store.StorageException;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.config.ConfigText;
import dev.kcp.runtime.store.PluginStorage;
import dev.kcp.runtime.store.StoragePolicy;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.large.RawOutput;
import dev.kcp.runtime.store.project.Checkouts;
import dev.kcp.runtime.store.usage.UsageCounters;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoresTest {
    private static final Session SESSION = new Session("s", null, Path.of("/shop"), null);
    private static final String FIRST = "CREATE TABLE sample_notes (text TEXT)";

    @TempDir
    Path root;

    private final List<String> faults = new ArrayList<>();
    private Home home;
    private Stores stores;

    record Line(String outputText, Map<String, String> details) {}

    @BeforeEach
    void open() {
        home = new Home(root.resolve("a home? with 100% #odd characters"));
        stores = new Stores(home.data(), InstantSource.system(), faults::add);
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @Test
    void anOriginalComesBackExactAfterARestartUnderTheSameId() {
        byte[] output = {'a', 0, (byte) 0xff, '\r', '\n'};
        String id = stores.originals().keep(SESSION, "make", output);
        restart();
        assertThat(stores.originals().read(id)).hasValue(output);
        assertThat(stores.originals().keep(SESSION, "make", output)).isEqualTo(id);
    }

    @Test
    void originalsOfTheFirstVersionOpenWhole() throws Exception {
        String id = "o0123456789ab";
        stores.close();
        Files.createDirectories(home.data());
        try (Connection connection = connect("originals");
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(Migrations.bundled("originals").getFirst() + """
                    CREATE TABLE schema_versions (name TEXT PRIMARY KEY, version INTEGER NOT NULL);
                    INSERT INTO schema_versions VALUES ('kcp', 1);
                    INSERT INTO originals (id, time, session_id, project, title, size, content)
                    VALUES ('o0123456789ab', 0, 's', '/shop', 'make', 2, x'0102')""");
        }
        open();

        assertThat(stores.originals().read(id)).hasValue(new byte[] {1, 2});
        assertThat(stores.originals()
                        .replacements()
                        .latest(stores.originals().keep(SESSION, "test", RawOutput.of("whole"), "cut")))
                .hasValue("cut");
    }

    @Test
    void theThreeDatabasesAreOwnerOnlyInWalModeAtTheirLatestVersion() throws Exception {
        assertThat(stores.problems()).isEmpty();
        for (String name : List.of("archive", "originals", "index")) {
            assertThat(PosixFilePermissions.toString(
                            Files.getPosixFilePermissions(home.data().resolve(name + ".db"))))
                    .isEqualTo("rw-------");
            assertThat(ask(name, "PRAGMA journal_mode")).isEqualTo("wal");
            assertThat(ask(name, "SELECT version FROM schema_versions"))
                    .isEqualTo(Integer.toString(Migrations.bundled(name).size()));
        }
    }

    @Test
    void noWayOfWritingLetsASecretThrough() throws IOException {
        String secret = "PGPASSWORD=madeup1 psql";
        storage().keepOriginal(SESSION, secret, secret);
        storage()
                .database("notes", List.of(FIRST))
                .write(transaction -> transaction.update("INSERT INTO sample_notes VALUES (?)", secret));
        storage()
                .appendJsonLines(
                        "sample.jsonl", List.of(new Line(secret, Map.of("password", "madeup1", "kind", "plain"))));
        stores.documents()
                .put(List.of(new Document(
                        "d",
                        "notes",
                        secret,
                        secret,
                        Instant.EPOCH,
                        "/",
                        Map.of("api_key", "madeup1", "note", secret))));
        try (Stream<Path> files = Files.walk(root)) {
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file ->
                            assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("madeup1"));
        }
        assertThat(stores.document("d").orElseThrow().text()).isEqualTo("PGPASSWORD=[masked] psql");
        assertThat(home.root().resolve("sample.jsonl"))
                .content()
                .contains("\"output_text\":\"PGPASSWORD=[masked] psql\"", "\"kind\":\"plain\"");
    }

    @Test
    void migrationsRunOnceEachAndAFailedOneIsUndone() {
        storage()
                .database("notes", List.of(FIRST))
                .write(transaction -> transaction.update("INSERT INTO sample_notes VALUES ('kept')"));
        String second = "ALTER TABLE sample_notes ADD n INTEGER DEFAULT 2";
        assertThatThrownBy(() -> storage().database("notes", List.of(FIRST, second + "; nonsense")))
                .isInstanceOf(StorageException.class);
        assertThat(storage()
                        .database("notes", List.of(FIRST, second))
                        .query("SELECT * FROM sample_notes", row -> row.text("text") + row.number("n")))
                .containsExactly("kept2");
        assertThatThrownBy(() -> storage().database("notes", List.of(FIRST))).hasMessageContaining("has version 2");
    }

    @Test
    void aDatabaseFromANewerKcpIsRefusedUntouched() throws Exception {
        stores.originals().keep(SESSION, "make", new byte[1]);
        restart();
        ask("originals", "UPDATE schema_versions SET version = 99 RETURNING version");
        byte[] before = Files.readAllBytes(home.data().resolve("originals.db"));
        assertThatThrownBy(() -> stores.originals().keep(SESSION, "make", new byte[2]))
                .hasMessageContaining("version 99");
        assertThat(home.data().resolve("originals.db")).hasBinaryContent(before);
    }

    @Test
    void aDatabaseWithoutItsListOfTablesIsReportedSetAsideAndBegunAgain() throws IOException {
        stores.originals().keep(SESSION, "make", new byte[100_000]);
        restart();
        try (FileChannel file = FileChannel.open(home.data().resolve("originals.db"), StandardOpenOption.WRITE)) {
            file.truncate(3_000);
        }
        assertThat(stores.originals().read(stores.originals().keep(SESSION, "make", new byte[3])))
                .isPresent();
        assertThat(faults).singleElement().asString().contains("was damaged");
        assertThat(home.data()).isDirectoryContaining("glob:**/originals.damaged-*.db");
    }

    @Test
    void theEndOfARepairDoesNotCancelASalvageThatHasBecomeDue() throws IOException {
        stores.documents().put(List.of(new Document("d", "notes", "", "kept", Instant.EPOCH, "/", Map.of())));
        restart();
        stores.archive().file().setAside(true);
        stores.archive().file().markRepaired();
        assertThat(stores.document("d")).isPresent();
    }

    @Test
    void theLogOfADatabaseThatWasSetAsideIsNamedOnceThatIsDeleted() throws IOException {
        Path aside = Files.createFile(Files.createDirectories(home.data()).resolve("archive.damaged-1.db"));
        Path log = Files.createFile(Path.of(aside + "-wal"));
        assertThat(stores.setAside()).containsExactly(aside);
        Files.delete(aside);
        assertThat(stores.setAside()).containsExactly(log);
    }

    @Test
    void countsWaitOutALockAndAreNotLost() throws Exception {
        assertThat(stores.problems()).isEmpty();
        stores.usage().add("s", "Bash", UsageCounters.Counts.result(true, 100, 10));
        try (Connection other = connect("archive");
                Statement statement = other.createStatement()) {
            statement.execute("BEGIN IMMEDIATE");
            assertThatThrownBy(stores.usage()::flush).isInstanceOf(StorageException.class);
        }
        assertThat(stores.usage().bySession(1)).containsEntry("s", UsageCounters.Counts.result(true, 100, 10));
    }

    private Storage storage() {
        return new PluginStorage(
                "sample",
                home,
                stores,
                new StoragePolicy(
                        stores.forgotten(),
                        () -> ConfigText.EMPTY,
                        new Checkouts(stores, root, () -> List.of(".claude/worktrees")),
                        root),
                Mappers.create());
    }

    private void restart() {
        close();
        open();
    }

    private Connection connect(String name) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:sqlite:" + home.data().resolve(name + ".db").toUri());
    }

    private String ask(String name, String sql) throws SQLException {
        try (Connection connection = connect(name);
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            assertThat(row.next()).isTrue();
            return row.getString(1);
        }
    }
}
