package dev.kcp.runtime.store.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.search.Document;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.mask.ForgetRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectNamesTest {
    @TempDir
    Path home;

    private Stores stores;
    private Path shop;

    @BeforeEach
    void open() throws IOException {
        stores = new Stores(home.resolve("data"), InstantSource.system(), _ -> {});
        shop = repository("shop");
        store(shop, Files.createDirectories(shop.resolve("src")), repository("clients/oldclient"));
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"oldclient", "OldClient/", "../clients/oldclient", "~/clients/oldclient"})
    void anotherProjectIsFoundByNameOrPathFromInsideThisOne(String name) {
        assertThat(resolve(name).whole().root()).isEqualTo(home.resolve("clients/oldclient"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"oldclinet", "scratch/oldclient", "/nowhere/oldclient"})
    void aSlipIsAnErrorWithTheNearestName(String name) {
        assertThatThrownBy(() -> resolve(name))
                .isInstanceOf(BadInputException.class)
                .hasMessageMatching(".*nearest are \\S*oldclient, .*");
    }

    @Test
    void anExistingPathComesFirstAndAPartOfARepositoryIsNotTheWhole() throws IOException {
        Files.createDirectories(shop.resolve("oldclient"));
        assertThat(resolve("oldclient").project().root()).isEqualTo(shop);
        assertThatThrownBy(() -> resolve("oldclient").whole())
                .hasMessageContaining("only a part of the project " + shop);
        assertThat(resolve(".").whole().root()).isEqualTo(shop);
    }

    @Test
    void twoOfOneNameAreBothSearchedAndNeitherIsChanged() throws IOException {
        store(repository("archive/oldclient"));
        assertThat(resolve("oldclient").project().checkouts()).hasSize(2);
        assertThatThrownBy(() -> resolve("oldclient").whole())
                .hasMessageContainingAll("archive/oldclient", "clients/oldclient");
    }

    @Test
    void aProjectHasItsStoredPathAsSoonAsAWordInItIsForgotten() throws IOException {
        var projects = new Checkouts(stores, home, List::of);
        assertThat(projects.of(shop).checkouts()).containsExactly(shop);
        stores.forgotten().add(List.of(ForgetRule.text("shop", Instant.EPOCH)));
        assertThat(projects.of(shop).checkouts()).contains(home.resolve("[forgotten]"));
    }

    @Test
    void aProjectThatIsGoneIsKnownByItsPathAndItsName() {
        store(home.resolve("gone/web"));
        assertThat(Stream.of("gone", "../gone")
                        .map(name -> resolve(name).whole().root()))
                .containsOnly(home.resolve("gone"));
    }

    @Test
    void composedAndDecomposedUnicodeNameOneProject() throws IOException {
        Path composed = repository("caf\u00e9");
        store(home.resolve("cafe\u0301/src"));
        for (String name : List.of("caf\u00e9", "../caf\u00e9", "../cafe\u0301")) {
            assertThat(resolve(name).whole().root()).isEqualTo(composed);
            assertThat(resolve(name).whole().checkouts()).contains(home.resolve("cafe\u0301"));
        }
    }

    @Test
    void aPlainFolderKnowsTheRepositoriesInIt() {
        ProjectNames names = new Checkouts(stores, home, () -> List.of(".claude/worktrees")).names();
        assertThat(names.othersIn(resolve("../clients").whole())).containsExactly(home.resolve("clients/oldclient"));
        assertThat(names.othersIn(resolve("~").whole())).hasSize(2);
        assertThat(names.othersIn(resolve(".").whole())).isEmpty();
    }

    private ProjectNames.Match resolve(String name) {
        return new Checkouts(stores, home, () -> List.of(".claude/worktrees"))
                .names()
                .resolve(name, shop);
    }

    private Path repository(String name) throws IOException {
        return Files.createDirectories(home.resolve(name).resolve(".git")).getParent();
    }

    private void store(Path... folders) {
        stores.documents()
                .put(Stream.of(folders)
                        .map(folder -> new Document(
                                folder.toString(), "notes", "", "x", Instant.EPOCH, folder.toString(), Map.of()))
                        .toList());
    }
}
