package dev.kcp.plugins.syntaxhints;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.project.Project;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.api.transcript.SessionCatalog.Block;
import dev.kcp.api.transcript.SessionCatalog.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PastSessionsTest {
    /** Three sessions with the same blocks. */
    private record Catalog(Path folder, List<Block> blocks, List<String> read) implements SessionCatalog {
        @Override
        public List<About> list(@Nullable Project project, Instant since) {
            return Stream.of("a", "b", "c").map(this::find).toList();
        }

        @Override
        public About find(String id) {
            return new About(id, id, "claude", folder.toString(), "", "", Instant.EPOCH, Instant.EPOCH, "", 1, 4);
        }

        @Override
        public Dialogue read(About session) {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<Block> part(About conversation, int number) {
            read.add(conversation.id());
            return blocks;
        }
    }

    @Test
    void storedSessionsCountAndAreReadOnce(@TempDir Path root) throws IOException {
        try (var work = new Workspace(root)) {
            var catalog = new Catalog(
                    work.project,
                    List.of(
                            new Block(Kind.COMMAND, "cargo build"),
                            new Block(Kind.RESULT, "Finished"),
                            new Block(Kind.COMMAND, "mvn test"),
                            new Block(Kind.COMMAND, "mvn --batchmode"),
                            new Block(Kind.RESULT, "BUILD SUCCESS"),
                            new Block(Kind.FAILURE, "Exit code 1\nUnrecognized option: --batchmode"),
                            new Block(Kind.COMMAND, "tar -xf a.tar")),
                    new ArrayList<>());
            work.kcp.offer(SessionCatalog.class, catalog);
            work.kcp.wake(PastSessions.JOB);
            work.kcp.runJobs();
            work.kcp.wake(PastSessions.JOB);

            assertThat(work.before("cargo build && tar -xf b.tar")).isEmpty();
            assertThat(work.before("mvn test")).startsWith("[kcp] mvn: ");
            assertThat(catalog.read()).containsExactly("a", "b", "c");
        }
    }
}
