package dev.kcp.runtime.server.tool;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Reason;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.api.tool.View;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.search.UnseenWords;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;

/** How hits are printed, by {@code kcp search} and {@code kcp_search} alike. */
final class HitFormatter {
    private static final int SESSION_TITLE_CHARS = 50;

    private HitFormatter() {}

    static String describe(List<Hit> hits, Set<String> sources, boolean explain) {
        var text = new StringJoiner("\n").setEmptyValue("No hits.");
        for (int n = 0; n < hits.size(); n++) {
            text.add(describe(hits.get(n), hits.subList(0, n), sources, explain));
        }
        return text.toString();
    }

    /** Takes the hits that stand above it in the reply, since a session is introduced only once. */
    static String describe(Hit hit, List<Hit> above, Set<String> sources, boolean explain) {
        return (hit.fields().containsKey(Hit.EXCHANGE) ? describeExchange(hit, above, sources) : describe(hit, sources))
                + (explain ? explain(hit) : "");
    }

    /** The hits for a terminal, where each has its whole heading. None if there is nothing to show but a message. */
    static List<View> views(String query, List<Hit> hits, Set<String> sources, UnseenWords unseen, boolean explain) {
        boolean hasUnseen = !unseen.words().isEmpty();
        if (hits.isEmpty() || (hasUnseen && unseen.verdict() == UnseenWords.Verdict.UNRELATED)) {
            return List.of();
        }
        // The reasons have the words that a prefix or a typo stood for.
        String words = Stream.concat(
                        Stream.of(query),
                        hits.stream().flatMap(hit -> hit.reasons().stream()).map(Reason::words))
                .distinct()
                .collect(joining(" "));
        return List.of(
                new View.Passages(
                        words,
                        hits.stream().map(hit -> passage(hit, sources, explain)).toList()),
                new View.Note((hasUnseen ? "[kcp: " + unseen.note() + "]\n" : "") + "To open a hit: kcp show "
                        + idToShow(hits.getFirst())));
    }

    private static String idToShow(Hit hit) {
        return hit.fields().getOrDefault(Hit.EXCHANGE, hit.id());
    }

    private static View.Passage passage(Hit hit, Set<String> sources, boolean explain) {
        Map<String, String> fields = hit.fields();
        String role = fields.getOrDefault(Hit.ROLE, "");
        boolean named = fields.containsKey("label");
        String origin = named ? fields.getOrDefault("url", fields.getOrDefault("path", "")) : "";
        String label = fields.getOrDefault("label", "");
        boolean isOnlyTitle = hit.title().equals(hit.snippet());
        return new View.Passage(
                idToShow(hit),
                List.of(
                        hit.collection(),
                        fields.containsKey("author") ? "by " + fields.get("author") : "",
                        day(hit),
                        source(hit, sources),
                        origin.isEmpty() ? project(hit) : origin,
                        origin.contains(label) || label.equals(hit.title()) ? "" : label,
                        fields.containsKey(Hit.EXCHANGE) || isOnlyTitle
                                ? ""
                                : (hit.lastLine() > hit.line() ? "lines " : "line ") + lines(hit),
                        role.equals("rewound") ? "[rewound]" : "",
                        fields.containsKey(Hit.LATER) ? "[see later: " + fields.get(Hit.LATER) + "]" : ""),
                named && !hit.heading().isEmpty()
                        ? hit.heading()
                        : isOnlyTitle || origin.endsWith(hit.title()) ? "" : hit.title(),
                (role.equals("prompt") ? "User: " : "") + hit.snippet() + (explain ? explain(hit) : ""));
    }

    /** Each with its document's fields beside its own. */
    static ArrayNode json(List<Hit> hits, boolean explain) {
        ArrayNode array = Mappers.SHARED.createArrayNode();
        for (Hit hit : hits) {
            ObjectNode object = array.addObject()
                    .put("id", hit.id())
                    .put("collection", hit.collection())
                    .put("title", hit.title())
                    .put("snippet", hit.snippet())
                    .put("line", hit.line())
                    .put("last_line", hit.lastLine())
                    .put("heading", hit.heading())
                    .put("score", hit.score())
                    .put("time", hit.time().toString())
                    .put("project", hit.project());
            if (explain) {
                object.set("reasons", Mappers.SHARED.valueToTree(hit.reasons()));
            }
            new TreeMap<>(hit.fields()).forEach((name, value) -> object.putIfAbsent(name, TextNode.valueOf(value)));
        }
        return array;
    }

