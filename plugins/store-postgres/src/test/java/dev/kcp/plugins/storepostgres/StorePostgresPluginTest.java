package dev.kcp.plugins.storepostgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class StorePostgresPluginTest {
    @Test
    void everyFileThatItWritesInTheHomeIsDeclaredWithoutAStart() throws IOException {
        try (var kcp = new FakeContext()) {
            assertThat(new HomeIdentity(kcp.storage()).get()).isNotEmpty();
            List<OwnedFile> declared = new StorePostgresPlugin().files();

            assertThat(PrivateFiles.list(kcp.home()))
                    .isNotEmpty()
                    .allMatch(file -> declared.stream()
                            .anyMatch(owned -> owned.covers(file.getFileName().toString())));
        }
    }
}
