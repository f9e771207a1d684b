package dev.kcp.runtime.store.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.kcp.api.search.Document;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.sqlite.SqlSession;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestoreTest {
    @TempDir
    Path root;

    private Home home;
    private Stores stores;
    private Path backup;

    @BeforeEach
    void backUp() throws IOException {
        home = new Home(root.resolve("home"));
        stores = new Stores(home.data(), InstantSource.system(), _ -> {});
        stores.documents()
                .put(List.of(new Document("n1", "notes", "Flyway", "why it hangs", Instant.EPOCH, "/shop", Map.of())));
        backup = root.resolve("backup.zip");
        new Backup(home, stores, List.of()).writeTo(backup);
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @Test
    void aFileThatIsNoBackupChangesNothing() throws IOException {
        Files.writeString(backup, "no backup");

        assertRefused("is not a backup");
    }

    @Test
    void aTruncatedBackupChangesNothing() throws IOException {
        byte[] whole = Files.readAllBytes(backup);
        Files.write(backup, Arrays.copyOf(whole, whole.length / 2));

        assertRefused("is damaged");
    }

    @Test
    void aBackupOfANewerVersionChangesNothing() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(backup)) {
            Path archive = Files.copy(zip.getPath("archive.db"), root.resolve("archive.db"));
            try (var session = new SqlSession(archive, Duration.ZERO, UnaryOperator.identity())) {
                session.script("UPDATE schema_versions SET version = 99 WHERE name = 'kcp'");
            }
            Files.copy(archive, zip.getPath("archive.db"), StandardCopyOption.REPLACE_EXISTING);
        }

        assertRefused("its archive.db has version 99");
    }

    private void assertRefused(String reason) {
        var restore = new Restore(home, List.of(), _ -> fail("the daemon was stopped"));

        assertThatThrownBy(() -> restore.from(backup))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(reason);
        assertThat(stores.document("n1")).isPresent();
        assertThat(home.data()).isDirectoryNotContaining("glob:**/{restoring,*replaced*}");
    }
}
