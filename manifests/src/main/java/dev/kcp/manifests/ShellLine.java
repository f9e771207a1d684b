package dev.kcp.manifests;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The commands of a shell line, in the order written.
 *
 * @param pipelines each a list of commands joined by pipes, never empty
 */
public record ShellLine(List<List<Command>> pipelines) {
    private static final Set<String> SHELLS = Set.of("sh", "bash", "zsh", "dash");
    private static final Pattern RUNS_A_STRING = Pattern.compile("-[a-z]*c");
    private static final int MAX_SHELL_DEPTH = 3;

    /** Reads any text, in linear time; what is not a valid line gives the commands that can be made out. */
    public static ShellLine parse(String line) {
        return new ShellLine(pipelines(line, 0));
    }

    /** Every command, whatever joins it to the others. */
    public List<Command> commands() {
        return pipelines.stream().flatMap(List::stream).toList();
    }

    private static List<List<Command>> pipelines(String line, int depth) {
        var pipelines = new ArrayList<List<Command>>();
        for (List<ShellLexer.Words> written : ShellLexer.read(line).pipelines()) {
            List<Command> commands = written.stream()
                    .map(Wrappers::unwrap)
                    .flatMap(Optional::stream)
                    .toList();
            if (commands.isEmpty()) {
                continue;
            }
            Optional<String> script = depth < MAX_SHELL_DEPTH ? inlineScript(commands.getFirst()) : Optional.empty();
            if (script.isEmpty()) {
                pipelines.add(commands);
                continue;
            }
            // Whatever follows the inner shell in its pipe reads the output of each of the script's pipelines.
            List<Command> readers = commands.subList(Math.max(1, commands.size() - 8), commands.size());
            for (List<Command> inner : pipelines(script.get(), depth + 1)) {
                pipelines.add(Stream.concat(inner.stream(), readers.stream()).toList());
            }
        }
        return List.copyOf(pipelines);
    }

    /** The text of {@code bash -c TEXT}. */
    private static Optional<String> inlineScript(Command command) {
        List<String> arguments = command.arguments();
        boolean inline = SHELLS.contains(command.program())
                && !command.redirected()
                && arguments.size() > 1
                && RUNS_A_STRING.matcher(arguments.getFirst()).matches();
        return inline ? Optional.of(arguments.get(1)) : Optional.empty();
    }
}
