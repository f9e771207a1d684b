package dev.kcp.plugins.contextfold;

import static dev.kcp.plugins.contextfold.Conversation.log;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.testkit.Events;
import dev.kcp.testkit.FakeContext;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class FoldPropertiesTest {
    private static final String REPEAT =
            Conversation.repeat("the output is the same as at this command's last run in this context");

    private static final List<String> PIECES = List.of(
            "\n",
            "\n",
            "\r\n",
            "\t",
            " ",
            "12\t",
            "7:",
            "99999999999:",
            "a/b.go:3:",
            "a.go-4-",
            "func ",
            "(",
            ") ",
            "*",
            "{",
            "class ",
            "public ",
            "+",
            "-",
            "# ",
            "```",
            "diff --git a/",
            "error: ",
            "Exit code ",
            "it(",
            ",",
            "some_name",
            ".py",
            "\033[31m",
            "😀",
            "\0",
            "plain words ");

    record Step(String tool, int target, String text, boolean failed, boolean isPinned) {
        Fold.Result result() {
            String subject = "/shop/file" + target;
            ToolCall call = Events.call(tool, Map.of(tool.equals("Bash") ? "command" : "file_path", subject));
            return new Fold.Result(call, text, failed, isPinned);
        }
    }

    /** Each list is the calls of one reply. */
    @Provide
    Arbitrary<List<List<Step>>> replies() {
        Arbitrary<Boolean> rarely = Arbitraries.integers().between(0, 3).map(number -> number == 3);
        Arbitrary<String> text = Arbitraries.oneOf(
                Arbitraries.integers().between(0, 300).map(Conversation::log),
                Arbitraries.integers().between(1, 100).map(lines -> Conversation.numbered(lines, log(lines))),
                Arbitraries.integers().between(0, 300).map(lines -> "Exit code 1\n" + log(lines)),
                Arbitraries.of(REPEAT, "Exit code 1\n" + REPEAT),
                odd());
        return Combinators.combine(
                        Arbitraries.of("Bash", "Read", "Edit", "Grep", "WebFetch", "Glob", "mcp__db__query"),
                        Arbitraries.integers().between(0, 3),
                        text,
                        rarely,
                        rarely)
                .as(Step::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(5)
                .list()
                .ofMinSize(1)
                .ofMaxSize(15);
    }

    @Provide
    Arbitrary<String> odd() {
        return Arbitraries.of(PIECES).list().ofMaxSize(150).map(pieces -> String.join("", pieces));
    }

    @Provide
    Arbitrary<String> levels() {
        return Arbitraries.of("safe", "max");
    }

    @Property(seed = "18", tries = 100, edgeCases = EdgeCasesMode.NONE)
    void theNewestTheUnreadThePinnedAndOpenFailuresStay(
            @ForAll("replies") List<List<Step>> replies, @ForAll("levels") String level, @ForAll Fold.Trigger trigger) {
        with(level, chat -> {
            play(chat, replies);
            List<Fold.Result> all = chat.results();
            int newest = Math.max(replies.getLast().size(), level.equals("max") ? 2 : 3);

            Map<String, String> stubs = chat.stubs(trigger);

            for (int at = 0; at < all.size(); at++) {
                Fold.Result result = all.get(at);
                boolean isOpen = result.failed()
                        && all.subList(at + 1, all.size()).stream()
                                .filter(FoldPropertiesTest::ran)
                                .noneMatch(later -> later.call()
                                        .input()
                                        .equals(result.call().input()));
                if (at >= all.size() - newest || result.isPinned() || isOpen) {
                    assertThat(stubs).doesNotContainKey(result.call().id());
                }
            }
        });
    }

    @Property(seed = "18", tries = 100, edgeCases = EdgeCasesMode.NONE)
    void aStubHalvesItsResultTellsOfAFailureAndIsNotFoldedAgain(@ForAll("replies") List<List<Step>> replies) {
        with("safe", chat -> {
            play(chat, replies);
            List<Fold.Result> all = chat.goOn().results();

            Map<String, String> stubs = chat.fold();

            for (Fold.Result result : all) {
                String stub = stubs.get(result.call().id());
                if (stub != null) {
                    assertThat(stub).isNotBlank();
                    assertThat(2 * stub.length())
                            .isLessThanOrEqualTo(result.text().length());
                    assertThat(stub.startsWith("Failed")).isEqualTo(result.failed());
                }
            }
            assertThat(chat.fold().keySet()).noneMatch(stubs::containsKey);
        });
    }

    @Property(seed = "18", tries = 100, edgeCases = EdgeCasesMode.NONE)
    void aRepeatThatStaysKeepsTheRunBeforeIt(
            @ForAll("replies") List<List<Step>> replies, @ForAll("levels") String level) {
        with(level, chat -> {
            play(chat, replies);
            IntStream.range(0, 4).forEach(target -> chat.fail("/shop/file" + target, REPEAT));
            List<Fold.Result> all = chat.goOn().results();

            Map<String, String> stubs = chat.fold();

            var needed = new HashSet<String>();
            IntStream.range(0, 4).forEach(target -> needed.add("/shop/file" + target));
            for (Fold.Result result : all.reversed()) {
                String command = result.call().bashCommand().orElse("");
                if (ran(result) && needed.contains(command)) {
                    assertThat(stubs).doesNotContainKey(result.call().id());
                    if (!result.text().endsWith(REPEAT)) {
                        needed.remove(command);
                    }
                }
            }
        });
    }

    @Property(seed = "18", tries = 300)
    void anyTextGetsAStubThatCanBeEncoded(@ForAll("odd") String text, @ForAll boolean isRead) {
        with("safe", chat -> {
            String whole = text + "\n" + log(200);
            String id = isRead ? chat.read("/shop/file", 1, whole) : chat.run("make", whole);

            assertThat(chat.goOn().fold().get(id).codePoints())
                    .noneMatch(sign -> Character.getType(sign) == Character.SURROGATE);
        });
    }

    @Property(seed = "18", tries = 30)
    void tenRequestsLieBetweenTwoFoldsHoweverWellTheyWouldPay(
            @ForAll @IntRange(min = 400, max = 1_000) int lines,
            @ForAll("levels") String level,
            @ForAll boolean isWarm) {
        with(level, chat -> {
            int folds = 0;
            int requests = 10;
            for (int step = 0; step < 30; step++, requests++) {
                chat.run("make " + step, log(lines));
                if (chat.check(isWarm)) {
                    assertThat(requests).isGreaterThanOrEqualTo(10);
                    chat.fold();
                    folds++;
                    requests = 0;
                }
            }
            assertThat(folds).isGreaterThan(1);
        });
    }

    private static boolean ran(Fold.Result result) {
        return !result.failed() || result.text().startsWith("Exit code ");
    }

    private static void play(Conversation chat, List<List<Step>> replies) {
        replies.forEach(steps -> chat.together(steps.stream().map(Step::result).toList()));
    }

    private static void with(String level, Consumer<Conversation> test) {
        try (FakeContext kcp = new FakeContext().start(new ContextFoldPlugin()).set("fold.level", level)) {
            test.accept(new Conversation(kcp));
        }
    }
}
