package dev.kcp.runtime.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.ContextState;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.Folded;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.runtime.base.FaultLog;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.plugin.Agents;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.store.Purge;
import dev.kcp.runtime.store.StoragePolicy;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.mask.ForgetRule;
import dev.kcp.runtime.store.project.Checkouts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultFolderTest {
    private static final Session SESSION = new Session("s", null, Path.of("/shop"), null);
    private static final InstantSource CLOCK = InstantSource.fixed(Instant.parse("2026-03-01T12:00:00Z"));
    private static final String LOG = "unit built\n".repeat(3_000);

    @TempDir
    Path root;

    private Stores stores;
    private ResultFolder folder;

    @BeforeEach
    void open() {
        var config = new ConfigFile(root.resolve("config.yaml"));
        stores = new Stores(root.resolve("data"), CLOCK, _ -> {});
        folder = new ResultFolder(new OutputCutter(
                stores.originals(),
                new StoragePolicy(stores.forgotten(), config::refresh, new Checkouts(stores, root, List::of), root),
                new Agents(() -> Plugins.NONE, List::of),
                new OwnOutput("show"::equals, _ -> false),
                new RecentCalls(),
                new FaultLog(new Home(root), CLOCK),
                CLOCK));
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @Test
    void aResultIsStoredExactlyAndOutOfSearchAndItsStubBeginsWithTheId() {
        String text = LOG + "Grüße\r\n\033[0m";

        Folded.Stub stub = fold(SESSION, result("a", text)).stubs().getFirst();

        assertThat(stub.text()).isEqualTo(Fold.heading(idOf(stub)) + "\nstub");
        assertThat(stored(stub)).hasValue(text);
        assertThat(stores.originals().feed().ids()).isEmpty();
    }

    @Test
    void aResultStaysWholeIfItIsPinnedShortAmbiguousOrWouldNotComeBackExactly() throws IOException {
        Files.writeString(root.resolve("config.yaml"), "privacy.exclude: [/private]");

        Folded folded = fold(
                SESSION,
                new Fold.Result(call("pinned"), LOG, false, true),
                result("short", "ok"),
                result("twice", LOG),
                result("twice", LOG + "again"),
                result("secret", LOG + "token ghp_" + "aB3dE6gH9".repeat(4)),
                result("broken", LOG + (char) 0xd83d),
                new Fold.Result(
                        new ToolCall("excluded", "Read", Map.of(), ToolCall.Kind.READ, "/private/a"),
                        LOG,
                        false,
                        false),
                result("plain", LOG));

        assertThat(folded.stubs()).extracting(stub -> stub.result().call().id()).containsExactly("plain");
        assertThat(stores.originals().everything().ids()).hasSize(1);
    }

    @Test
    void aStubThatIsFoldedAgainKeepsItsId() {
        Folded folded = fold(SESSION, result("a", Fold.heading("o0123456789ab") + "\n" + LOG));

        assertThat(folded.stubs().getFirst().text()).isEqualTo(Fold.heading("o0123456789ab") + "\nstub");
        assertThat(stores.originals().everything().ids()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"MANUAL, 25000, 1", "MANUAL, 30000, 0", "AUTO, 25000, 1", "AUTO, 30000, 0", "KCP, 900000, 1"})
    void aFoldTakesThePlaceOfASummaryOnlyIfItFreesTwoFifths(Fold.Trigger trigger, int tokens, int stubs) {
        assertThat(fold(SESSION, trigger, tokens, result("a", LOG)).stubs()).hasSize(stubs);
        assertThat(stores.originals().everything().ids()).hasSize(stubs);
    }

    @Test
    void aContextOfUnknownSizeIsAsLargeAsItsMessages() {
        var pinned = new Fold.Result(call("pinned"), LOG + LOG, false, true);

        assertThat(fold(SESSION, Fold.Trigger.MANUAL, 0, result("a", LOG), pinned)
                        .stubs())
                .isEmpty();
    }

    @Test
    void whatCannotBeStoredIsNotFolded() {
        fold(SESSION, result("a", LOG));
        stores.originalsFile().close();

        assertThat(fold(SESSION, result("b", LOG)).stubs()).isEmpty();
    }

    @Test
    void aReplayGetsItsStubsAndStoresNothing() {
        Folded folded = fold(new Session(Session.REPLAY + "s", null, SESSION.folder(), null), result("a", LOG));

        assertThat(stored(folded.stubs().getFirst())).isEmpty();
    }

    @Test
    void forgettingASessionRemovesItsResultsAndSparesTheSameOfAnother() throws IOException {
        Folded.Stub own = fold(SESSION, result("a", LOG)).stubs().getFirst();
        Folded.Stub other = fold(new Session("t", null, SESSION.folder(), null), result("a", LOG))
                .stubs()
                .getFirst();

        stores.forgotten().add(List.of(ForgetRule.session("s", CLOCK.instant())));
        new Purge(stores, stores.forgotten().rules()).run();

        assertThat(stored(own)).isEmpty();
        assertThat(stored(other)).hasValue(LOG);
        assertThat(stores.originalsFile()
                        .select(
                                "SELECT session_id FROM holders UNION SELECT session_id FROM holds",
                                row -> row.text("session_id")))
                .containsExactly("t");
    }

    private Folded fold(Session session, Fold.Result... results) {
        return fold(session, Fold.Trigger.KCP, 50_000, results);
    }

    private Folded fold(Session session, Fold.Trigger trigger, int tokens, Fold.Result... results) {
        var fold = new Fold(
                session,
                new ContextState(tokens, 1_000_000, true, Duration.ofMinutes(5), true),
                trigger,
                List.of(new Fold.Message(false, "", List.of(), List.of(results))));
        Map<String, String> stubs =
                fold.results().stream().collect(toMap(result -> result.call().id(), _ -> "stub", (first, _) -> first));
        return folder.fold(fold, List.of(Outcome.stubs(stubs)));
    }

    private static Fold.Result result(String id, String text) {
        return new Fold.Result(call(id), text, false, false);
    }

    private static ToolCall call(String id) {
        return new ToolCall(id, "Bash", Map.of("command", "make"));
    }

    private static String idOf(Folded.Stub stub) {
        return stub.text().replaceFirst("(?s).*? (o[0-9a-f]{12}).*", "$1");
    }

    private Optional<String> stored(Folded.Stub stub) {
        return stores.originals().read(idOf(stub)).map(bytes -> new String(bytes, UTF_8));
    }
}
