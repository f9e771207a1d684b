package dev.kcp.plugins.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.search.Chunk;
import dev.kcp.api.search.Embedder;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Team;
import dev.kcp.api.service.CommandCatalog;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.service.StatsSection;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.testkit.FakeContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ExamplePluginTest {
    @AutoClose
    final FakeContext kcp = new FakeContext().start(new ExamplePlugin());

    @Test
    void aNoteIsFoundByItsWords() {
        kcp.call("example_note", new NoteTool.Arguments("Rotate the keys on Monday"));
        assertThat(kcp.search().find(Query.of("monday keys")))
                .extracting(Hit::id)
                .containsExactly("note1");
    }

    @Test
    void theJobIndexesANoteWithAPassageForEachLine() throws Exception {
        note("Rotate the keys\n\nThen restart");
        assertThat(kcp.index().get("note1")).isEmpty();
        kcp.runJobs();
        assertThat(kcp.index().chunks("note1")).extracting(Chunk::firstLine).containsExactly(1, 3);
        assertThat(first(StatsSection.class).report().call().data()).isEqualTo(new Notes.Count(1));
    }

    @Test
    void anUrgentNoteComesBeforeABetterMatch() {
        note("Urgent: the keys leak");
        note("Rotate the keys on Monday");

        assertThat(kcp.search().find(Query.of("monday keys")))
                .extracting(Hit::id)
                .containsExactly("note1", "note2");
    }

    @Test
    void aBlankNoteIsRefused() {
        assertThatThrownBy(() -> note(" ")).isInstanceOf(BadInputException.class);
    }

    @Test
    void theNewestNoteOutlivesACompactionButNotForgetting() {
        note("Rotate the keys");
        assertThat(kcp.raise(kcp.events().start("startup"))).isEmpty();
        assertThat(kcp.raise(kcp.events().start("compact")))
                .singleElement()
                .asString()
                .endsWith("Rotate the keys");

        kcp.forget(kcp.events().session().id());
        assertThat(kcp.raise(kcp.events().start("compact"))).isEmpty();
        assertThat(kcp.search().find(Query.of("keys"))).isEmpty();
        assertThatThrownBy(() -> note("Another")).hasMessageContaining("forgotten");
    }

    @Test
    void nothingBundledIsReplacedUnasked() {
        assertThat(List.of(IndexStore.class, Embedder.class, CommandCatalog.class, Team.class))
                .allMatch(type -> kcp.services(type).isEmpty());
    }

    @Test
    void theStoreIsFilledWithWhatCameBeforeIt() {
        note("Rotate the keys");
        kcp.runJobs();
        kcp.set("example.store", "true");
        assertThat(kcp.search().find(Query.of("rot*").meaning(0)))
                .extracting(Hit::id)
                .containsExactly("note1");
    }

    @Test
    void theHealthCheckNamesSettingsThatDoNotGoTogether() throws Exception {
        kcp.set("example.store", "true");
        assertThat(first(HealthCheck.class).check(kcp.home())).isEmpty();
        kcp.set("example.embedder", "true");
        assertThat(first(HealthCheck.class).check(kcp.home())).hasSize(1);
    }

    @Test
    void textsThatAreSpeltAlikeAreNear() throws Exception {
        kcp.set("example.embedder", "true");
        assertThat(product("migration", "migraton")).isGreaterThan(product("migration", "keyboard") + 4);
    }

    @Test
    void aCommandIsNamedByItsProgram() {
        kcp.set("example.catalog", "true");
        assertThat(first(CommandCatalog.class)
                        .describe(kcp.events().session(), "CI=1 ./gradlew test")
                        .orElseThrow()
                        .name())
                .isEqualTo("gradlew");
    }

    @Test
    void anotherAgentsLinesBecomeEntries() {
        TranscriptReader reader = first(TranscriptReader.class);
        assertThat(reader.folders(Map.of("HOME", "/h"))).containsExactly(Path.of("/h/.example-chat"));
        assertThat(reader.folders(Map.of("HOME", "/h", ChatReader.FOLDER, "/chats")))
                .containsExactly(Path.of("/chats"));
        assertThat(reader.open(Path.of("c.jsonl")).parse("""
                {"chat": "c", "id": "1", "folder": "/shop", "role": "user", "text": "Hello"}"""))
                .containsExactly(new Entry.Prompt(new Origin("c", "", "/shop", "", "", null), "1", "Hello"));
    }

    @Test
    void aTeammatesNoteIsFoundWithItsAuthorAndLine() throws Exception {
        Files.writeString(kcp.home().resolve("ops.txt"), "Feed the cat\r\n\r\nRotate the keys\r\n");
        kcp.set("example.team", kcp.home().toString());
        Team.Found found = first(Team.class).find(Query.of("key")).getFirst();
        assertThat(List.of(found.author(), found.line(), found.passage().text()))
                .containsExactly("ops", 3, "Rotate the keys");
        assertThat(first(Team.class).read(found.passage().id()).orElseThrow()).startsWith("Feed the cat");
    }

    private void note(String text) {
        kcp.call("example note", new NoteTool.Arguments(text));
    }

    private <T> T first(Class<T> type) {
        return kcp.services(type).getFirst();
    }

    private double product(String one, String other) throws Exception {
        float[] a = first(Embedder.class).embed(one);
        float[] b = first(Embedder.class).embed(other);
        return IntStream.range(0, a.length).mapToDouble(n -> a[n] * b[n]).sum();
    }
}
