package dev.kcp.runtime.store.project;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.kcp.api.project.Project;
import dev.kcp.api.project.Projects;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.Typos;
import dev.kcp.runtime.store.path.NamedPaths;
import dev.kcp.runtime.store.path.PathVariants;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The one rule for what a user calls a project: an existing path, else a stored project of that path or name, else an error. */
public final class ProjectNames {
    /**
     * What a name stands for.
     *
     * @param folder the one that was meant, which may be a part of the project
     * @param namesakes the other projects that have the same name
     */
    public record Match(Path folder, Project first, List<Project> namesakes) {
        /** All of them as one, for a filter. */
        public Project project() {
            return new Project(
                    first.root(),
                    Stream.concat(Stream.of(first), namesakes.stream())
                            .flatMap(one -> one.checkouts().stream())
                            .collect(toSet()));
        }

        /** The project, for a command that changes it. Two of one name, or a part of a repository, are refused. */
        public Project whole() {
            if (!namesakes.isEmpty()) {
                throw new BadInputException("several projects have that name; give the path of one: "
                        + Stream.concat(Stream.of(first), namesakes.stream())
                                .map(one -> Text.oneLine(one.root().toString(), 200))
                                .collect(joining(", ")));
            }
            if (!first.checkouts().contains(folder)) {
                throw new BadInputException(folder + " is only a part of the project " + first.root()
                        + "; name that folder if you mean all of it");
            }
            return first;
        }
    }

    private static final int SUGGESTIONS = 3;

    private final Projects projects;
    private final Supplier<Set<String>> stored;
    private final Predicate<Path> isRepository;
    private final Path userHome;
    private final UnaryOperator<String> mask;

    /** Takes the folders of what is stored, and how a path is changed when it is stored. */
    ProjectNames(
            Projects projects,
            Supplier<Set<String>> stored,
            Predicate<Path> isRepository,
            Path userHome,
            UnaryOperator<String> mask) {
        this.isRepository = isRepository;
        this.projects = projects;
        this.stored = stored;
        this.userHome = userHome;
        this.mask = mask;
    }

    /** Only a single name is looked up among the stored projects: a path that leads nowhere is a mistake. */
    public Match resolve(String given, Path from) {
        String text = given.strip();
        if (text.isEmpty() || text.length() > Checkouts.MAX_PATH_LENGTH || text.indexOf('\0') >= 0) {
            throw new BadInputException("a project is a name or a path, of at most 4,096 characters");
        }
        return resolve(NamedPaths.resolve(text, from, userHome), text, text.matches("[^/]+/*"));
    }

    /** The stored projects below a folder that is no repository: the repositories, or below a home folder all. */
    public List<Path> othersIn(Project project) {
        return isRepository.test(project.root())
                ? List.of()
                : tops(stored.get()).stream()
                        .filter(top -> project.contains(top.toString())
                                && !project.checkouts().contains(top))
                        .filter(top -> isRepository.test(top) || userHome.startsWith(project.root()))
                        .toList();
    }

    Match ofFolder(Path folder) {
        return resolve(folder, folder.toString(), true);
    }

    private Match resolve(Path written, String given, boolean byName) {
        Path path = PathVariants.onDisk(written);
        if (Files.isDirectory(path)) {
            return new Match(path, projects.of(path), List.of());
        }
        Set<String> folders = stored.get();
        Project place = new Project(path, Set.copyOf(List.of(path, Path.of(mask.apply(path.toString())))));
        boolean known = folders.stream().anyMatch(place::contains);
        if (!byName && (known || Files.exists(path))) {
            return new Match(path, projects.of(path), List.of());
        }
        String name = String.valueOf(path.getFileName());
        SortedSet<Path> tops = tops(folders);
        var found = new ArrayList<Project>();
        for (Path top : byName ? called(name, tops) : List.<Path>of()) {
            if (found.stream().noneMatch(project -> project.checkouts().contains(top))) {
                found.add(projects.of(top));
            }
        }
        if (!found.isEmpty()) {
            return new Match(found.getFirst().root(), found.getFirst(), List.copyOf(found.subList(1, found.size())));
        }
        if (known) {
            return new Match(path, projects.of(path), List.of());
        }
        throw new BadInputException("'" + Text.oneLine(given, 200) + "' is no folder and no stored project; "
                + suggest(name, tops, byName));
    }

    /** The top folders of the stored projects. */
    private SortedSet<Path> tops(Set<String> folders) {
        return folders.stream()
                .map(folder -> projects.of(Path.of(folder)).root())
                .filter(top -> top.getNameCount() > 0)
                .collect(toCollection(TreeSet::new));
    }

    /**
     * Finds the stored projects of a name, or else deleted folders above them: a deleted repository may be known only
     * by its subfolders.
     */
    private List<Path> called(String name, SortedSet<Path> tops) {
        Set<String> wanted = Set.copyOf(List.of(key(name), key(mask.apply(name))));
        Predicate<Path> isCalled = top -> wanted.contains(key(String.valueOf(top.getFileName())));
        List<Path> exact = tops.stream().filter(isCalled).toList();
        return exact.isEmpty() ? goneFolders(tops).filter(isCalled).toList() : exact;
    }

    private Stream<Path> goneFolders(SortedSet<Path> tops) {
        return tops.stream()
                .flatMap(top -> Stream.iterate(top, above -> above != null && !Files.exists(above), Path::getParent))
                .distinct()
                .filter(above -> projects.of(above).root().equals(above));
    }

    private String suggest(String name, SortedSet<Path> tops, boolean asNames) {
        String wanted = Text.truncate(key(name), 100);
        List<String> nearest = Stream.concat(tops.stream(), goneFolders(tops))
                .sorted(Comparator.comparingInt(top -> Typos.distance(wanted, key(String.valueOf(top.getFileName())))))
                .map(top -> Text.oneLine(String.valueOf(asNames ? top.getFileName() : top), 200))
                .distinct()
                .limit(SUGGESTIONS)
                .toList();
        return nearest.isEmpty()
                ? "none is stored yet"
                : (nearest.size() == 1 ? "the nearest is " : "the nearest are ") + String.join(", ", nearest);
    }

    private static String key(String name) {
        return PathVariants.composed(name).toLowerCase(Locale.ROOT);
    }
}
