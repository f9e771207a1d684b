package dev.kcp.runtime.store.visibility;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.project.Project;
import dev.kcp.api.project.Projects;
import dev.kcp.api.store.Storage;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.runtime.store.path.PathVariants;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A caller's {@code Read} rules, as they apply to paths that were stored. They are read at first use. */
final class ReadRules {
    private final Caller caller;
    private final Projects projects;
    private final UnaryOperator<String> mask;
    private final Function<Caller, Permissions> permissions;
    private @Nullable Permissions rules;
    private @Nullable Boolean areNone;

    /** Takes how a path is changed when it is stored. */
    ReadRules(Caller caller, Projects projects, UnaryOperator<String> mask, Function<Caller, Permissions> permissions) {
        this.permissions = permissions;
        this.caller = caller;
        this.projects = projects;
        this.mask = mask;
    }

    Path userHome() {
        return caller.userHome();
    }

    /** The agents are asked once, since one reply may check every file of a folder. */
    synchronized boolean areNone() {
        if (areNone == null) {
            areNone = rules().refusing(ToolCall.Kind.READ).isEmpty();
        }
        return areNone;
    }

    /** Whether a rule covers a stored path, also through a link or in another checkout of the caller's project. */
    boolean cover(Path stored) {
        return !areNone()
                && unmasked(stored).stream()
                        .flatMap(this::alsoInThisCheckout)
                        .anyMatch(file -> rules().refusingRead(file).isPresent());
    }

    /** Whether a rule covers the path as written. It does no I/O, since one output may quote thousands of files. */
    boolean coverAsWritten(Path stored) {
        return alsoInThisCheckout(stored).anyMatch(rules()::refusesReadAsWritten);
    }

    boolean coverTeammates(String path) {
        Path root = projects.of(caller.folder()).root();
        String name = "/" + root.getFileName() + "/";
        return path.contains(name) && cover(root.resolve(path.substring(path.indexOf(name) + name.length())));
    }

    private Stream<Path> alsoInThisCheckout(Path file) {
        Project project = projects.of(caller.folder());
        return Stream.concat(
                        Stream.of(file),
                        project.checkouts().stream()
                                .filter(file::startsWith)
                                .map(top -> project.root().resolve(top.relativize(file))))
                .distinct();
    }

    /** A name from which a word was forgotten stands for each file beside it that would be stored so. */
    private List<Path> unmasked(Path stored) {
        return isMasked(stored.toString()) ? PathVariants.expand(stored, this::unmasked, 1_000) : List.of(stored);
    }

    private Stream<Path> unmasked(Path folder, String name) {
        String[] entries = isMasked(name) ? folder.toFile().list() : null;
        return Stream.concat(
                        Stream.of(name),
                        Stream.ofNullable(entries)
                                .flatMap(Stream::of)
                                .filter(entry -> mask.apply(entry).equals(name)))
                .map(folder::resolve);
    }

    private static boolean isMasked(String path) {
        return path.contains(Storage.FORGOTTEN) || path.contains(Storage.MASKED);
    }

    private synchronized Permissions rules() {
        if (rules == null) {
            rules = permissions.apply(caller);
        }
        return rules;
    }
}
