package dev.kcp.runtime.store.mask;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.search.Document;
import dev.kcp.runtime.base.Regexes;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.base.config.ConfigText;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.secret.CustomPatterns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretPatternsTest {
    @TempDir
    Path folder;

    @Test
    void aPatternMasksItsGroupOrAllOfItsMatchAlsoThroughColours() {
        var patterns = new CustomPatterns(List.of("ACME-[0-9]{4,6}", "badge (\\w+)", "mask"));
        String masked = patterns.mask("ACME-\033[1m12345\033[0m and badge x7\n");
        assertThat(masked).isEqualTo("[masked]\033[0m and badge [masked]\n");
        assertThat(patterns.mask(masked)).isEqualTo(masked);
    }

    @ParameterizedTest
    @ValueSource(strings = {"(a", "a*", "(?<=a)b", "(a{1000}){1000}"})
    void oneThatCannotWorkIsRefused(String regex) {
        assertThatThrownBy(() -> Regexes.checkMaskPattern(regex)).hasMessageStartingWith("must be");
    }

    @Test
    void aPluginsPatternHoldsBeforeItsNextStartAndUntilItIsGone() throws IOException {
        SecretPatterns first = patterns("");
        first.offer("team", () -> List.of("ACME-\\d+"));
        first.retain(Set.of("team"));
        SecretPatterns second = patterns("");
        assertThat(second.get().mask("ACME-1")).isEqualTo("[masked]");
        second.retain(Set.of());
        assertThat(patterns("").get().isEmpty()).isTrue();
    }

    @Test
    void oneThatLooksLikeAnIdIsMaskedInTextAndLeavesSessionsTheirIds() throws IOException {
        String id = "36b0d247-0000-4000-8000-000000000000";
        try (var stores = new Stores(
                folder, InstantSource.system(), _ -> {}, patterns("privacy.mask_patterns: ['[-0-9a-f]{36}']"))) {
            stores.documents()
                    .put(List.of(new Document(
                            "d",
                            "notes",
                            "key " + id,
                            id,
                            Instant.EPOCH,
                            "",
                            Map.of(Document.SESSION_ID, id, "key", id))));
            Document stored = stores.document("d").orElseThrow();
            assertThat(List.of(stored.title(), stored.text())).containsExactly("key [masked]", "[masked]");
            assertThat(stored.fields()).isEqualTo(Map.of(Document.SESSION_ID, id, "key", "[masked]"));
        }
    }

    private SecretPatterns patterns(String settings) throws IOException {
        ConfigText config = new ConfigFile(Files.writeString(folder.resolve("config.yaml"), settings)).refresh();
        return new SecretPatterns(folder.resolve("patterns.json"), () -> config);
    }
}
