package dev.kcp.plugins.syntaxhints;

import dev.kcp.manifests.Command;
import dev.kcp.manifests.Manifest;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A command that was called wrongly: it refused a word, or failed with one of its manifest's common errors, or both.
 *
 * @param match its manifest, which is present if {@code commonError} is
 */
record Mistake(
        Command command,
        Optional<Match> match,
        Optional<UsageError> usageError,
        Optional<Manifest.CommonError> commonError) {

    /** The first in a shell line that has ended. */
    static Optional<Mistake> in(ShellRun run, ManifestLibrary manifests) {
        if (!run.mayHaveFailed()) {
            return Optional.empty();
        }
        Optional<UsageError> usageError = UsageError.in(run);
        List<String> output = run.ends().lines().toList();
        for (Command command : usageError.map(found -> List.of(found.command())).orElseGet(run::commands)) {
            List<String> complaints = output.stream()
                    .filter(line -> usageError.isPresent() || run.mayBeComplaint(command, line))
                    .map(line -> line.toLowerCase(Locale.ROOT))
                    .toList();
            Optional<Match> match = complaints.isEmpty()
                    ? Optional.empty()
                    : manifests.find(command, run.session().folder());
            Optional<Manifest.CommonError> known = match.stream()
                    .flatMap(found -> found.manifest().syntax().commonErrors().stream())
                    .filter(entry -> {
                        String piece = entry.error().strip().toLowerCase(Locale.ROOT);
                        return complaints.stream().anyMatch(line -> line.contains(piece));
                    })
                    .max(Comparator.comparingInt(entry -> entry.error().length()));
            if (usageError.isPresent() || known.isPresent()) {
                return Optional.of(new Mistake(command, match, usageError, known));
            }
        }
        return Optional.empty();
    }
}
