package dev.kcp.plugins.outputfilter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.project.Project;
import dev.kcp.api.store.Database.Verbatim;
import dev.kcp.manifests.Command;
import dev.kcp.manifests.ShellLine;
import dev.kcp.plugins.outputfilter.policy.OutputSources;
import java.util.List;
import java.util.UUID;

/** Names a command line by the programs that print, so that its calls with other options count as the same command. */
final class CommandKey {
    private static final int MAX_WORDS = 2;

    private CommandKey() {}

    /** Each program with its first words, such as {@code kubectl get pods}. */
    static List<String> names(String command) {
        return programs(command).stream()
                .map(one -> (one.program() + " " + firstWords(one)).strip())
                .toList();
    }

    /** Stands for the project and the programs. It is a digest, so that no argument is stored. */
    static Verbatim digest(String command, Project project) {
        String names = programs(command).stream()
                .map(one -> one.ownKey() + " " + firstWords(one))
                .collect(joining("\n"));
        return new Verbatim(UUID.nameUUIDFromBytes((project.root() + "\n" + names).getBytes(UTF_8))
                .toString());
    }

    private static List<Command> programs(String command) {
        ShellLine line = ShellLine.parse(command);
        List<Command> programs = OutputSources.of(line).programs();
        return programs.isEmpty() ? line.commands() : programs;
    }

    /** Options and numbers vary from call to call. */
    private static String firstWords(Command command) {
        return command.arguments().stream()
                .takeWhile(word -> !word.startsWith("-") && !word.matches("\\d+"))
                .limit(MAX_WORDS)
                .collect(joining(" "));
    }
}
