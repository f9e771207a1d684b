package dev.kcp.plugins.storepostgres.team;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.project.Project;
import dev.kcp.api.search.Document;
import dev.kcp.api.service.SourceRegistry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the user has named for the team, as the config has it at one moment.
 *
 * @param sources the labels of registered folders, in lower case
 * @param mistakes the entries that share nothing, each with why
 */
record Shares(PluginContext context, List<Project> projects, Set<String> sources, List<String> mistakes) {
    static final Setting<List<String>> PROJECTS =
            Setting.list("team.projects", "The folders whose sessions and commands your team may read");
    static final Setting<List<String>> SOURCES =
            Setting.list("team.sources", "The labels of the knowledge sources that your team may read");

    private static final Set<String> OF_A_PROJECT = Set.of("sessions", "events");

    static Shares of(PluginContext context) {
        Path home = Path.of(System.getProperty("user.home"));
        var projects = new ArrayList<Project>();
        var mistakes = new ArrayList<String>();
        for (String entry : context.config().get(PROJECTS)) {
            Path top = Path.of(entry.strip()
                            .replace('\0', ' ')
                            .replaceFirst("^(~|\\$HOME|\\$\\{HOME})(?=/|$)", Matcher.quoteReplacement(home.toString())))
                    .normalize();
            if (!top.isAbsolute() || home.startsWith(top)) {
                mistakes.add("'" + entry
                        + "' in team.projects is not shared; give a project's full path, such as ~/src/shop");
                continue;
            }
            Project project = context.projects().of(top);
            if (project.root().equals(top)) {
                projects.add(withoutPlainFolders(project));
            } else {
                // A session moves about in its repository, and is stored as one text.
                mistakes.add(
                        "'" + entry + "' in team.projects is not shared, since it is only a part of a repository; give "
                                + project.root());
            }
        }
        return new Shares(
                context,
                projects,
                context.config().get(SOURCES).stream()
                        .map(label -> label.strip().toLowerCase(Locale.ROOT))
                        .collect(Collectors.toSet()),
                mistakes);
    }

    /** A former checkout that is there without its repository is used for something else now. */
    private static Project withoutPlainFolders(Project project) {
        return new Project(
                project.root(),
                project.checkouts().stream()
                        .filter(top -> Files.notExists(top)
                                || Files.exists(top.resolve(".git"))
                                || Files.notExists(project.root().resolve(".git")))
                        .collect(Collectors.toSet()));
    }

    /** The mistakes, and the names that match nothing on this machine. */
    List<String> doubts() {
        Set<String> known = context.services(SourceRegistry.class).stream()
                .flatMap(registry -> registry.sources().stream())
                .map(source -> source.label().toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        return Stream.of(
                        mistakes.stream(),
                        projects.stream()
                                .map(Project::root)
                                .filter(Files::notExists)
                                .map(top -> "team.projects names " + top + ", and there is no such folder"),
                        sources.stream()
                                .sorted()
                                .filter(label -> !known.contains(label))
                                .map(label -> "team.sources names '" + label
                                        + "', which 'kcp knowledge status' does not list"))
                .flatMap(Function.identity())
                .toList();
    }

    /** Changes when other documents may be covered. */
    String signature() {
        List<String> names = Stream.concat(
                        projects.stream()
                                .flatMap(project -> project.checkouts().stream())
                                .map(Path::toString),
                        sources.stream())
                .sorted()
                .toList();
        return UUID.nameUUIDFromBytes(List.of(names, context.storage().exclusions())
                        .toString()
                        .getBytes(UTF_8))
                .toString();
    }

    boolean covers(Document document) {
        boolean named = document.collection().equals("knowledge")
                ? sources.contains(document.fields().getOrDefault("label", "").toLowerCase(Locale.ROOT))
                : OF_A_PROJECT.contains(document.collection())
                        && projectOf(document).isPresent();
        // Nothing is indexed of an exported note, but its name is a session's first prompt.
        return named
                && !document.text().isBlank()
                && context.storage()
                        .mayKeep(
                                document.fields().getOrDefault(Document.SESSION_ID, ""),
                                document.project(),
                                document.time());
    }

    /** The name by which teammates ask for a document's project. */
    String projectName(Document document) {
        Path top = projectOf(document)
                .orElseGet(() -> context.projects().of(Path.of(document.project())))
                .root();
        return context.storage().mask(String.valueOf(top.getFileName()));
    }

    /** As it is shared. A conversation's title is its first prompt, which may be from a project that is not. */
    Document outward(Document document) {
        boolean begunElsewhere = !document.group().isEmpty()
                && context.index()
                        .get(document.id().replaceFirst(":\\d+$", ":1"))
                        .filter(this::covers)
                        .isEmpty();
        return begunElsewhere
                ? new Document(
                        document.id(),
                        document.collection(),
                        "",
                        document.text(),
                        document.time(),
                        document.project(),
                        document.fields(),
                        document.group(),
                        document.facets())
                : document;
    }

    private Optional<Project> projectOf(Document document) {
        return projects.stream()
                .filter(project -> project.contains(document.project()))
                .findFirst();
    }
}
