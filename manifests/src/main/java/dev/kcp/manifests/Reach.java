package dev.kcp.manifests;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that a shell line is seen to run, read or write, for checking against rules: also inside substitutions, inner shells and
 * {@code find -exec}, and with and without each wrapper. Words have lost their quotes, and nothing is expanded.
 *
 * @param written each pipeline and each command as one text, with the assignments before it
 * @param invocations each a program with its arguments
 * @param programs the invocations, but a wrapper has only its own words, and what {@code xargs} runs ends in {@link #FROM_INPUT}
 * @param inputs the files of redirected input
 * @param outputs the files of redirected output
 * @param assignments as {@code NAME=value}; a loop has one for each word of its list
 * @param whole false if the line nests too deeply to be read to the end
 */
public record Reach(
        List<String> written,
        List<List<String>> invocations,
        List<List<String>> programs,
        List<String> inputs,
        List<String> outputs,
        List<String> assignments,
        boolean whole) {
    /** How deeply commands may stand inside one another. */
    public static final int MAX_DEPTH = 16;

    /** Stands for the arguments that {@code xargs} takes from its input. */
    public static final String FROM_INPUT = "$(cat)";

    private static final Set<String> SHELLS = Set.of("sh", "bash", "zsh", "dash", "ksh", "su");
    private static final Set<String> RUNS_THE_REST = Set.of("-exec", "-execdir", "-ok", "-okdir");

    /** Reads any text. */
    public static Reach of(String line) {
        var written = new ArrayList<String>();
        var invocations = new ArrayList<List<String>>();
        var programs = new ArrayList<List<String>>();
        var inputs = new ArrayList<String>();
        var outputs = new ArrayList<String>();
        var assignments = new ArrayList<String>();
        List<String> scripts = List.of(line);
        boolean whole = true;
        for (int depth = 0; depth < MAX_DEPTH && !scripts.isEmpty(); depth++) {
            var inner = new LinkedHashSet<String>();
            for (String script : scripts) {
                ShellLexer lexer = ShellLexer.read(script);
                inputs.addAll(lexer.inputs());
                outputs.addAll(lexer.outputs());
                inner.addAll(lexer.substitutions());
                for (List<ShellLexer.Words> pipeline : lexer.pipelines()) {
                    var texts = new ArrayList<String>();
                    for (ShellLexer.Words command : pipeline) {
                        List<String> words = command.words().stream()
                                .dropWhile(Wrappers::isKeyword)
                                .toList();
                        List<List<String>> stages = Wrappers.stages(command.words(), MAX_DEPTH + 1);
                        whole &= stages.size() <= MAX_DEPTH;
                        texts.add(String.join(" ", words));
                        invocations.addAll(stages);
                        programs.addAll(programsIn(stages));
                        assignments.addAll(assignmentsIn(words));
                        stages.forEach(stage -> inner.addAll(scriptsIn(stage)));
                    }
                    written.addAll(texts);
                    written.add(String.join(" | ", texts));
                }
            }
            scripts = List.copyOf(inner);
        }
        return new Reach(written, invocations, programs, inputs, outputs, assignments, whole && scripts.isEmpty());
    }

    /** Whether a shell in it runs its standard input, which cannot be read from the line. */
    public boolean feedsAShell() {
        return invocations.stream()
                .anyMatch(words -> SHELLS.contains(Wrappers.programName(words.getFirst()))
                        && (words.stream().skip(1).allMatch(word -> word.matches("-[a-z]*|/dev/stdin"))
                                || words.stream().skip(1).limit(1).anyMatch("-s"::equals)));
    }

    private static List<List<String>> programsIn(List<List<String>> stages) {
        var programs = new ArrayList<List<String>>();
        boolean takesInput = false;
        for (int n = 0; n < stages.size(); n++) {
            List<String> stage = stages.get(n);
            if (n + 1 < stages.size()) {
                programs.add(stage.subList(0, stage.size() - stages.get(n + 1).size()));
            } else {
                programs.add(
                        takesInput
                                ? Stream.concat(stage.stream(), Stream.of(FROM_INPUT))
                                        .toList()
                                : stage);
            }
            takesInput |= Wrappers.programName(stage.getFirst()).equals("xargs");
        }
        return programs;
    }

    private static List<String> assignmentsIn(List<String> words) {
        if (words.size() > 2
                && words.getFirst().matches("for|select")
                && words.get(1).matches("\\w{1,100}")) {
            return words.stream().skip(3).map(word -> words.get(1) + "=" + word).toList();
        }
        return words.stream().filter(Wrappers::isAssignment).toList();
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
        } else if (program.equals("env") || program.equals("flock")) {
            scripts.add(words.stream()
                    .dropWhile(word -> !word.matches(program.equals("env") ? "-S|--split-string" : "-c|--command"))
                    .skip(1)
                    .collect(Collectors.joining(" ")));
            scripts.remove("");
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
