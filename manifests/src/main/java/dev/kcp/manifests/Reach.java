package dev.kcp.manifests;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * All that a shell line is seen to run or read, for checking against rules: also inside substitutions, inner shells and {@code find -exec}, and with and without each wrapper.
 *
 * @param invocations each a program with its arguments
 * @param inputs the words that may name a file and are no arguments: redirected input, assignments and the lists of loops
 * @param whole false if the line nests too deeply to be read to the end
 */
public record Reach(List<List<String>> invocations, List<String> inputs, boolean whole) {
    /** How deeply commands may stand inside one another. */
    public static final int MAX_DEPTH = 16;

    private static final Set<String> SHELLS = Set.of("sh", "bash", "zsh", "dash", "ksh", "su");
    private static final Set<String> RUNS_THE_REST = Set.of("-exec", "-execdir", "-ok", "-okdir");

    /** Reads any text. */
    public static Reach of(String line) {
        var invocations = new ArrayList<List<String>>();
        var inputs = new ArrayList<String>();
        List<String> scripts = List.of(line);
        boolean whole = true;
        for (int depth = 0; depth < MAX_DEPTH && !scripts.isEmpty(); depth++) {
            var inner = new LinkedHashSet<String>();
            for (String script : scripts) {
                ShellLexer lexer = ShellLexer.read(script);
                inputs.addAll(lexer.inputs());
                inner.addAll(lexer.substitutions());
                for (ShellLexer.Words written :
                        lexer.pipelines().stream().flatMap(List::stream).toList()) {
                    List<List<String>> stages = Wrappers.stages(written.words(), MAX_DEPTH + 1);
                    whole &= stages.size() <= MAX_DEPTH;
                    invocations.addAll(stages);
                    written.words().stream()
                            .dropWhile(word -> !word.equals("for") && word.indexOf('=') < 0)
                            .forEach(inputs::add);
                    stages.forEach(stage -> inner.addAll(scriptsIn(stage)));
                }
            }
            scripts = List.copyOf(inner);
        }
        return new Reach(invocations, inputs, whole && scripts.isEmpty());
    }

    /** Whether a shell in it runs its standard input, which cannot be read from the line. */
    public boolean feedsAShell() {
        return invocations.stream()
                .anyMatch(words -> SHELLS.contains(Wrappers.programName(words.getFirst()))
                        && (words.stream().skip(1).allMatch(word -> word.matches("-[a-z]*|/dev/stdin"))
                                || words.stream().skip(1).limit(1).anyMatch("-s"::equals)));
    }

    private static List<String> scriptsIn(List<String> words) {
        String program = Wrappers.programName(words.getFirst());
        var scripts = new ArrayList<String>();
        if (program.equals("eval") || program.equals("watch") || program.equals("trap")) {
            scripts.add(words.stream()
                    .skip(1)
                    .dropWhile(word -> word.matches("-.*|\\d+"))
                    .collect(Collectors.joining(" ")));
        } else if (SHELLS.contains(program)) {
            words.stream()
                    .dropWhile(word -> !word.matches("-[a-z]*c[a-z]*"))
                    .filter(word -> !word.startsWith("-"))
                    .findFirst()
                    .ifPresent(scripts::add);
        } else if (program.equals("find")) {
            for (int at = 1; at < words.size(); at++) {
                if (RUNS_THE_REST.contains(words.get(at))) {
                    List<String> run = words.subList(at + 1, words.size()).stream()
                            .takeWhile(word -> !word.equals(";") && !word.equals("+"))
                            .toList();
                    scripts.add(run.stream()
                            .map(word -> "'" + word.replace("'", "'\\''") + "'")
                            .collect(Collectors.joining(" ")));
                    at += run.size();
                }
            }
        }
        return scripts;
    }
}
