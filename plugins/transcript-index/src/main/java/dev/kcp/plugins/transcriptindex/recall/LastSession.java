package dev.kcp.plugins.transcriptindex.recall;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.hook.Session;
import dev.kcp.api.project.Project;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Visibility;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.plugins.transcriptindex.store.BlockType;
import dev.kcp.plugins.transcriptindex.store.RewoundBlocks;
import java.time.Instant;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The latest session of a project that has something to tell, as the brief puts it.
 *
 * @param lines in the order in which they are shown
 */
record LastSession(String heading, List<Line> lines) {
    private static final int MAX_LISTED = 50;
    private static final int MAX_READ = 5;
    private static final int MAX_PARTS = 6;

    /** A todo list is often made long before the end. */
    private static final int MAX_PARTS_WITH_TODOS = 40;

    /** Less of a sentence than this says nothing. */
    private static final int MIN_QUOTE_CHARS = 50;

    /** The kinds of line, in the order in which they get room, each with its share of it. */
    enum Kind {
        UNFINISHED("Left unanswered", 200),
        OPEN("Ended on", 200),
        FAILING("Still failing", 80),
        TODO("Unfinished todos", 140),
        TITLE("Topic", 100),
        REQUEST("Last request", 110),
        OUTCOME("Last answer", 160),
        PROGRESS("Stopped mid-work, after", 160),
        CHANGED("Changed", 80);

        private final String label;
        private final int share;

        Kind(String label, int share) {
            this.label = label;
            this.share = share;
        }
    }

    record Line(Kind kind, List<String> sentences) {
        /** Stored text stands in quotes that it cannot close, so that it never reads as kcp's own words. */
        String quote(int room, int maxChars) {
            int chars = Math.min(maxChars, room - kind.label.length() - "\n: \"\"".length());
            return sentences.isEmpty()
                            || chars
                                    < Math.min(
                                            MIN_QUOTE_CHARS,
                                            sentences.getFirst().length())
                    ? ""
                    : "\n" + kind.label + ": \""
                            + Sentences.fit(sentences, chars).replace('"', '\'') + '"';
        }
    }

    static Optional<LastSession> before(Session current, Sessions sessions) {
        Project project = sessions.context().projects().of(current.folder());
        CallFilter filter = CallFilter.of(sessions.context(), current);
        return sessions.latest(project, Instant.EPOCH, MAX_LISTED).stream()
                .filter(last -> !last.sessionId().equals(current.id())
                        && !last.firstMessage().isEmpty()
                        && sessions.isOf(project, last.projectDir()))
                .limit(MAX_READ)
                .map(last -> of(last, project, sessions, filter))
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** Each line gets its share while there is room. What is left then goes to further sentences of what was said last. */
    String describe(int maxChars) {
        var quotes = new EnumMap<Kind, String>(Kind.class);
        int room = maxChars - heading.length();
        List<Line> byRank =
                lines.stream().sorted(Comparator.comparing(Line::kind)).toList();
        for (Line line : byRank) {
            String quote = line.quote(room, line.kind().share);
            quotes.put(line.kind(), quote);
            room -= quote.length();
        }
        for (Line line :
                byRank.stream().filter(line -> line.kind() != Kind.TITLE).toList()) {
            room += quotes.getOrDefault(line.kind(), "").length();
            String quote = line.quote(room, line.kind().share * 3 / 2);
            quotes.put(line.kind(), quote);
            room -= quote.length();
        }
        return heading + lines.stream().map(line -> quotes.get(line.kind())).collect(joining());
    }

    /** Empty for a session of greetings or of the client's commands. */
    private static Optional<LastSession> of(Summary last, Project project, Sessions sessions, CallFilter filter) {
        SessionEnding ending = SessionEnding.of(lastBlocks(last, sessions, filter.visibility()));
        if (ending.request().isEmpty()
                && last.toolCallCount() == 0
                && Sentences.of(last.firstMessage()).isEmpty()) {
            return Optional.empty();
        }
        List<String> title = Sentences.of(last.firstMessage());
        boolean isTitleRequest = !title.isEmpty()
                && String.join(" ", ending.request()).startsWith(Text.truncate(title.getFirst(), MIN_QUOTE_CHARS));
        List<String> changed = sessions.files(last).stream()
                .filter(touch -> touch.changed() && (!touch.path().startsWith("/") || project.contains(touch.path())))
                .filter(touch -> filter.allowsFile(touch.path(), last.projectDir()))
                .map(touch -> touch.path().substring(touch.path().lastIndexOf('/') + 1))
                .distinct()
                .toList();
        return Optional.of(new LastSession(
                "[kcp] This project's last session, " + last.id()
                        + SourceLabels.of(sessions).aside(last.source()) + ", ended on " + Times.day(last.endedAt())
                        + (last.gitBranch().isEmpty() ? "" : " on branch " + Text.oneLine(last.gitBranch(), 40))
                        + ". From its record:",
                List.of(
                        new Line(Kind.TITLE, isTitleRequest ? List.of() : title),
                        new Line(ending.isAnswered() ? Kind.REQUEST : Kind.UNFINISHED, ending.request()),
                        new Line(ending.isFinal() ? Kind.OUTCOME : Kind.PROGRESS, ending.outcome()),
                        new Line(Kind.OPEN, ending.open()),
                        new Line(Kind.TODO, ending.todos()),
                        new Line(Kind.FAILING, ending.failing()),
                        new Line(Kind.CHANGED, firstFew(changed)))));
    }

    private static List<String> firstFew(List<String> files) {
        return IntStream.of(3, 2, 1)
                .mapToObj(count -> Formats.firstFew(files, count))
                .filter(names -> !names.isEmpty() && names.length() <= Kind.CHANGED.share)
                .limit(1)
                .toList();
    }

    /** Leaves out what was rewound or is withheld. After long work, the prompt lies before these parts. */
    private static List<String> lastBlocks(Summary last, Sessions sessions, Visibility visibility) {
        boolean hasTodos =
                sessions.tools(last).stream().map(Sessions.ToolUse::toolName).anyMatch(TodoList::isWrittenBy);
        int count = hasTodos ? MAX_PARTS_WITH_TODOS : MAX_PARTS;
        List<Document> parts = IntStream.rangeClosed(Math.max(1, last.parts() - count + 1), last.parts())
                .mapToObj(number -> sessions.context().index().get(last.id() + ":" + number))
                .flatMap(Optional::stream)
                .toList();
        boolean hasPrompt = parts.stream()
                .anyMatch(part -> part.text().startsWith("> ") || part.text().contains("\n\n> "));
        return Stream.concat(
                        hasPrompt ? Stream.empty() : Stream.of("> " + last.lastPrompt()),
                        parts.stream().flatMap(part -> standingBlocks(part, visibility)))
                .toList();
    }

    private static Stream<String> standingBlocks(Document part, Visibility visibility) {
        BitSet rewound = RewoundBlocks.of(part);
        List<String> blocks =
                visibility.of(part).map(seen -> BlockType.blocks(seen.text())).orElse(List.of());
        return IntStream.range(0, blocks.size()).filter(at -> !rewound.get(at)).mapToObj(blocks::get);
    }
}
