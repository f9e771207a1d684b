package dev.kcp.plugins.claudecode.permission;

import dev.kcp.api.json.JsonValue;
import dev.kcp.api.project.Projects;
import dev.kcp.api.tool.Caller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The settings of the caller's Claude Code, for questions other than its rules. */
public record ClientSettings(Caller caller, Projects projects, JsonValue.Parser parser) {
    /** The settings of one file or flag. They are empty if kcp cannot read them, though the client may. */
    public record Source(String name, JsonValue settings, boolean isReadable) {}

    /** A flag that gives the client plugins for one session, with their folder if they are in one. */
    public record PluginFlag(String name, Optional<Path> folder) {}

    /** {@code ps} splits a path at its spaces. */
    private static final int MAX_WORDS_IN_PATH = 20;

    /** The strongest first. */
    public List<Source> read() {
        return new RuleSources(caller, projects, parser)
                .readEach().stream()
                        .map(source -> new Source(
                                source.name(), source.settings(), source.fault().isEmpty()))
                        .toList();
    }

    public List<PluginFlag> pluginFlags() {
        try {
            ClientArguments arguments = ClientArguments.of(caller);
            return Stream.of("--plugin-dir", "--plugin-url")
                    .flatMap(flag ->
                            arguments.following(flag).stream().map(words -> new PluginFlag(flag, folderIn(words))))
                    .toList();
        } catch (IOException _) {
            // The command line is then among the sources that cannot be read.
            return List.of();
        }
    }

    private Optional<Path> folderIn(List<String> words) {
        Path start = new RuleSources(caller, projects, parser).folders().getFirst();
        return IntStream.rangeClosed(1, Math.min(words.size(), MAX_WORDS_IN_PATH))
                .mapToObj(count -> start.resolve(String.join(" ", words.subList(0, count))))
                .filter(Files::isDirectory)
                .findFirst();
    }
}
