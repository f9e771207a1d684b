package dev.kcp.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.Plugin;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore.Match;
import dev.kcp.api.search.IndexStore.Passage;
import dev.kcp.api.search.Retriever;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

/** The suites catch the mistakes that they are there for. */
class ContractsTest {
    @Test
    void aStageFailsThatBlanksInventsOrTripsOverOddInput() {
        assertThatThrownBy(stage((_, _) -> Outcome.replace(" "))::eachSampleReachesAStageAndGetsAnAnswerThatKcpAccepts)
                .hasMessageContaining("stage mine replaced output by blank text");
        assertThatThrownBy(stage((_, _) -> Outcome.addContext("x"))::eachSampleReachesAStageAndGetsAnAnswerThatKcpAccepts)
                .hasMessageContaining("takes none");
        assertThatThrownBy(stage((_, _) -> Outcome.replace("all passed"))::aShownLineIsTheOutputsOwnOrMarked)
                .hasMessageContaining("all passed");
        assertThatThrownBy(stage((_, output) -> Outcome.replace(output.call().bashCommand().orElseThrow() + "!"))::oddInputIsNoFault)
                .hasMessageContaining("NoSuchElementException");
    }

    @Test
    void aStageFailsThatLearnsOrStoresWhereItMustNot() {
        var calls = new AtomicInteger();
        StageContract counting = stage((_, _) -> Outcome.replace("[kcp: " + calls.incrementAndGet() + "]"));
        assertThatThrownBy(counting::outsideASessionNothingIsLearnt).isInstanceOf(AssertionError.class);
        assertThatThrownBy(counting::sessionsThatRunAtOnceAreShownWhatEachWouldBeAlone).isInstanceOf(AssertionError.class);
        StageContract logging = stage((kcp, output) -> {
            kcp.storage().appendLog("mine.log", output.text());
            return Outcome.none();
        });
        assertThatThrownBy(logging::aReplayStoresNothing).hasMessageContaining("isReplay");
    }

    @Test
    void aRetrieverFailsThatMissesOrGivesBadMatches() {
        assertThatThrownBy(retriever((_, _) -> List.of())::itRanksTheDocumentFirst).isInstanceOf(AssertionError.class);
        assertThatThrownBy(retriever((_, _) -> List.of(new Match("d", new Passage(0, 1), Double.NaN)))
                        ::anyQueryGetsPositiveScoresAndPassagesInsideTheText)
                .hasMessageContaining("the score of");
        assertThatThrownBy(retriever((_, _) -> List.of(new Match("d", new Passage(0, 99), 1)))
                        ::anyQueryGetsPositiveScoresAndPassagesInsideTheText)
                .hasMessageContaining("too short");
    }

    private static StageContract stage(BiFunction<FakeContext, ToolOutput, Outcome> handler) {
        return new StageContract() {
            @Override
            protected FakeContext start() {
                var kcp = new FakeContext();
                return kcp.start(new Plugin() {
                    @Override
                    public List<Stage<?>> stages() {
                        return List.of(new Stage<>("mine", ToolOutput.class, 1, output -> handler.apply(kcp, output)));
                    }
                });
            }

            @Override
            protected List<HookEvent> samples(Events events) {
                return List.of(events.output(Events.bash("make"), "1 failed\n", 1));
            }
        };
    }

    private static RetrieverContract retriever(Retriever retriever) {
        return new RetrieverContract() {
            @Override
            protected FakeContext start() {
                return new FakeContext().offer(Retriever.class, retriever);
            }

            @Override
            protected String store(FakeContext kcp) {
                kcp.index().put(List.of(new Document("d", "notes", "", "a heron", Instant.EPOCH, "", Map.of())));
                return "d";
            }

            @Override
            protected String question() {
                return "heron";
            }
        };
    }
}
