package dev.kcp.plugins.outputfilter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.config.Config;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.manifests.Manifest;
import dev.kcp.manifests.ManifestFile;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import dev.kcp.manifests.NoisePattern;
import dev.kcp.manifests.Problem;
import dev.kcp.plugins.outputfilter.choose.GeneralFilter;
import dev.kcp.plugins.outputfilter.choose.Selection;
import dev.kcp.plugins.outputfilter.policy.Policy;
import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.support.UserText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code kcp manifest test}: what a manifest's filter does to a sample, line by line. It stores nothing. */
record ManifestTestTool(ManifestLibrary manifests, Config config) {
    record Arguments(
            @Arg(value = "A key, a command in quotes, or a manifest's file", positional = true)
            String manifest,

            @Arg(value = "A file with the command's output (default: standard input)", positional = true) @Nullable
            Path sample,

            @Arg(value = "The command's exit code", defaultValue = "0", max = 255)
            int exitCode) {}

    /** A line that is dropped, or is kept although a pattern matches it. {@code pattern} is null for one over the cap. */
    record Verdict(
            int line,
            String text,
            boolean dropped,
            @Nullable String pattern,
            String why) {}

    record Outcome(
            String key,
            int lines,
            int shown,
            int noise,
            int overCap,
            List<String> unmatchedPatterns,
            List<Verdict> verdicts) {}

    private static final int MAX_SAMPLE_BYTES = 16 << 20;
    private static final int MAX_VERDICTS = 1_000;

    Tool<Arguments> tool() {
        return Tool.of(
                        "Shows which lines of a sample a manifest's filter would drop, and why.",
                        Arguments.class,
                        this::test)
                .cli("manifest test");
    }

    private Reply test(Arguments given, Caller caller) throws IOException {
        if (given.sample() != null && !Files.isRegularFile(given.sample())) {
            throw new BadInputException(
                    given.sample()
                            + " is not a file; save the command's output in one, or pipe it in. Put a command of two words in quotes");
        }
        Match match = find(given.manifest(), caller.folder());
        Manifest.Filter rules = match.filter()
                .filter(Manifest.Filter::enabled)
                .orElseThrow(() -> new BadInputException(
                        match.file() + " has no filter; give it an output_schema with 'enable_filter: true'"));
        String sample = read(given.sample(), caller);
        boolean failed = given.exitCode() != 0;
        Lines lines = Lines.of(sample, failed);
        if (lines.size() < lines.total()) {
            throw new BadInputException("the sample has over 40,000 lines; give a part of it");
        }
        boolean isAnswer = !failed
                && match.origin() == Match.Origin.BUNDLED
                && config.get(Policy.LEVEL).equalsIgnoreCase("safe");
        Selection selection =
                GeneralFilter.select(lines, isAnswer ? new Manifest.Filter(true, rules.noise(), 0, "") : rules);
        var verdicts = new ArrayList<Verdict>();
        for (int line = 0; line < lines.size() && verdicts.size() < MAX_VERDICTS; line++) {
            verdict(lines, line, selection, rules).ifPresent(verdicts::add);
        }
        int noise = (int) selection.noise();
        int content = (int) lines.all().filter(line -> !lines.isBlank(line)).count();
        int shown = (int) lines.all().filter(selection::has).count();
        var outcome = new Outcome(
                match.key(),
                content,
                shown,
                noise,
                content - noise - shown,
                Deviations.of(rules, sample, true).unmatched().stream()
                        .map(NoisePattern::toString)
                        .toList(),
                verdicts);
        return new Reply(describe(outcome, sample.length()), outcome);
    }

    private static Optional<Verdict> verdict(Lines lines, int line, Selection selection, Manifest.Filter rules) {
        boolean shown = selection.has(line);
        String text = lines.text(line);
        NoisePattern pattern = rules.firstMatch(text);
        if (lines.isBlank(line) || (shown && pattern == null)) {
            return Optional.empty();
        }
        if (pattern == null || (!shown && !selection.isNoise(line))) {
            return Optional.of(new Verdict(
                    line + 1,
                    text,
                    true,
                    null,
                    selection.isLibraryFrame(line)
                            ? "a library's frame in a stack trace"
                            : "over max_lines: " + rules.maxLines()));
        }
        String why = shown
                ? "matches " + pattern + ", but "
                        + (!selection.isNoise(line) ? "reads as an error" : "something must be shown")
                : "matches " + pattern + (pattern.reason().isBlank() ? "" : " (" + pattern.reason() + ")");
        return Optional.of(new Verdict(line + 1, text, !shown, pattern.toString(), why));
    }

    private String describe(Outcome outcome, int chars) {
        var text = new StringJoiner("\n");
        outcome.verdicts().stream()
                .collect(Collectors.groupingBy(
                        verdict -> (verdict.dropped() ? "Dropped, " : "Kept, ") + verdict.why(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .forEach((why, alike) -> {
                    text.add(why);
                    alike.forEach(verdict -> text.add("%6d  %s".formatted(verdict.line(), verdict.text())));
                });
        if (outcome.verdicts().size() == MAX_VERDICTS) {
            text.add("Only the first 1,000 such lines are listed.");
        }
        outcome.unmatchedPatterns().forEach(pattern -> text.add("No line matches " + pattern));
        text.add("%s: of %s, %d shown, %d noise, %d over the cap."
                .formatted(
                        outcome.key(),
                        Text.count(outcome.lines(), "line"),
                        outcome.shown(),
                        outcome.noise(),
                        outcome.overCap()));
        int minChars = Policy.shortOutput(config);
        if (chars <= minChars) {
            text.add("In a session, no manifest applies to output of up to " + minChars
                    + " characters (twice filter.min_chars).");
        }
        return text.toString();
    }

    private Match find(String name, Path folder) {
        if (ManifestFile.keyOf(name).isEmpty() || (name.contains(" ") && !Files.exists(folder.resolve(name)))) {
            return manifests
                    .named(name, folder)
                    .orElseThrow(() -> new BadInputException("no usable manifest describes '" + name
                            + "'; see 'kcp manifest list' and 'kcp manifest check'"));
        }
        Path path = folder.resolve(name).normalize();
        if (!Files.exists(path)) {
            throw new BadInputException(path + " does not exist; name a manifest's file, or its key");
        }
        ManifestFile file = manifests.read(path);
        file.problems().stream().filter(Problem::error).findFirst().ifPresent(problem -> {
            throw new BadInputException(problem.toString());
        });
        return file.match(Match.Origin.PROJECT).orElseThrow();
    }

    private static String read(@Nullable Path file, Caller caller) throws IOException {
        try (InputStream in = file == null ? caller.input() : Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_SAMPLE_BYTES + 1);
            if (bytes.length == 0 || bytes.length > MAX_SAMPLE_BYTES) {
                throw new BadInputException("the sample is "
                        + (bytes.length == 0
                                ? "empty; pipe the command's output in, with 2>&1"
                                : "over 16 MB; give a part of it"));
            }
            try {
                return UserText.decode(bytes);
            } catch (CharacterCodingException _) {
                if (file != null) {
                    throw new BadInputException(file + " is not UTF-8 text; save it as that");
                }
                // A pipe carries a command's output, which a hook also takes whatever its bytes are.
                return new String(bytes, UTF_8);
            }
        }
    }
}
