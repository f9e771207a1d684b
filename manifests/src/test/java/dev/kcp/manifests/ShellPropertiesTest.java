package dev.kcp.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ShellPropertiesTest {
    private static final String SIGNS = "ab1 \t\n'\"\\$`(){}<>|&;#=*~!-é";

    /** A word as a program gets it, and one way to write it. */
    record Word(String meant, String written) {}

    record Simple(List<Word> words, String gap, String redirect) {
        String written() {
            return words.stream().map(Word::written).collect(joining(gap)) + redirect;
        }

        ShellLexer.Words meant() {
            return new ShellLexer.Words(words.stream().map(Word::meant).toList(), redirect.contains("out"));
        }
    }

    record Pipeline(List<Simple> commands, String pipe, String ending) {
        String written() {
            return commands.stream().map(Simple::written).collect(joining(pipe)) + ending;
        }
    }

    @Property(seed = "1", tries = 40)
    void wordsAreReadAsBashReadsThem(@ForAll("manyWords") List<Word> words) throws Exception {
        String line = "printf '%s\\0' " + words.stream().map(Word::written).collect(joining(" "));
        Process bash = new ProcessBuilder("bash", "-c", line).start();
        String printed = new String(bash.getInputStream().readAllBytes(), UTF_8);

        assertThat(words.stream().map(word -> word.meant() + "\0").collect(joining()))
                .isEqualTo(printed);
        assertThat(ShellLine.parse(line).commands().getFirst().arguments().stream()
                        .skip(1))
                .containsExactlyElementsOf(words.stream().map(Word::meant).toList());
    }

    @Property(seed = "1", tries = 2_000)
    void aScriptIsReadAsItWasPutTogether(@ForAll("scripts") List<Pipeline> script) {
        assertThat(ShellLexer.read(script.stream().map(Pipeline::written).collect(joining()))
                        .pipelines())
                .isEqualTo(script.stream()
                        .map(pipeline ->
                                pipeline.commands().stream().map(Simple::meant).toList())
                        .toList());
    }

    @Property(seed = "1", tries = 3_000)
    void aCommandIsFoundHoweverItIsNested(@ForAll("nestedCommands") Word line) {
        assertThat(Reach.of(line.written()).invocations()).contains(List.of("shred", line.meant()));
    }

    @Property(seed = "1", tries = 10_000)
    void anyTextGivesCommandsThatCanBeLookedUp(@ForAll("debris") String line) {
        ShellLine parsed = ShellLine.parse(line);
        Reach reach = Reach.of(line);

        assertThat(parsed.pipelines()).noneMatch(List::isEmpty);
        assertThat(parsed.commands()).allSatisfy(command -> {
            assertThat(command.keys()).contains(command.ownKey());
            assertThat(command.helpTopic().map(Command::keys)).isNotEqualTo(Optional.of(List.of()));
        });
        assertThat(reach.invocations()).noneMatch(List::isEmpty);
        assertThat(reach.feedsAShell() && reach.invocations().isEmpty()).isFalse();
    }

    @Property(seed = "1", tries = 60)
    void aLongLineOfOneThingOverflowsNoStackAndGivesNoMoreThanItHolds(@ForAll("debris") String piece) {
        String line = piece.repeat(50_000 / Math.max(1, piece.length()));

        assertThat(ShellLine.parse(line).commands()).hasSizeLessThanOrEqualTo(8 * line.length());
        assertThat(Reach.of(line).invocations()).hasSizeLessThanOrEqualTo(Reach.MAX_DEPTH * line.length());
    }

    @Provide
    Arbitrary<Word> words() {
        Arbitrary<String> text = Arbitraries.strings().withChars(SIGNS).ofMaxLength(4);
        Arbitrary<Word> piece = Arbitraries.oneOf(
                text.map(meant -> new Word(meant, quoted(meant))),
                text.map(meant -> new Word(meant, '"' + meant.replaceAll("[\"$`]|\\\\(?![ab1])", "\\\\$0") + '"')),
                text.map(meant -> new Word(
                        meant,
                        "$'"
                                + meant.replaceAll("['\\\\]", "\\\\$0")
                                        .replace("\n", "\\n")
                                        .replace("a", "\\x61")
                                        .replace("b", "\\142")
                                + "'")),
                text.filter(meant -> !meant.isEmpty() && !meant.contains("\n"))
                        .map(meant -> new Word(meant, meant.replaceAll("\\W", "\\\\$0"))));
        return piece.list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(pieces -> new Word(
                        pieces.stream().map(Word::meant).collect(joining()),
                        pieces.stream().map(Word::written).collect(joining())));
    }

    @Provide
    Arbitrary<List<Word>> manyWords() {
        return words().list().ofMinSize(1).ofMaxSize(100);
    }

    @Provide
    Arbitrary<List<Pipeline>> scripts() {
        Arbitrary<Simple> command = Combinators.combine(
                        words().list().ofMinSize(1).ofMaxSize(4),
                        Arbitraries.of(" ", "\t ", " \\\n  "),
                        Arbitraries.of(
                                "",
                                " >out",
                                " 1>> 'out 1'",
                                " &>out",
                                " 2>err",
                                " 2>&1",
                                " <in",
                                " <<<'a b'",
                                " 10>err",
                                " >&2"))
                .as(Simple::new);
        return Combinators.combine(
                        command.list().ofMinSize(1).ofMaxSize(3),
                        Arbitraries.of("|", " | ", " |& ", " |\n"),
                        Arbitraries.of(
                                ";",
                                " && ",
                                "||\n",
                                " & ",
                                "\n",
                                "\r\n",
                                " # it's (a\n",
                                " <<'END'\n) don't | `\nEND\n"))
                .as(Pipeline::new)
                .list()
                .ofMaxSize(4);
    }

    /** The argument of {@code shred}, and a line that runs that. */
    @Provide
    Arbitrary<Word> nestedCommands() {
        var all = new ArrayList<UnaryOperator<String>>(List.of(
                script -> "sh -c " + quoted(script),
                script -> "sudo -u a bash -o pipefail -lc " + quoted(script),
                script -> "eval " + quoted(script),
                script -> "find . -exec sh -c " + quoted(script) + " \\;",
                script -> "echo `" + script.replaceAll("[\\\\`$]", "\\\\$0") + "`"));
        Stream.of(
                        "echo $( %s )",
                        "echo \"it's $( %s )\"",
                        "echo ${a:-$( %s )}",
                        "a=$(echo \")\" '(' \\); %s )",
                        "echo $(true # it's\n%s )",
                        "echo $(case a in a) %s ;; esac)",
                        "diff <( %s ) b",
                        "( %s )",
                        "{ %s ; }",
                        "if true; then %s ; fi",
                        "for a in 1 2; do %s ; done",
                        "case a in a) %s ;; esac",
                        "f() { %s ; }; f",
                        "true \"\\\"\" $'\\'' && %s",
                        "echo $((1 << n)); ((a << 2))\n%s",
                        "cat <<E\n'\nE\n%s")
                .forEach(form -> all.add(form::formatted));
        return Combinators.combine(words(), Arbitraries.of(all).list().ofMaxSize(4))
                .as((argument, nestings) -> {
                    String line = "shred " + argument.written();
                    for (UnaryOperator<String> nesting : nestings) {
                        line = nesting.apply(line);
                    }
                    return new Word(argument.meant(), line);
                });
    }

    @Provide
    Arbitrary<String> debris() {
        return Arbitraries.of(
                        "'",
                        "\"",
                        "\\",
                        "$(",
                        "${",
                        "$'",
                        "\\x",
                        "((",
                        ")",
                        "}",
                        "(",
                        "`",
                        "<<",
                        "<",
                        ">",
                        "&",
                        "|",
                        ";",
                        "\n",
                        " ",
                        "#",
                        "a",
                        "2",
                        "-",
                        "=",
                        "/",
                        "@",
                        "\0",
                        "\ud83d",
                        "sh -c ",
                        "sudo ",
                        "eval ",
                        "find -exec ",
                        "man ",
                        "--help ",
                        "function ",
                        "uv run ",
                        "case ",
                        "esac")
                .list()
                .ofMaxSize(14)
                .map(pieces -> String.join("", pieces));
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