    /** Its id and lines. */
    static String place(Hit hit) {
        return hit.id() + " " + lines(hit);
    }

    private static String lines(Hit hit) {
        return hit.line() + (hit.lastLine() > hit.line() ? "-" + hit.lastLine() : "");
    }

    private static String describeExchange(Hit hit, List<Hit> above, Set<String> sources) {
        Optional<Hit> sameSession = above.reversed().stream()
                .filter(other -> Objects.equals(
                                other.fields().get(Document.SESSION_ID),
                                hit.fields().get(Document.SESSION_ID))
                        && other.fields().containsKey(Hit.EXCHANGE))
                .findFirst();
        String role = hit.fields().getOrDefault(Hit.ROLE, "");
        String heading = Stream.of(
                        (sameSession.isEmpty() ? "" : "+ ") + hit.fields().getOrDefault(Hit.EXCHANGE, ""),
                        sameSession.isEmpty() ? hit.collection() : "",
                        sameSession.map(HitFormatter::day).equals(Optional.of(day(hit))) ? "" : day(hit),
                        sameSession.isEmpty() ? source(hit, sources) : "",
                        sameSession.isEmpty() ? project(hit) : "",
                        sameSession.isEmpty() ? Text.oneLine(hit.title(), SESSION_TITLE_CHARS) : "",
                        role.equals("rewound") ? "[rewound]" : "",
                        hit.fields().containsKey(Hit.LATER)
                                ? "[see later: " + hit.fields().get(Hit.LATER) + "]"
                                : "")
                .filter(part -> !part.isEmpty())
                .collect(joining("  "));
        return heading
                + ("\n" + (role.equals("prompt") ? "User: " : "") + hit.snippet())
                        .replace("\n", "\n  ")
                        .stripTrailing();
    }

    /** The agent that a hit in a session is from, if it is among those to name. */
    private static String source(Hit hit, Set<String> sources) {
        String source = hit.fields().getOrDefault("source", "");
        return hit.fields().containsKey(Document.SESSION_ID) && sources.contains(source) ? "from " + source : "";
    }

    private static String day(Hit hit) {
        return Times.day(hit.time());
    }

    private static String project(Hit hit) {
        return Text.oneLine(hit.project().substring(hit.project().lastIndexOf('/') + 1), 40);
    }

    private static String describe(Hit hit, Set<String> sources) {
        // Of a capture or a file, the reader needs to know where it is.
        boolean named = hit.fields().containsKey("label");
        String title = Text.oneLine(hit.title(), 100);
        String label = Text.oneLine(hit.fields().getOrDefault("label", ""), 100);
        String origin = named
                ? Text.oneLine(hit.fields().getOrDefault("url", hit.fields().getOrDefault("path", "")), 300)
                : "";
        String heading = Stream.of(
                        hit.id(),
                        hit.collection(),
                        hit.fields().containsKey("author")
                                ? "by " + Text.oneLine(hit.fields().get("author"), 64)
                                : "",
                        day(hit),
                        source(hit, sources),
                        origin.isEmpty() ? project(hit) : "",
                        origin.contains(label) ? "" : label,
                        origin.endsWith(title) ? "" : title,
                        origin,
                        named && !hit.heading().isEmpty() ? "§ " + hit.heading() : "")
                .filter(part -> !part.isEmpty())
                .distinct()
                .collect(joining("  "));
        String number = "  " + (named ? lines(hit) : hit.line()) + ": ";
        return title.equals(hit.snippet()) || hit.snippet().isEmpty()
                ? heading
                : heading + "\n" + (named && hit.snippet().contains("\n") ? number.stripTrailing() : number)
                        + (named && hit.snippet().contains("\n") ? "\n" + hit.snippet() : hit.snippet())
                                .replace("\n", "\n" + " ".repeat(named ? 2 : number.length()));
    }

    private static String explain(Hit hit) {
        return hit.reasons().stream()
                        .map(reason -> String.format(
                                Locale.ROOT, "\n  %+7.2f  %s", reason.score(), Text.oneLine(reason.what(), 200)))
                        .collect(joining())
                + String.format(Locale.ROOT, "\n  %7.2f  in all", hit.score());
    }
}
