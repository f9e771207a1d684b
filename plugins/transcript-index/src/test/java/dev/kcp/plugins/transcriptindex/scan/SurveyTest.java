package dev.kcp.plugins.transcriptindex.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Storage;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.plugins.transcriptindex.History;
import dev.kcp.plugins.transcriptindex.store.Recorder;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SurveyTest {
    private static final String KEY = "019a1b2c";
    private static final String SESSION = KEY + "-0001-7000-8000-00000000000a";
    private static final String SUBAGENT = "029a1b2c-0002-7000-8000-00000000000b";
    private static final String CONTEXT = "\nat\t2026-03-01T11:00:00.250Z\ncontext\t<context> This is the client\n";
    private static final String FIRST = SESSION + CONTEXT + "at\t2026-03-01T12:00:00Z\nuser\tOne\n";
    private static final String MENDED = "> One\n\n> Two\n\n> Three\n";

    @AutoClose
    final History history = new History();

    private final TabReader reader = new TabReader();

    @BeforeEach
    void offerTheReader() {
        history.kcp.offer(TranscriptReader.class, reader);
    }

    @Test
    void aSessionOfSeveralFilesIsReplacedOnce() throws Exception {
        storeThreeFiles();

        revise();

        assertThat(history.text(KEY)).isEqualTo(MENDED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "b", "c"})
    void aSessionThatLacksAFileStaysWholeAndGoesOn(String gone) throws Exception {
        String stored = storeThreeFiles();
        Files.delete(file(gone));

        revise();
        history.write(".tabs/d", SESSION + "\nat\t2026-03-01T12:03:00Z\nuser\tFour\n");
        history.scan(true, true);

        assertThat(history.text(KEY)).isEqualTo(stored + "\n> Four\n");
    }

    @Test
    void aFileThatLostItsLastCommandReplacesNothing() throws Exception {
        history.write(".tabs/a", FIRST + "at\t2026-03-01T12:00:00.100Z\nrun\tls\tburrow.c\t0\n");
        history.scan();
        history.write(".tabs/a", FIRST);

        revise();

        assertThat(history.text(KEY)).contains("burrow.c").containsOnlyOnce("One");
    }

    @Test
    void aFileThatCannotBeReadCostsNoText() throws Exception {
        String stored = storeThreeFiles();
        Files.move(file("b"), file("b.gz"));

        revise();

        assertThat(history.text(KEY)).isEqualTo(stored);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void aFileThatVanishesAtAnyPassCostsNoText(int pass) throws Exception {
        storeThreeFiles();
        var passes = new AtomicInteger();
        reader.onOpen = _ -> {
            if (passes.incrementAndGet() == pass) {
                assertThat(file("b").toFile().delete()).isTrue();
            }
        };

        revise();

        assertThat(file("b")).doesNotExist();
        assertThat(history.text(KEY)).endsWith(MENDED).containsOnlyOnce("Two");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aFileThatIsCutShortBetweenTwoPassesCostsNoText(int pass) throws Exception {
        history.write(".tabs/a", FIRST + "user\tTwo\n");
        history.scan();
        var passes = new AtomicInteger();
        reader.onOpen = file -> {
            if (passes.incrementAndGet() == pass) {
                assertThatCode(() -> Files.writeString(file, FIRST)).doesNotThrowAnyException();
            }
        };

        revise();

        assertThat(history.text(KEY)).endsWith("> One\n\n> Two\n");
    }

    @Test
    void aFileThatIsRewrittenBetweenTwoPassesCostsNoText() throws Exception {
        String start = SESSION + "\nuser\tOne\n";
        history.write(".tabs/a", start + "user\tTwo\n");
        history.scan();
        var passes = new AtomicInteger();
        reader.onOpen = file -> {
            if (passes.incrementAndGet() == 2) {
                String rewound = start + "at\t2026-03-01T12:01:00Z\nuser\tThree\n";
                assertThatCode(() -> Files.writeString(file, rewound)).doesNotThrowAnyException();
            }
        };

        revise();

        assertThat(history.text(KEY)).isEqualTo(MENDED);
    }

    @Test
    void aRecordThatTheNewReaderFailsOnCostsNoText() throws Exception {
        history.write(".tabs/a", SESSION + "\nuser\tOne\nodd\tTwo\nuser\tThree\n");
        history.scan();

        revise();

        assertThat(history.text(KEY)).isEqualTo(MENDED);
    }

    @Test
    void aRecordThatNoReaderUnderstandsDoesNotKeepItsSessionFromBeingReplaced() throws Exception {
        history.write(".tabs/a", FIRST + "damaged\n");
        history.scan();

        revise();

        assertThat(history.text(KEY)).isEqualTo("> One\n");
    }

    @Test
    void whatWasStoredBeforeItsFolderWasExcludedStays() throws Exception {
        history.write(".tabs/a", SESSION + "\nuser\tOne\nin\t/acme\nuser\tTwo\n");
        history.scan();

        reviseWith("mayKeep", given -> !given[1].equals("/acme"));

        assertThat(history.search("Two")).hasSize(1);
    }

    @Test
    void aFileThatOnlyTheScanCanReadReplacesNothing() throws Exception {
        history.write(".tabs/a", FIRST + "user\tTwo\n");
        history.scan();
        String stored = history.text(KEY);
        history.write(".tabs/a", FIRST);
        reader.onOpen = _ -> {
            reader.onOpen = _ -> {};
            throw new IllegalStateException("not now");
        };

        revise();

        assertThat(history.text(KEY)).isEqualTo(stored);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "user\tFind the numbat\n"})
    void theOnlyCopyOfAParentsHistoryStays(String own) throws Exception {
        history.write(".tabs/b", SUBAGENT + "\t" + SESSION + "\ncopy\tFeed the quokka\n" + own);
        history.scan();
        String stored = history.text("029a1b2c");

        revise();

        assertThat(history.text("029a1b2c")).contains("quokka").isEqualTo(stored);
    }

    @Test
    void aCopyStaysIfTheStoredParentLacksSomeOfIt() throws Exception {
        history.write(".tabs/a", FIRST);
        history.write(".tabs/b", SUBAGENT + "\t" + SESSION + "\ncopy\tOne\ncopy\tFeed the quokka\nuser\tFind it\n");
        history.scan();

        revise();

        assertThat(history.search("quokka")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCopyGoesIfItsTextIsStoredAboveIt(boolean parentHasFile) throws Exception {
        String copy = "\t" + SESSION + CONTEXT + "copy\tOne\n";
        history.write(".tabs/a", FIRST);
        history.write(".tabs/b", SUBAGENT + copy + "user\tFind the numbat\n");
        history.write(".tabs/c", "039a1b2c" + copy + "copy\tFind the numbat\nuser\tDig\n");
        history.scan();
        if (!parentHasFile) {
            Files.delete(file("a"));
        }

        revise();

        assertThat(list()).hasLineCount(1);
        assertThat(history.text(KEY)).endsWith("> One\n");
        assertThat(history.search("numbat")).hasSize(1);
    }

    @Test
    void aFileMayBeCompressedBeforeOrAfterItIsReadAnew() throws Exception {
        storeThreeFiles();
        compress("c");

        revise();
        compress("a");
        history.scan();

        assertThat(history.text(KEY)).isEqualTo(MENDED);
    }

    @Test
    void aHookBeforeTheFirstScanCostsNoText() throws Exception {
        String stored = storeThreeFiles();
        Files.delete(file("a"));
        reader.revision = 1;
        var follower = new SessionFollower(history.kcp, new Recorder(history.kcp, history.database));

        follower.note(new Session(SESSION, null, History.PROJECT, file("c")));
        follower.job().task().run((_, _) -> {});

        assertThat(history.text(KEY)).isEqualTo(stored);
    }

    @Test
    void aSessionOfNothingButContextIsRemoved() throws Exception {
        history.write(".tabs/a", SESSION + CONTEXT);
        history.scan();
        assertThat(list()).contains("<context>");

        revise();

        assertThat(list()).doesNotContain(KEY);
        assertThat(history.search("client")).isEmpty();
    }

    @Test
    void aFileOfNothingButContextDoesNotRemoveWhatAnotherHeld() throws Exception {
        String stored = storeThreeFiles();
        history.write(".tabs/a", SESSION + CONTEXT);
        Files.delete(file("b"));
        Files.delete(file("c"));

        revise();

        assertThat(history.text(KEY)).isEqualTo(stored);
    }

    @Test
    void aSubagentThatMovesKeepsItsIdThoughItsParentsBeginsAlike() throws Exception {
        history.write(".tabs/b", KEY + "-0002\t" + SESSION + "\nuser\tFind the numbat\n");
        history.scan();
        history.write(".tabs/a", FIRST);

        revise();

        assertThat(history.text(KEY)).isEqualTo("> Find the numbat\n");
        assertThat(list()).hasLineCount(1).startsWith(KEY + "-0 ").endsWith("One");
        assertThat(history.call("agents list", Map.of("session", SESSION)).text())
                .startsWith(KEY + " ");
    }

    @Test
    void aSubagentThatWasForgottenAsASessionDoesNotComeBack() throws Exception {
        storeParentAndSubagent();
        history.kcp.forget(SUBAGENT);

        revise();

        assertThat(history.search("numbat")).isEmpty();
        assertThat(history.text(KEY)).isEqualTo("> One\n");
    }

    @Test
    void aForgottenSessionStaysOutAndTakesItsSubagentsAlong() throws Exception {
        storeParentAndSubagent();
        history.kcp.forget(SESSION);

        revise();

        assertThat(history.search("numbat")).isEmpty();
        assertThat(history.database.query("SELECT key FROM transcript_index_conversations", row -> row.text("key")))
                .isEmpty();
    }

    @Test
    void aSubagentWhoseFileIsCutShortStaysASessionAndIsStoredOnce() throws Exception {
        String start = SUBAGENT + "\t" + SESSION + "\nuser\tFind the numbat\n";
        history.write(".tabs/b", start + "user\tAnd the quokka\n");
        history.scan();
        history.write(".tabs/b", start);

        revise();

        assertThat(history.search("numbat")).hasSize(1).isEqualTo(history.search("quokka"));
    }

    @Test
    void forgottenTextStaysOutAndDoesNotKeepItsSessionFromBeingReplaced() throws Exception {
        history.write(".tabs/a", FIRST + "user\tFeed the zebrafish now\n");
        UnaryOperator<String> forget = text -> text.replaceAll("zebrafish|client", "[forgotten]");
        history.scan();
        Document part = history.kcp.index().get(KEY + ":1").orElseThrow();
        history.kcp.index().put(List.of(part.withText(forget.apply(part.text()))));

        reviseWith("mask", given -> forget.apply((String) given[0]));

        assertThat(history.text(KEY)).isEqualTo("> One\n\n> Feed the [forgotten] now\n");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSessionOfTheFirstReleaseIsReplacedOrKeptLikewise(boolean isWhole) throws Exception {
        String stored = storeThreeFiles();
        history.database.write(transaction -> {
            transaction.update("UPDATE transcript_index_conversations SET old_parts = parts, needs_backfill = 1");
            transaction.update("UPDATE transcript_index_seen SET old = 1");
            transaction.update("UPDATE transcript_index_cursors SET size = -1, byte_offset = 0");
        });
        if (!isWhole) {
            Files.delete(file("a"));
        }

        revise();

        assertThat(history.text(KEY)).isEqualTo(isWhole ? MENDED : stored);
    }

    @Test
    void theFilesOfAnotherReaderAreNotReadAgain() throws Exception {
        history.session("own").prompt("Feed the wombat");
        history.write(".tabs/a", FIRST);
        history.scan();
        reader.revision = 1;

        assertThat(history.scan().files()).isOne();
    }

    /** The fake context forgets no text, and excludes no folder. */
    private void reviseWith(String storageMethod, Function<Object[], Object> answer) throws Exception {
        Storage storage = overriding(Storage.class, history.kcp.storage(), storageMethod, answer);
        PluginContext context = overriding(PluginContext.class, history.kcp, "storage", _ -> storage);
        reader.revision = 1;
        var scans = new ScanScheduler(context, new Recorder(context, history.database));
        scans.job().task().run((_, _) -> {});
    }

    private static <T> T overriding(Class<T> type, T target, String name, Function<Object[], Object> answer) {
        InvocationHandler handler = (_, method, given) -> {
            boolean isOverridden = method.getName().equals(name);
            return isOverridden ? answer.apply(given) : method.invoke(target, given);
        };
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private void storeParentAndSubagent() throws Exception {
        history.write(".tabs/a", FIRST);
        history.write(".tabs/b", SUBAGENT + "\t" + SESSION + "\nuser\tFind the numbat\n");
        history.scan();
        assertThat(history.search("numbat")).hasSize(1);
    }

    private String storeThreeFiles() throws Exception {
        history.write(".tabs/a", FIRST);
        history.write(".tabs/b", SESSION + "\nat\t2026-03-01T12:01:00Z\nuser\tTwo\n");
        history.write(".tabs/c", SESSION + "\nat\t2026-03-01T12:02:00Z\nuser\tThree\n");
        history.scan();
        assertThat(history.text(KEY)).contains("<context>").endsWith("> Three\n");
        return history.text(KEY);
    }

    private void compress(String name) throws Exception {
        try (var out = new GZIPOutputStream(Files.newOutputStream(file(name + ".gz")))) {
            Files.copy(file(name), out);
        }
        Files.delete(file(name));
    }

    private void revise() throws Exception {
        reader.revision = 1;
        history.scan();
    }

    private Path file(String name) {
        return history.kcp.home().resolve(".tabs").resolve(name);
    }

    private String list() {
        return history.call("list", Map.of()).text();
    }
}
