package dev.kcp.plugins.syntaxhints;

import dev.kcp.manifests.Command;
import dev.kcp.manifests.Manifest;
import dev.kcp.manifests.Match;
import dev.kcp.manifests.Nearest;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.stream.Stream;

/**
 * The line that answers a rejected word.
 *
 * @param keys of all manifests, which name the subcommands of programs such as git
 */
record Suggestion(UsageError usageError, Optional<Match> match, SortedSet<String> keys) {

    private static final int MAX_LISTED = 12;

    String text() {
        Command command = usageError.command();
        String word = usageError.word();
        Optional<Manifest> own = match.map(Match::manifest)
                .filter(manifest -> !manifest.command().equals(command.runner()));
        String name = own.filter(manifest -> !manifest.subcommand().isEmpty())
                .map(Manifest::name)
                .orElse(command.program());
        List<String> known = usageError.isFlag() ? flags(own) : subcommands(own);
        String start = "[kcp] " + HintFormatter.plain(name) + ": '" + HintFormatter.plain(word) + "' was not accepted";
        if (known.contains(word)) {
            return start
                    + ", though the manifest lists it. It may belong to another version, subcommand or place in the line.";
        }
        List<String> valid = Stream.of(
                        usageError.offered(),
                        known,
                        usageError.isFlag() ? List.of("--help", "--version") : List.<String>of())
                .flatMap(List::stream)
                .toList();
        return start
                + Nearest.to(word, valid)
                        .map(meant -> ". The nearest valid " + (usageError.isFlag() ? "flag" : "subcommand") + " is "
                                + HintFormatter.plain(meant))
                        .or(() -> own.map(manifest -> usageError.isFlag()
                                        ? manifest.syntax().keyFlags().stream()
                                                .map(Manifest.Flag::flag)
                                                .toList()
                                        : known)
                                .filter(some -> !some.isEmpty())
                                .map(some -> ". " + (usageError.isFlag() ? "Key flags: " : "Subcommands: ")
                                        + HintFormatter.plain(
                                                String.join(", ", some.subList(0, Math.min(some.size(), MAX_LISTED))))
                                        + (some.size() > MAX_LISTED ? ", ..." : "")))
                        .orElse(", and kcp knows no similar " + (usageError.isFlag() ? "flag." : "subcommand."));
    }

    private static List<String> flags(Optional<Manifest> manifest) {
        return manifest.map(Manifest::syntax).stream()
                .flatMap(syntax -> Stream.concat(
                        Stream.concat(syntax.keyFlags().stream().map(Manifest.Flag::flag), Stream.of(syntax.usage()))
                                .flatMap(UsageError::flagsIn),
                        syntax.knownFlags().stream()))
                .toList();
    }

    private List<String> subcommands(Optional<Manifest> manifest) {
        String prefix = usageError.command().program() + "-";
        return manifest.map(found -> found.syntax().subcommands())
                .filter(listed -> !listed.isEmpty()
                        || !manifest.orElseThrow().subcommand().isEmpty())
                .orElseGet(() -> keys.subSet(prefix, prefix + Character.MAX_VALUE).stream()
                        .map(key -> key.substring(prefix.length()))
                        .toList());
    }
}
