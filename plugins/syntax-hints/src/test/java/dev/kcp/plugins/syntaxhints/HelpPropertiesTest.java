package dev.kcp.plugins.syntaxhints;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.manifests.Manifest;
import dev.kcp.manifests.ManifestFile;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.ManifestWriter;
import dev.kcp.manifests.ShellLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

class HelpPropertiesTest {
    record Option(String name, String letter, boolean takesValue, String words) {
        String spelt(String beforeValue) {
            return (letter.isEmpty() ? "" : "-" + letter + ", ") + "--" + name
                    + (takesValue ? beforeValue + "VALUE" : "");
        }

        /** With the words in a column, or below if the flag reaches into that. */
        String inColumns(String beforeValue, int column) {
            String head = (letter.isEmpty() ? "      " : "  ") + spelt(beforeValue);
            return head + (head.length() + 2 > column ? "\n" + " ".repeat(column) : " ".repeat(column - head.length()))
                    + words + "\n";
        }
    }

    record Program(List<Option> options, List<String> subcommands) {
        String options(Function<Option, String> layout) {
            return options.stream().map(layout).collect(joining());
        }

        String commands(String heading) {
            return subcommands.isEmpty()
                    ? ""
                    : subcommands.stream()
                            .map(name -> "  " + name + "  Does it\n")
                            .collect(joining("", heading + "\n", "\n"));
        }
    }

    enum Layout {
        GNU,
        ARGPARSE,
        COBRA,
        CLAP,
        MANUAL;

        String print(Program program) {
            return switch (this) {
                case GNU ->
                    "Usage: ship [OPTION]...\nSends parcels.\n\n" + program.commands("Commands:")
                            + program.options(option -> option.inColumns("=", 29));
                case ARGPARSE ->
                    "usage: ship [options]"
                            + (program.subcommands().isEmpty()
                                    ? ""
                                    : " {" + String.join(",", program.subcommands()) + "} ...")
                            + "\n\nSends parcels.\n\noptions:\n"
                            + program.options(
                                    option -> option.inColumns(" ", 24).replaceFirst("^ +", "  "));
                case COBRA ->
                    "Sends parcels.\n\nUsage:\n  ship [flags]\n\n" + program.commands("Available Commands:")
                            + "Flags:\n" + program.options(option -> option.inColumns(" ", 50));
                case CLAP ->
                    "Sends parcels\n\nUsage: ship [OPTIONS]\n\n" + program.commands("Commands:") + "Options:\n"
                            + program.options(option -> option.inColumns(" ", 10) + "\n");
                case MANUAL ->
                    "NAME\n       ship - Sends parcels\n\nSYNOPSIS\n       ship [OPTION]...\n\n"
                            + program.commands("COMMANDS") + "OPTIONS\n"
                            + program.options(option ->
                                    "       " + option.spelt("=") + "\n              " + option.words() + "\n\n");
            };
        }
    }

    @Property(seed = "1", tries = 1_500)
    void aProgramsFlagsAndSubcommandsAreReadFromItsHelpInAnyLayout(
            @ForAll("programs") Program program, @ForAll Layout layout) {
        String help = layout.print(program);
        HelpText.Reading reading = HelpText.read("ship", help).orElseThrow();

        assertThat(reading.description()).isEqualTo("Sends parcels");
        assertThat(reading.syntax().subcommands()).as(help).isEqualTo(program.subcommands());
        assertThat(reading.syntax().knownFlags())
                .as(help)
                .hasSameElementsAs(program.options().stream()
                        .flatMap(option -> Stream.of("--" + option.name(), "-" + option.letter()))
                        .filter(flag -> flag.length() > 1)
                        .toList());
        assertThat(reading.syntax().keyFlags())
                .as(help)
                .allMatch(flag -> program.options().stream()
                        .anyMatch(option -> flag.flag().contains("--" + option.name())
                                && flag.description().equals(option.words())));
        for (String saved : List.of(
                "\uFEFF" + help.replace("\n", "\r\n"),
                help.replaceAll("--\\S+|[A-Z]\\w+:", "\033[1;4m$0\033[m\033[K"),
                help.replaceAll("[A-Z-]", "$0\b$0"))) {
            assertThat(HelpText.read("ship", saved)).contains(reading);
        }
    }

