package dev.kcp.runtime.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.ContextState;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.Folded;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.Stop;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.hook.ToolsDeferred;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.store.Capture;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FaultLog;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.pipeline.savings.Change;
import dev.kcp.runtime.plugin.Agents;
import dev.kcp.runtime.plugin.GuardedStage;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.store.StoragePolicy;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.project.Checkouts;
import dev.kcp.runtime.store.usage.UsageCounters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HookCallTest {
    private static final Session SESSION = new Session("s", null, Path.of("/shop"), null);
    private static final ToolCall BUILD = ToolCall.shell("./build.sh");
    private static final String LOG =
            IntStream.rangeClosed(1, 5_000).mapToObj(n -> "unit " + n + "\n").collect(joining());
    private static final String START = LOG.substring(0, LOG.indexOf("unit 101\n"));
    private static final InstantSource CLOCK = InstantSource.fixed(Instant.parse("2026-03-01T12:00:00Z"));

    @TempDir
    Path root;

    private final List<ToolOutput> offered = new ArrayList<>();
    private final List<ToolResult> told = new ArrayList<>();
    private UnaryOperator<String> shaping =
            text -> "unit 1\n[kcp: lines not shown]\n" + text.lines().toList().getLast();
    private String hint = "";
    private int maxContext = 10_000;
    private Stores stores;
    private OutputCutter cutter;
    private Pipeline pipeline;
    private UsageCounters.Counts counted;

    @BeforeEach
    void open() {
        var config = new ConfigFile(root.resolve("config.yaml"));
        stores = new Stores(root.resolve("data"), CLOCK, _ -> {});
        cutter = new OutputCutter(
                stores.originals(),
                new StoragePolicy(stores.forgotten(), config::refresh, new Checkouts(stores, root, List::of), root),
                new Agents(() -> Plugins.NONE, List::of),
                new OwnOutput("show"::equals, stores.originals()::isCutOrFolded),
                new RecentCalls(),
                new FaultLog(new Home(root), CLOCK),
                CLOCK);
        pipeline = new Pipeline(
                List.of(
                        stage(new Stage<>("shape", ToolOutput.class, 1, output -> {
                            offered.add(output);
                            return Outcome.replace(shaping.apply(output.text()));
                        })),
                        stage(new Stage<>("hint", PostToolUse.class, 1, event -> {
                            told.add(event.result());
                            return Outcome.addContext(hint);
                        }))),
                config.refresh(),
                _ -> {});
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @Test
    void theOriginalIsStoredBeforeTheCutAndTheEventHasWhatTheModelGets() {
        String shown = answer(new Hook.Output(BUILD, LOG, 0)).replacement();

        assertThat(shown)
                .startsWith("unit 1\n[kcp: lines not shown]\nunit 5000\n[kcp: 5,000 lines")
                .contains("Full text");
        assertThat(original(shown)).isEqualTo(LOG);
        assertThat(told)
                .singleElement()
                .returns(shown, ToolResult::text)
                .returns(Footer.idIn(shown).orElseThrow(), ToolResult::originalId);
        assertThat(counted).isEqualTo(UsageCounters.Counts.result(true, LOG.length(), shown.length()));
    }

    @Test
    void whatCannotBeStoredOrReplacedStaysWholeAndSavesNothing() {
        assertThat(answer(new Hook.Output(BUILD, LOG, 0).blockedBy("an old client"))
                        .replacement())
                .isNull();
        assertThat(offered).isEmpty();
        assertThat(counted.net()).isZero();

        stores.close();
        assertThat(answer(new Hook.Output(BUILD, LOG, 0)).replacement()).isNull();
        assertThat(counted.net()).isZero();
    }

    @Test
    void nothingIsCutTwiceAndReadingBackIsCharged() {
        String shown = answer(new Hook.Output(BUILD, LOG, 0)).replacement();
        assertThat(answer(new Hook.Output(ToolCall.shell("./other.sh"), shown, 0))
                        .replacement())
                .isNull();

        assertThat(answer(new Hook.Output(
                                ToolCall.shell("kcp show " + Footer.idIn(shown).orElseThrow()), LOG, 0))
                        .replacement())
                .isNull();
        assertThat(counted.readBack()).isEqualTo(LOG.length());
        assertThat(offered).hasSize(1);
    }

    @Test
    void readingACaptureOrASessionIsNoReadBack() {
        String capture =
                stores.originals().keep(SESSION, new Capture.Draft("outputs", "log", "log", LOG, "log", Map.of()));
        for (String id : List.of(capture, "s0123456789:1")) {
            assertThat(answer(new Hook.Output(ToolCall.shell("kcp show " + id), LOG, 0))
                            .replacement())
                    .isNull();
            assertThat(counted).isEqualTo(UsageCounters.Counts.ZERO);
        }
    }

    @Test
    void aFoldedFileThatIsReadAgainIsReadBackOnceUnlessItWasEdited() {
        shaping = text -> text;
        var edit = new ToolCall("e", "edit", Map.of(), ToolCall.Kind.EDIT, "/b");
        List<Fold.Result> reads = Stream.of("/a", "/b")
                .map(path -> new Fold.Result(
                        new ToolCall(path, "read", Map.of("path", path), ToolCall.Kind.READ, path), LOG, false, false))
                .toList();
        var state = new ContextState(0, 0, true, Duration.ZERO, true);
        cutter.recent()
                .rereads
                .noteFold(
                        new Fold(
                                SESSION,
                                state,
                                Fold.Trigger.KCP,
                                List.of(new Fold.Message(false, "", List.of(), reads))),
                        new Folded(
                                SESSION,
                                state,
                                reads.stream()
                                        .map(read -> new Folded.Stub(read, ""))
                                        .toList()));

        var charged = new ArrayList<Long>();
        for (ToolCall call : List.of(edit, ToolCall.read("/b"), ToolCall.read("/a"), ToolCall.read("/a"))) {
            answer(new Hook.Output(call, "text", 0));
            charged.add(counted.readBack());
        }
        assertThat(charged).containsExactly(0L, 0L, 4L, 0L);
    }

    @Test
    void anAgentThatReportsItsFoldsHasThemRaisedOnlyThen() {
        var raised = new ArrayList<Folded>();
        pipeline = new Pipeline(
                List.of(
                        stage(new Stage<>("policy", Fold.class, 1, _ -> Outcome.stubs(Map.of("a", "")))),
                        stage(new Stage<>("watch", Folded.class, 1, folded -> {
                            raised.add(folded);
                            return Outcome.none();
                        }))),
                new ConfigFile(root.resolve("config.yaml")).refresh(),
                _ -> {});
        var result = new Fold.Result(new ToolCall("a", "read", Map.of()), LOG, false, false);
        var state = new ContextState(0, 0, true, Duration.ZERO, true);
        var fold = new Fold(
                SESSION, state, Fold.Trigger.MANUAL, List.of(new Fold.Message(false, "", List.of(), List.of(result))));
        var replier = new Hook.Replier() {
            @Override
            public JsonValue reply(Hook.Answer answer) {
                return JsonValue.EMPTY_OBJECT;
            }

            @Override
            public boolean reportsFold() {
                return true;
            }
        };
        var changes = new ArrayList<Change.Kind>();
        Function<HookEvent, Hook.Answer> answer = event -> {
            var call = new HookCall(
                    new Hook("fold", SESSION, event, null, 0, replier),
                    pipeline,
                    cutter,
                    Deadline.NEVER,
                    new StageLog());
            Hook.Answer given = call.run();
            call.effects().forEach(effect -> effect.changes().forEach(change -> changes.add(change.kind())));
            return given;
        };

        String stub = answer.apply(fold).stubs().get("a");
        assertThat(raised).isEmpty();
        assertThat(changes).isEmpty();

        var folded = new Folded(SESSION, state, Fold.Trigger.MANUAL, List.of(new Folded.Stub(result, stub)));
        assertThat(answer.apply(folded).notice()).contains("1 old result");
        assertThat(raised).containsExactly(folded);
        assertThat(changes).containsExactly(Change.Kind.FREED, Change.Kind.FOLDED, Change.Kind.SUMMARY_AVOIDED);
    }

    @Test
    void theNoteOfADeferralIsCountedAsAdded() {
        var event = new ToolsDeferred(SESSION, Map.of(), "a note");
        var call = new HookCall(
                new Hook("defer", SESSION, event, null, 0, _ -> JsonValue.EMPTY_OBJECT),
                pipeline,
                cutter,
                Deadline.NEVER,
                new StageLog());
        call.run();

        assertThat(call.effects().getFirst().changes()).containsExactly(Change.of(Change.Kind.ADDED, 6));
    }

    @Test
    void aReadIsReadBackWhileItOverlapsFoldedLinesThatWereNotYetReadAgain() {
        BiFunction<Integer, Integer, ToolCall> read = (offset, limit) ->
                new ToolCall("r" + offset, "read", Map.of("offset", offset, "limit", limit), ToolCall.Kind.READ, "/a");
        List<Fold.Result> reads = Stream.of(read.apply(100, 100), read.apply(500, 10))
                .map(call -> new Fold.Result(call, LOG, false, false))
                .toList();
        var state = new ContextState(0, 0, true, Duration.ZERO, true);
        var detector = new RereadDetector();
        detector.noteFold(
                new Fold(SESSION, state, Fold.Trigger.KCP, List.of(new Fold.Message(false, "", List.of(), reads))),
                new Folded(
                        SESSION,
                        state,
                        reads.stream().map(one -> new Folded.Stub(one, "")).toList()));

        assertThat(Stream.of(
                                read.apply(1, 99),
                                read.apply(200, 50),
                                read.apply(90, 20),
                                read.apply(100, 10),
                                read.apply(150, 60),
                                ToolCall.read("/a"),
                                read.apply(500, 10))
                        .map(call -> detector.note(SESSION, call, false)))
                .containsExactly(false, false, true, false, true, true, false);
    }

    @Test
    void theEndOfATurnTiesWhatASubagentFoldedToTheTranscript() {
        var helper = new Session("s", "helper", SESSION.folder(), root.resolve("helper.jsonl"));
        var main = new Session("s", null, SESSION.folder(), root.resolve("s.jsonl"));
        stores.originals()
                .keepAll(
                        helper,
                        List.of(stores.originals().exact(helper, "make", LOG).orElseThrow()));

        for (Session session : List.of(main, helper)) {
            var hook = new Hook("stop", session, new Stop(session), null, 0, _ -> JsonValue.EMPTY_OBJECT);
            var _ = new HookCall(hook, pipeline, cutter, Deadline.NEVER, new StageLog()).run();
        }

        assertThat(stores.originalsFile().select("SELECT transcript FROM holders", row -> row.text("transcript")))
                .containsExactly(root.resolve("s.jsonl").toString());
    }

    @Test
    void theWholeOfAShortenedOutputIsCutAndCountedAgainstThePart() throws IOException {
        String shown = answer(part(whole())).replacement();

        assertThat(shown).contains("unit 5000");
        assertThat(original(shown)).isEqualTo(LOG);
        assertThat(counted.baseline()).isEqualTo(START.length());
    }

    @Test
    void aPartWhoseRestIsLostIsNotCalledTheFullText() {
        assertThat(answer(part(null)).replacement()).contains("As it arrived").doesNotContain("Full text");
        assertThat(offered.getFirst().isPartial()).isTrue();
    }

    @Test
    void aChangeThatIsTooLongForTheClientKeepsItsEnds() throws IOException {
        shaping = text -> text.replace("unit", "UNIT");

        String shown = answer(part(whole())).replacement();

        assertThat(shown)
                .startsWith("UNIT 1\n")
                .containsPattern("\\d\n\\[kcp: [\\d,]+ characters not shown]\nUNIT")
                .contains("UNIT 5000\n")
                .hasSizeLessThan(START.length() + 200);
    }

    @Test
    void whatTheClientLostOfAnOutputThatCannotBeReplacedIsAddedAsACost() throws IOException {
        hint = "a hint";

        Hook.Answer answer = answer(part(whole()).blockedBy("a failure"));

        assertThat(answer.replacement()).isNull();
        assertThat(answer.context())
                .contains("left out]\nunit 5000\n[kcp: Full text")
                .endsWith("\na hint")
                .doesNotContain("unit 1\n");
        assertThat(original(answer.context().replace("\na hint", ""))).isEqualTo(LOG);
        assertThat(told.getFirst().text()).isEqualTo(START);
        assertThat(counted.net()).isEqualTo(-answer.context().length());
    }

    @Test
    void contextIsCutToWhatTheClientTakes() {
        shaping = text -> text;
        hint = "a long hint";
        maxContext = 6;

        assertThat(answer(new Hook.Output(BUILD, "ok", 0)).context()).isEqualTo("a long");
        assertThat(counted.added()).isEqualTo(6);
    }

    private Hook.Source whole() throws IOException {
        return Hook.Source.of(Files.writeString(root.resolve("whole.txt"), LOG));
    }

    private static Hook.Output part(Hook.Source whole) {
        return new Hook.Output(BUILD, START, 0, START.length(), new Hook.Part(whole, 10_000), "");
    }

    private Hook.Answer answer(Hook.Output output) {
        var event = new PostToolUse(
                SESSION,
                output.call(),
                new ToolResult(ToolResult.Status.SUCCEEDED, 0, output.text(), Duration.ZERO, null));
        var call = new HookCall(
                new Hook("end", SESSION, event, output, maxContext, _ -> JsonValue.EMPTY_OBJECT),
                pipeline,
                cutter,
                Deadline.NEVER,
                new StageLog());
        Hook.Answer answer = call.run();
        counted = UsageCounters.sum(call.effects().stream()
                .map(effect -> effect.counts(Sample::chars))
                .toList());
        return answer;
    }

    private String original(String shown) {
        return new String(
                stores.originals().read(Footer.idIn(shown).orElseThrow()).orElseThrow(), UTF_8);
    }

    private GuardedStage<?> stage(Stage<?> stage) {
        return new GuardedStage<>(stage, "test", getClass().getClassLoader(), CLOCK, fault -> {
            throw new AssertionError(fault);
        });
    }
}
