package dev.kcp.runtime.store;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.project.Project;
import dev.kcp.api.project.Projects;
import dev.kcp.runtime.store.path.NamedPaths;
import dev.kcp.runtime.store.path.PathVariants;
import dev.kcp.runtime.store.path.Quotation;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The folders of {@code privacy.exclude}, with the other checkouts of their repositories and the links that lead there. */
final class Exclusions {
    private final Projects projects;
    private final Path userHome;
    private final Project excluded;

    Exclusions(List<String> entries, Projects projects, Path userHome) {
        this.projects = projects;
        this.userHome = userHome;
        excluded = new Project(
                userHome,
                entries.stream()
                        .map(entry ->
                                NamedPaths.resolve(entry.strip().replaceFirst("/\\*{1,2}$", ""), userHome, userHome))
                        .flatMap(top -> Stream.of(top, PathVariants.withoutLinks(top)))
                        .distinct()
                        .flatMap(top -> {
                            Project project = projects.of(top);
                            // A folder inside a repository stands for itself, and not for the whole.
                            return project.checkouts().contains(top) ? project.checkouts().stream() : Stream.of(top);
                        })
                        .collect(toSet()));
    }

    boolean coverFolder(Path folder) {
        return Stream.of(folder, PathVariants.withoutLinks(folder))
                .distinct()
                .anyMatch(place -> contain(place)
                        || projects.of(place).checkouts().stream().anyMatch(this::contain));
    }

    boolean coverCall(ToolCall call, Path folder, String result) {
        NamedPaths named = NamedPaths.of(call, folder, userHome);
        return named.all().anyMatch(this::coverPath)
                || named.searched().stream()
                        .anyMatch(above -> excluded.checkouts().stream().anyMatch(top -> top.startsWith(above)))
                || Quotation.in(result)
                        .flatMap(quotation -> named.meaningsInOutput(quotation.file()).stream())
                        .anyMatch(this::contain);
    }

    /** Most of a shell line's words are no paths, and only one that exists is worth the look at its repository. */
    private boolean coverPath(Path path) {
        if (contain(path) || contain(PathVariants.withoutLinks(path))) {
            return true;
        }
        File file = path.toFile();
        return file.exists() && coverFolder(file.isDirectory() ? path : requireNonNullElse(path.getParent(), path));
    }

    private boolean contain(Path path) {
        return excluded.contains(path.toString());
    }
}
