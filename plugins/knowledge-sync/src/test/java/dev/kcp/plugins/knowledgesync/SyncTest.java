package dev.kcp.plugins.knowledgesync;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.api.tool.Reply;
import dev.kcp.testkit.NoRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SyncTest extends Fixture {
    @Test
    void aSyncIndexesOnlyWhatChangedAndRemovingASourceLeavesItsFiles() throws IOException {
        Path note = write("a.md", "ocelot");
        add();
        Files.setLastModifiedTime(note, FileTime.from(Instant.parse("2025-01-01T00:00:00Z")));

        assertThat(sync().text()).contains("1 file indexed (0 new, 0 changed, 0 removed)");
        assertThat(kcp.call("knowledge remove", new SourceTools.RemoveCommand("NOTES", null))
                        .text())
                .contains("1 file");
        assertThat(found("ocelot")).isEmpty();
        assertThat(note).exists();
    }

    @Test
    void aNoteThatIsSavedByRenamingDuringSyncsIsIndexedOnceAsItEnds() throws IOException {
        Path note = write("a.md", "ocelot");
        add();

        CompletableFuture<Boolean> syncs =
                CompletableFuture.supplyAsync(() -> IntStream.range(0, 30).noneMatch(_ -> sync().failed()));
        while (!syncs.isDone()) {
            Files.move(write("a.md.tmp", "ocelot draft"), note, ATOMIC_MOVE);
        }
        assertThat(syncs.join()).isTrue();
        Files.move(write("a.md.tmp", "ocelot margay"), note, ATOMIC_MOVE);

        assertThat(sync().text()).contains("1 file indexed");
        assertThat(found("ocelot margay")).containsExactly("a.md");
        assertThat(found("draft")).isEmpty();
    }

    @Test
    void anEditByAnyAgentsToolIsReadWhereTheSystemReportsNone() throws IOException {
        Path note = write("a.md", "ocelot");
        // A write through a hard link raises no event in the watched folder.
        Path unwatched = Files.createLink(vault.resolveSibling("a.md"), note);
        add();
        kcp.runJobs();
        Files.writeString(unwatched, "a margay");
        assertThat(found("margay")).isEmpty();

        kcp.raise(kcp.events()
                .after(new ToolCall("1", "write_file", Map.of(), ToolCall.Kind.EDIT, note.toString()), "", 0));

        assertThat(found("margay")).containsExactly("a.md");
    }

    @Test
    void aMissingRootOrAnEmptyMountPointNeverEmptiesTheIndex() throws Exception {
        write("a.md", "ocelot");
        add();
        Path away = Files.move(vault, vault.resolveSibling("away"));

        Reply missing = sync();
        assertThat(missing.exitCode()).isOne();
        assertThat(missing.text()).contains("the folder is missing");
        assertThat(kcp.services(HealthCheck.class)
                        .getFirst()
                        .check(away)
                        .getFirst()
                        .what())
                .contains("'notes' at " + vault);
        Files.createDirectory(vault);
        assertThat(sync().exitCode()).isOne();
        assertThat(found("ocelot")).containsExactly("a.md");

        Files.writeString(away.resolve("b.md"), "margay");
        Files.move(away, vault, REPLACE_EXISTING);
        assertThat(found("margay")).containsExactly("b.md");
        Files.delete(vault.resolve("a.md"));
        Files.delete(vault.resolve("b.md"));
        kcp.advance(Duration.ofHours(1));
        assertThat(found("ocelot margay")).isEmpty();
    }

    @Test
    void aFileThatCannotBeIndexedIsReportedAndTheOthersAreIndexed() throws IOException {
        write("broken.md", "---\na: b: c\n---\nocelot");
        write("huge.txt", "ocelot ".repeat(1_300_000));
        write("image.png", "ocelot\0");
        write(".env", "ocelot");
        write("quoted.md", "The log had a \uFFFD in it.");
        Files.writeString(vault.resolve("wide.md"), "ocelot", UTF_16);
        Files.writeString(vault.resolve("western.md"), "café", ISO_8859_1);
        Files.writeString(vault.resolve("Western.java"), "// ocelot Günther", ISO_8859_1);
        Files.createSymbolicLink(vault.resolve("team"), kcp.home());

        assertThat(add())
                .contains(
                        "3 files",
                        "broken.md: indexed without its properties",
                        "western.md: not indexed, since it is not UTF-8",
                        "huge.txt: not indexed",
                        "Western.java: not indexed",
                        "team: skipped, since it is a symbolic link")
                .doesNotContain("image.png", "quoted.md", "wide.md");
        assertThat(found("ocelot")).containsExactlyInAnyOrder("broken.md", "wide.md");
    }

    @Test
    void anAgentThatMayReadNothingCannotSyncAndSoHidesNoChangedFile() throws IOException {
        var agent = new Caller(new Session("s", null, vault, null), Map.of());
        kcp.call("knowledge add", new SourceTools.Add(".", "notes", null, List.of()), agent);
        write("a.md", "ocelot");
        kcp.offer(Permissions.class, new NoRules() {
            @Override
            public Optional<Rule> refusing(ToolCall call) {
                return Optional.of(new Rule("no reading", "", "a sandbox"));
            }
        });

        assertThatThrownBy(() -> kcp.call("knowledge sync", new SourceTools.SyncArguments(null), agent))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no reading in a sandbox");
        assertThat(sync().text()).contains("1 file indexed");
    }

    @Test
    void aFolderThatCannotBeASourceIsRefusedWithTheCause() throws IOException {
        add();
        Files.createDirectory(vault.resolveSibling(".ssh"));

        Map.of(
                        "does not exist",
                        new SourceTools.Add("nowhere", null, null, List.of()),
                        "already stands for " + vault,
                        new SourceTools.Add(".", "Notes", null, List.of()),
                        "cannot be read",
                        new SourceTools.Add(".", null, "*.{md", List.of()),
                        "folder_tags",
                        new SourceTools.Add(".", null, null, List.of("tags")),
                        "credentials",
                        new SourceTools.Add(".ssh", null, null, List.of()))
                .forEach((cause, arguments) -> assertThatThrownBy(() -> kcp.call("knowledge add", arguments, person()))
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContaining(cause));
    }

    @Test
    void nothingIsSyncedWhileItIsOff() throws IOException {
        write("a.md", "ocelot");
        add();
        kcp.set("knowledge.enabled", "false");
        write("b.md", "ocelot");

        assertThatThrownBy(this::sync).isInstanceOf(BadInputException.class).hasMessageContaining("knowledge.enabled");
        assertThat(found("ocelot")).containsExactly("a.md");
        kcp.set("knowledge.enabled", "true");
        assertThat(found("ocelot")).containsExactlyInAnyOrder("a.md", "b.md");
    }
}
