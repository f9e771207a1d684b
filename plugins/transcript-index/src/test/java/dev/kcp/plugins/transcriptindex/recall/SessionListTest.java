package dev.kcp.plugins.transcriptindex.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.plugins.transcriptindex.History;
import dev.kcp.plugins.transcriptindex.SessionFile;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionListTest {
    @AutoClose
    final History history = new History();

    private SessionCatalog catalog;

    @BeforeEach
    void scan() throws Exception {
        List<String> titles = List.of("Ändere [a] den Preis", "Add 2^3*x", "Fix the cart", "Fix the tax");
        for (int n = 0; n < titles.size(); n++) {
            SessionFile session =
                    history.session("s" + n).after(Duration.ofDays(n)).with("cwd", n % 2 == 0 ? "/shop" : "/bank");
            session.prompt(titles.get(n)).answer("Done");
            session.subagent("a1b2c3d" + n).prompt("Fix it");
        }
        history.scan();
        catalog = history.kcp.services(SessionCatalog.class).getFirst();
    }

    @Test
    void aPageIsPartOfTheListAndCountsAllOfIt() {
        List<SessionCatalog.About> all = catalog.list(null, Instant.EPOCH);

        assertThat(catalog.page(null, Instant.EPOCH, "", 1, 2))
                .isEqualTo(new SessionCatalog.Page(4, all.subList(1, 3)));
        assertThat(catalog.page(null, all.get(1).ended(), "", 0, 1))
                .isEqualTo(new SessionCatalog.Page(2, all.subList(0, 1)));
        assertThat(catalog.page(history.kcp.projects().of(Path.of("/shop")), Instant.EPOCH, "fix", 0, 9)
                        .sessions())
                .containsExactly(all.get(1));
    }

    @ParameterizedTest
    @CsvSource({"FIX, 2", "äNDERE, 1", "[a], 1", "2^3*, 1", "*, 1", "?, 0", "%, 0", "-, 0"})
    void aTitleIsFilteredByPlainTextInAnyCase(String words, long total) {
        assertThat(catalog.page(null, Instant.EPOCH, words, 0, 9).total()).isEqualTo(total);
    }

    @Test
    void theFolderThatWasLastActiveComesFirst() {
        assertThat(catalog.folders(9)).containsExactly("/bank", "/shop");
        assertThat(catalog.folders(1)).containsExactly("/bank");
    }
}
