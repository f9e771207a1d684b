package dev.kcp.plugins.claudecode.hook;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.InstantSource;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeldOutputsTest {
    private static final Session SESSION = new Session("s", null, Path.of("/shop"), null);
    private static final String START =
            IntStream.rangeClosed(1, 9_000).mapToObj(n -> "unit " + n + "\n").collect(joining());
    private static final String CUT = Client.cut(START.substring(0, 30_000));

    @TempDir
    Path tasks;

    private final HeldOutputs held = new HeldOutputs(InstantSource.system());

    @AfterEach
    void stop() {
        held.close();
    }

    @Test
    void anOutputIsReadWholeAfterTheClientHasDeletedIt() throws IOException {
        begin("a");
        Path file = Files.writeString(tasks.resolve("1.output"), "");
        begin("another, at whose start the folder is looked at");
        Files.writeString(file, START + "the real end", StandardOpenOption.APPEND);
        Files.delete(file);

        assertThat(Client.read(held.take(SESSION, "a", CUT).orElseThrow().source()))
                .isEqualTo(START + "the real end");
    }

    @Test
    void ofCommandsAtOnceEachGetsItsOwn() throws IOException {
        begin("a");
        begin("b");
        Files.writeString(tasks.resolve("1.output"), "b\n" + START + "end of b");
        Files.writeString(tasks.resolve("2.output"), START + "end of a");

        assertThat(Client.read(held.take(SESSION, "a", CUT).orElseThrow().source()))
                .endsWith("end of a");
        assertThat(Client.read(held.take(SESSION, "b", Client.cut(("b\n" + START).substring(0, 30_000)))
                        .orElseThrow()
                        .source()))
                .endsWith("end of b");
    }

    @Test
    void anOutputsFirstLineIsNotTakenForTheClientsWordsBeforeAnother() throws IOException {
        begin("a");
        begin("b");
        Files.writeString(tasks.resolve("1.output"), START + "end of a");
        Files.writeString(tasks.resolve("2.output"), "b\n" + START + "end of b");

        assertThat(Client.read(held.take(SESSION, "b", Client.cut(("b\n" + START).substring(0, 30_000)))
                        .orElseThrow()
                        .source()))
                .endsWith("end of b");
    }

    @Test
    void outputsThatDifferOnlyInWhatWasLostAreGivenToNeither() throws IOException {
        begin("a");
        begin("b");
        Files.writeString(tasks.resolve("1.output"), START + "end of b");
        Files.writeString(tasks.resolve("2.output"), START + "end of a");

        assertThat(held.take(SESSION, "a", CUT)).isEmpty();
        assertThat(held.take(SESSION, "b", CUT)).isEmpty();
    }

    @Test
    void aFileFromBeforeTheCallAndALinkAreNotItsOutput(@TempDir Path elsewhere) throws IOException {
        Files.writeString(tasks.resolve("old.output"), START);
        begin("a");
        Files.createSymbolicLink(tasks.resolve("agent.output"), Files.writeString(elsewhere.resolve("other"), START));

        assertThat(held.take(SESSION, "a", CUT)).isEmpty();
    }

    private void begin(String call) {
        held.begin(SESSION, call, Set.of(tasks));
    }
}
