package dev.kcp.plugins.storepostgres.team;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.project.Project;
import dev.kcp.api.search.Document;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedCheckoutsTest {
    private final FakeContext context = new FakeContext();
    private final FolderHistory history = new FolderHistory(context);
    private final Set<Path> places = new HashSet<>();
    private Set<Path> includesOlder = Set.of();
    private UnaryOperator<String> mask = UnaryOperator.identity();

    @TempDir
    Path disk;

    private Path shop;

    @BeforeEach
    void name() {
        shop = disk.resolve("shop");
        places.add(shop);
    }

    @AfterEach
    void close() {
        context.close();
    }

    @Test
    void sessionsFromBeforeACheckoutStayOutUnlessTheUserVouchesForThem() throws IOException {
        Instant before = tick();
        checkout(shop, "shop");
        Instant between = tick();
        Path clone = checkout(disk.resolve("clone"), "shop");
        places.add(clone);

        assertThat(isShared(shop, before)).isFalse();
        assertThat(isShared(shop, between)).isTrue();
        assertThat(isShared(clone, between)).isFalse();
        assertThat(isShared(clone, tick())).isTrue();
        includesOlder = Set.of(shop);
        assertThat(isShared(shop, before)).isTrue();
        assertThat(isShared(clone, before)).isFalse();
    }

    @Test
    void aMovedRepositoryKeepsItsFormerPlaceAndTakesInNothingAtItsNewOne() throws IOException {
        Instant before = tick();
        Path former = checkout(disk.resolve("former"), "shop");
        Files.createDirectory(former.resolve("web"));
        Instant between = tick();
        Files.move(former, shop);
        places.add(former);

        assertThat(isShared(former.resolve("web"), between)).isTrue();
        assertThat(isShared(former, before)).isFalse();
        assertThat(isShared(shop, between)).isFalse();
        Files.createFile(shop.resolve("hides-the-move"));
        assertThat(isShared(shop, between)).isFalse();
        assertThat(isShared(shop, tick())).isTrue();
    }

    @Test
    void aFreshCloneGoesOnFromTheLastOneOnlyIfItsRemoteIsTheSame() throws IOException {
        Path other = checkout(disk.resolve("other"), "other");
        checkout(shop, "shop");
        Instant first = tick();
        assertThat(isShared(shop, first)).isTrue();

        Files.move(shop, disk.resolve("first"));
        checkout(shop, "shop");
        assertThat(isShared(shop, first)).isTrue();

        Files.move(shop, disk.resolve("second"));
        Files.createFile(Files.move(other, shop).resolve("hides-the-move"));
        assertThat(isShared(shop, first)).isFalse();
        assertThat(isShared(shop, tick())).isTrue();
    }

    @Test
    void aRepositoryBelowASharedFolderStaysOutAlsoWhenItIsGone() throws IOException {
        checkout(shop, "shop");
        Path nested = checkout(shop.resolve("vendor/lib"), "lib");
        Path web = Files.createDirectory(shop.resolve("web"));
        Instant then = tick();

        assertThat(isShared(nested.resolve("src"), then)).isFalse();
        assertThat(isShared(nested, then)).isFalse();
        assertThat(isShared(web, then)).isTrue();

        Files.move(nested.resolve(".git"), disk.resolve("removed"));
        Files.delete(web);
        assertThat(isShared(nested, then)).isFalse();
        assertThat(isShared(web, then)).isTrue();
        assertThat(isShared(shop.resolve("never-seen"), then)).isFalse();
        assertThat(isShared(shop.resolve(".claude/worktrees/gone"), then)).isTrue();
    }

    @Test
    void aPlainFolderSharesItsOwnPastAndNoRepositoryInIt() throws IOException {
        Path nested = checkout(shop.resolve("client"), "client");

        assertThat(isShared(shop, Instant.EPOCH)).isTrue();
        assertThat(isShared(nested, tick())).isFalse();
    }

    @Test
    void aForgottenWordInThePathChangesNoVerdict() throws IOException {
        Instant before = tick();
        checkout(shop, "shop");
        mask = text -> text.replace("shop", "[forgotten]");
        Path stored = disk.resolve("[forgotten]");
        places.add(stored);

        assertThat(isShared(stored, before)).isFalse();
        assertThat(isShared(stored, tick())).isTrue();
    }

    private boolean isShared(Path folder, Instant time) {
        context.advance(Duration.between(context.clock().instant(), Instant.now()));
        return new SharedCheckouts(List.of(new Project(shop, places)), includesOlder, history, mask)
                .projectOf(new Document("a:1", "sessions", "", "text", time, folder.toString(), Map.of()))
                .isPresent();
    }

    private Path checkout(Path top, String name) throws IOException {
        tick();
        Path git = Files.createDirectories(top.resolve(".git"));
        Files.writeString(git.resolve("description"), "");
        Files.writeString(git.resolve("config"), "[remote \"origin\"]\n\turl = git@example.com:" + name + ".git\n");
        return top;
    }

    /** A moment after all that is on disk, and before all that follows, by the file system's own clock. */
    private Instant tick() throws IOException {
        Instant moment = diskTimeAfter(diskTimeAfter(Instant.EPOCH));
        diskTimeAfter(moment);
        return moment;
    }

    private Instant diskTimeAfter(Instant earlier) throws IOException {
        Instant now;
        do {
            now = Files.getLastModifiedTime(Files.writeString(disk.resolve("clock"), "tick"))
                    .toInstant();
        } while (now.toEpochMilli() <= earlier.toEpochMilli());
        return now;
    }
}
