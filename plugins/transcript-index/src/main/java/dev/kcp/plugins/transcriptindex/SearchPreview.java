package dev.kcp.plugins.transcriptindex;

import dev.kcp.api.install.Installation;
import dev.kcp.api.install.Installer;
import dev.kcp.api.install.Preview;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.text.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Ends {@code kcp install} by reading the past sessions, and with a search that has hits in them. */
final class SearchPreview implements Installer {
    private static final Duration SCAN_LIMIT = Duration.ofSeconds(20);
    private static final Duration SEARCH_LIMIT = Duration.ofSeconds(10);
    private static final int MAX_TITLES = 10;
    private static final int MAX_WORDS = 3;

    /** A word of prose, and so no part of a path, an id or a marker such as {@code [masked]}. */
    private static final Pattern WORD = Pattern.compile("(\\p{L}[\\p{L}\\p{M}]{3,19})[.,:;!?]?");

    private static final NextStep SCAN = new NextStep("kcp scan", "reads past sessions now");

    @Override
    public Report preview(Installation installation, Preview kcp) throws IOException {
        return preview(kcp);
    }

    static Report preview(Preview kcp) throws IOException {
        if (!kcp.hasTranscripts()) {
            return new Report(
                    List.of(), List.of(new NextStep("kcp scan", "reads the sessions of Codex and Gemini CLI")));
        }
        kcp.step("Reading your past sessions", SCAN_LIMIT);
        Optional<JsonValue> scan = kcp.run("scan", "--json");
        kcp.step("Finding a search to try", SEARCH_LIMIT);
        var steps = new ArrayList<NextStep>();
        steps.add(searchWithHits(kcp)
                .map(query -> new NextStep("kcp search " + Text.shellWord(query), "finds it in your own sessions"))
                .orElse(new NextStep("kcp search WORDS", "searches all past sessions")));
        if (scan.isEmpty()) {
            steps.add(SCAN);
        }
        return new Report(
                List.of(scan.map(SearchPreview::describe)
                        .orElse("The rest of your sessions is read in the background.")),
                steps);
    }

    private static String describe(JsonValue scan) {
        long faulty = scan.get("faulty_files").number();
        return Text.count(scan.get("sessions").number(), "session") + " can be searched."
                + (faulty == 0
                        ? ""
                        : " " + Text.count(faulty, "file")
                                + " could not be read in full; 'kcp scan --force' says why.");
    }

    /** Words from the title of a recent session. They are tried, since the index may not have reached it yet. */
    private static Optional<String> searchWithHits(Preview kcp) throws IOException {
        for (JsonValue session : items(kcp.run("list", "--json", "--limit", String.valueOf(MAX_TITLES)))) {
            String query = keywords(session.get("title").text());
            if (!query.isEmpty()
                    && !items(kcp.run("search", "--json", "--in", "sessions", "--limit", "1", query))
                            .isEmpty()) {
                return Optional.of(query);
            }
        }
        return Optional.empty();
    }

    /** The longest words, which tend to be the rarest, in their order. */
    private static String keywords(String title) {
        List<String> words = Stream.of(title.toLowerCase(Locale.ROOT).split("\\s+", -1))
                .map(WORD::matcher)
                .filter(word -> word.matches())
                .map(word -> word.group(1))
                .distinct()
                .toList();
        return String.join(
                " ",
                words.stream()
                        .sorted(Comparator.comparingInt(String::length).reversed())
                        .limit(MAX_WORDS)
                        .sorted(Comparator.comparingInt(words::indexOf))
                        .toList());
    }

    private static List<JsonValue> items(Optional<JsonValue> list) {
        return list.map(JsonValue::items).orElse(List.of());
    }
}
