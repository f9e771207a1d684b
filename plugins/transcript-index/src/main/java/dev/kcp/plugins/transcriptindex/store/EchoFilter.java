package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.transcript.Entry;
import dev.kcp.manifests.Command;
import dev.kcp.manifests.ShellLine;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Recognises calls that only ask kcp for what it has already, or give it a note, which would come back as new knowledge. */
final class EchoFilter {
    private static final Pattern TOOL = Pattern.compile("(?:^|__)kcp_(?:show|search|remember|memory_\\w+)$");
    private static final Set<String> PROGRAMS = Set.of("kcp", "kcp-memory");
    private static final Set<String> READS = Set.of(
            "show", "search", "events", "session", "list", "history", "why", "agents", "stats", "forget", "remember");
    private static final Set<String> ADDS_NOTHING = Set.of("cd", "echo", "printf", "export", "true");

    private EchoFilter() {}

    /** A line that also does other work is no echo, since its output may be found nowhere else. */
    static boolean isEcho(Entry.Call call) {
        if (call.effect() != Entry.Effect.RUNS) {
            return call.tool().contains("kcp") && TOOL.matcher(call.tool()).find();
        }
        List<List<Command>> pipelines =
                call.text().contains("kcp") ? ShellLine.parse(call.text()).pipelines() : List.of();
        return pipelines.stream().anyMatch(EchoFilter::asksKcp)
                && pipelines.stream()
                        .allMatch(pipeline -> asksKcp(pipeline)
                                || ADDS_NOTHING.contains(pipeline.getLast().program()));
    }

    private static boolean asksKcp(List<Command> pipeline) {
        return pipeline.stream()
                .anyMatch(command -> PROGRAMS.contains(command.program())
                        && command.subcommand().filter(READS::contains).isPresent());
    }
}
