package dev.kcp.plugins.transcriptindex.recall;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Visibility;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.transcript.TranscriptReader;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One conversation to read, a page at a time: {@code kcp session} and {@code kcp_memory_session_detail}. */
public record SessionView(PluginContext context, Sessions sessions) {
    private static final Pattern LINE = Pattern.compile("@(\\d{1,9})$");

    record Arguments(
            @Arg(value = "Any id of the session or of a subagent; that of a hit opens its page", positional = true)
            String sessionId,

            @Arg(value = "Which page; 0 for the one that the id points to", defaultValue = "0")
            int page,

            @Arg("Show tools' arguments and results whole") boolean full) {}

    /** What {@code --json} prints. */
    record Viewed(
            Summary session,
            List<Sessions.ToolUse> tools,
            List<Sessions.FileUse> files,
            List<String> subagents,
            @Nullable String resume,
            int page,
            int pages,
            String text) {}

    public List<Tool<?>> tools() {
        return List.of(Tool.of(
                        "Shows a past session, a page at a time, with its facts and how to resume it.",
                        Arguments.class,
                        this::view)
                .cli("session")
                .mcp("kcp_memory_session_detail")
                .readOnly());
    }

    private Reply view(Arguments given, Caller caller) {
        Visibility visibility = context.visibility(caller);
        Summary found = sessions.find(given.sessionId());
        String named = given.sessionId().strip().toLowerCase(Locale.ROOT);
        Matcher line = LINE.matcher(named);
        boolean hasLine = line.find();
        String id = hasLine ? named.substring(0, line.start()) : named;
        if (id.startsWith(found.id() + ":") && context.index().get(id).isEmpty()) {
            throw new BadInputException("there is no part " + Text.oneLine(id, 60) + "; the whole is " + found.id());
        }
        var pages = new Paginator(given.full(), id, hasLine ? Integer.parseInt(line.group(1)) : 0);
        IntStream.rangeClosed(1, found.parts())
                .mapToObj(n -> found.id() + ":" + n)
                .flatMap(part -> context.index().get(part).flatMap(visibility::of).stream())
                .forEach(pages::add);
        if (given.page() > pages.count()) {
            throw new BadInputException("there is no page " + given.page() + "; " + found.id() + " has "
                    + Text.count(pages.count(), "page"));
        }
        int page = given.page() > 0 ? given.page() : pages.targetPage();
        var viewed = new Viewed(
                found,
                sessions.tools(found),
                sessions.files(found),
                found.agentId() == null
                        ? sessions.agents(found.sessionId(), 10_000).stream()
                                .map(Summary::id)
                                .toList()
                        : List.of(),
                resume(found).orElse(null),
                page,
                pages.count(),
                pages.text(page));
        return new Reply(
                heading(viewed, given.page() <= 1) + "\n" + viewed.text()
                        + (pages.count() == 1
                                ? ""
                                : "\n[kcp: page " + page + " of " + pages.count()
                                        + (page < pages.count()
                                                ? "; next: kcp session " + (hasLine ? named : found.id())
                                                        + (given.full() ? " --full" : "") + " --page " + (page + 1)
                                                : "")
                                        + "]"),
                viewed);
    }

    private static String heading(Viewed viewed, boolean withFacts) {
        Summary session = viewed.session();
        var lines = new StringJoiner("\n")
                .add(
                        session.agentId() == null
                                ? "Session " + session.sessionId()
                                : "Subagent " + session.agentId() + " of session " + session.sessionId());
        BiConsumer<String, String> fact = (label, value) -> {
            if (withFacts && !value.isEmpty()) {
                lines.add("  %-10s %s".formatted(label, value));
            }
        };
        Function<Boolean, String> files = changed -> Formats.firstFew(
                viewed.files().stream()
                        .filter(touch -> touch.changed() == changed)
                        .map(touch -> Formats.relative(touch.path(), session.projectDir()))
                        .toList(),
                15);
        fact.accept("Title", session.title());
        fact.accept(
                "Project",
                Formats.columns(Text.oneLine(session.projectDir(), 200), Text.oneLine(session.gitBranch(), 100)));
        fact.accept(
                "Time",
                session.parts() == 0
                        ? ""
                        : Times.minute(session.startedAt()) + " to " + Times.minute(session.endedAt()));
        fact.accept("Agent", Formats.columns(session.source(), Text.oneLine(session.model(), 100)));
        fact.accept(
                "Size",
                Text.count(session.turnCount(), "turn") + ", " + Text.count(session.toolCallCount(), "tool call"));
        fact.accept(
                "Tokens", session.tokens().output() == 0 ? "" : session.tokens().describe());
        fact.accept(
                "Tools",
                Formats.firstFew(
                        viewed.tools().stream().map(Sessions.ToolUse::describe).toList(), 15));
        fact.accept("Changed", files.apply(true));
        fact.accept("Read", files.apply(false));
        fact.accept("Subagents", Formats.firstFew(viewed.subagents(), 15));
        fact.accept("Resume", requireNonNullElse(viewed.resume(), ""));
        return lines.toString();
    }

    /** The client finds a session only from the folder in which it began. */
    Optional<String> resume(Summary found) {
        String folder = sessions.session(found.sessionId()).orElse(found).projectDir();
        return context.services(TranscriptReader.class).stream()
                .filter(reader -> reader.name().equals(found.source()))
                .findFirst()
                .map(reader -> reader.resumeCommand(found.sessionId()))
                .filter(words -> !words.isEmpty())
                .map(words -> (folder.isEmpty() ? "" : "cd " + Formats.shellWord(folder) + " && ")
                        + words.stream().map(Formats::shellWord).collect(joining(" ")));
    }
}
