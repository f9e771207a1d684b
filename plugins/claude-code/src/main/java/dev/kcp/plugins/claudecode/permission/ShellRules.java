package dev.kcp.plugins.claudecode.permission;

import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions.Rule;
import dev.kcp.manifests.Reach;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds a shell line against the rules for commands, and against those for the files that it reads and writes. */
record ShellRules(
        Caller caller, List<Rule> commands, PathRules unreadable, PathRules unwritable, WorkingFolders working) {
    /** Of the values that one word may take, so many are held against the rules for commands. */
    private static final int MAX_VALUES = 8;

    /** Refuses with a {@link BadInputException} a line of which it cannot be told whether a rule covers it. */
    Optional<Rule> refusing(String line) {
        Optional<Rule> block = working.block(WorkingFolders.BLOCK_READS);
        if (commands.isEmpty() && unreadable.isEmpty() && unwritable.isEmpty() && block.isEmpty()) {
            return Optional.empty();
        }
        Reach reach = Reach.of(line);
        var expander = new Expander(reach, caller);
        var files = new ShellFiles(reach, expander);
        Optional<Rule> rule = forCommands(line, reach, expander);
        try {
            if (rule.isEmpty() && !unreadable.isEmpty()) {
                rule = unreadable.reaching(files.named());
            }
            if (rule.isEmpty() && !unwritable.isEmpty()) {
                rule = unwritable.reaching(files.written());
            }
            if (rule.isEmpty() && !unreadable.isEmpty()) {
                rule = unreadable.reaching(files.readBelow());
            }
            if (rule.isEmpty() && block.isPresent()) {
                rule = outside(files, expander, block.get());
            }
            if (rule.isEmpty()) {
                checkAllIsSeen(reach, expander);
            }
            return rule;
        } catch (UncheckableException e) {
            throw new BadInputException("not run: the command cannot be checked against the permission rules, since "
                    + e.getMessage() + "; write it out plainly, or run it with the Bash tool");
        }
    }

    private Optional<Rule> forCommands(String line, Reach reach, Expander expander) {
        if (commands.isEmpty()) {
            return Optional.empty();
        }
        List<String> spellings = Stream.of(
                        Stream.of(line),
                        reach.written().stream(),
                        reach.invocations().stream().flatMap(words -> spellings(words, expander)))
                .flatMap(some -> some)
                .map(CommandRule::plain)
                .distinct()
                .toList();
        return commands.stream()
                .filter(rule -> spellings.stream().anyMatch(new CommandRule(rule.specifier())::covers))
                .findFirst();
    }

    /** The command as it is written and as it may be expanded, each also without its program's folder. */
    private static Stream<String> spellings(List<String> words, Expander expander) {
        String rest = words.stream()
                .skip(1)
                .flatMap(word -> expander.words(word).stream().limit(MAX_VALUES))
                .collect(Collectors.joining(" "));
        List<String> programs =
                expander.words(words.getFirst()).stream().limit(MAX_VALUES).toList();
        return Stream.of(
                        Stream.of(String.join(" ", words), String.join(" ", programs) + " " + rest),
                        programs.stream().map(program -> program + " " + rest))
                .flatMap(some -> some)
                .flatMap(text -> Stream.of(text, text.replaceFirst("^[^ ]*/", "")));
    }

    private Optional<Rule> outside(ShellFiles files, Expander expander, Rule block) throws UncheckableException {
        boolean leaves = Stream.concat(expander.folders().stream().filter(Files::exists), files.named().stream())
                .anyMatch(file ->
                        working.blocking(WorkingFolders.BLOCK_READS, file).isPresent());
        Optional<String> unseen = files.readsUnseen();
        if (!leaves && unseen.isPresent()) {
            throw new UncheckableException(unseen.get() + ", and there is " + block);
        }
        return Optional.of(block).filter(_ -> leaves);
    }

    private static void checkAllIsSeen(Reach reach, Expander expander) throws UncheckableException {
        if (!expander.isWithinBounds()) {
            throw new UncheckableException("its variables and braces expand to too many words");
        }
        if (!reach.whole()) {
            throw new UncheckableException("commands nest more than " + Reach.MAX_DEPTH + " deep in it");
        }
        if (reach.feedsAShell()) {
            throw new UncheckableException("a shell in it takes its script from its input, and not from -c");
        }
    }
}