    @Property(seed = "1", tries = 600)
    void whatIsMadeOfDamagedHelpIsAManifestThatLoadsAsItWasWritten(@ForAll("damagedHelp") String help)
            throws IOException {
        Optional<HelpText.Reading> reading = HelpText.read("ship", help);
        if (reading.isEmpty()) {
            return;
        }
        Path folder = Files.createDirectories(Path.of("target/generated-help"));
        var origin = new Manifest.Generated("help", "2026-01-01T00:00:00Z", "s", "");
        var manifest = new Manifest(
                "ship",
                "",
                reading.get().description(),
                "all",
                "",
                reading.get().syntax(),
                null,
                origin);
        ManifestWriter.write(folder.resolve("ship.yaml"), manifest);

        ManifestFile loaded = new ManifestLibrary(folder).read(folder.resolve("ship.yaml"));
        assertThat(loaded.problems()).isEmpty();
        assertThat(loaded.manifest()).isEqualTo(manifest);
        assertThat(ManifestWriter.isUntouched(folder.resolve("ship.yaml"))).isTrue();
    }

    @Property(seed = "1", tries = 1_500)
    void aRefusalNamesOnlyWhatWasTyped(@ForAll("damagedHelp") String help, @ForAll("debris") String before) {
        String typed = "ship send --forse -x";
        var result = new ToolResult(
                ToolResult.Status.FAILED, 2, before + " unknown option --forse\n" + help, Duration.ZERO, null);
        var run = new ShellRun(new Session("s", null, Path.of("/"), null), typed, ShellLine.parse(typed), result);

        assertThat(UsageError.in(run).map(UsageError::word).stream()).isSubsetOf("send", "--forse", "-x");
    }

    @Provide
    Arbitrary<Program> programs() {
        Arbitrary<String> name = Arbitraries.of(
                        "dry", "run", "no", "color", "json", "x509", "to", "command", "not", "found")
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(parts -> String.join("-", parts));
        Arbitrary<String> words = Arbitraries.of(
                        "the", "file", "usage", "N", "(or", "none)", "with --old", "a, b", "50%")
                .list()
                .ofMaxSize(6)
                .map(more -> ("Sets " + String.join(" ", more)).strip());
        Arbitrary<Option> option = Combinators.combine(
                        name, Arbitraries.of("", "", "a", "Q", "z"), Arbitraries.of(true, false), words)
                .as(Option::new);
        return Combinators.combine(
                        option.list().uniqueElements(Option::name).ofMinSize(1).ofMaxSize(12),
                        name.list().uniqueElements().ofMaxSize(5))
                .as(Program::new);
    }

    /** A real layout, in which some stretches are replaced. */
    @Provide
    Arbitrary<String> damagedHelp() throws IOException {
        var samples = new ArrayList<String>();
        for (String layout : List.of("gnu", "argparse", "cobra", "clap", "picocli", "manual")) {
            samples.add(Files.readString(Path.of("src/test/resources/help", layout + ".txt")));
        }
        record Edit(int at, int dropped, String added) {}
        Arbitrary<Edit> edit = Combinators.combine(
                        Arbitraries.integers().between(0, 700).withDistribution(RandomDistribution.uniform()),
                        Arbitraries.integers().between(0, 40),
                        debris())
                .as(Edit::new);
        return Combinators.combine(Arbitraries.of(samples), edit.list().ofMaxSize(8))
                .as((sample, edits) -> {
                    var text = new StringBuilder(sample);
                    for (Edit next : edits) {
                        int at = next.at() % (text.length() + 1);
                        text.replace(at, at + next.dropped(), next.added());
                    }
                    // As it would arrive: bytes, decoded.
                    return new String(text.toString().getBytes(UTF_8), UTF_8);
                });
    }

    @Provide
    Arbitrary<String> debris() {
        return Arbitraries.of(
                        "\n",
                        "\n  ",
                        "\r",
                        " ",
                        "\t",
                        "-",
                        "--",
                        "a",
                        ". ",
                        ".",
                        ":",
                        ",",
                        "=",
                        "{",
                        "}",
                        "[no-]",
                        "|",
                        "│",
                        "#",
                        "'",
                        "\"",
                        "\\",
                        "&a",
                        "*a",
                        "\0",
                        "\b",
                        "\033[",
                        "\u0085",
                        "\u2028",
                        "\u00a0",
                        "😀",
                        "Usage: ",
                        "NAME\n",
                        "Commands:\n",
                        "null",
                        "~",
                        "did you mean ",
                        "x".repeat(240),
                        "a,".repeat(120))
                .list()
                .ofMaxSize(6)
                .map(pieces -> String.join("", pieces));
    }
}
