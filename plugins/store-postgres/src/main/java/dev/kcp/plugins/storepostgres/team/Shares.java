package dev.kcp.plugins.storepostgres.team;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.project.Project;
import dev.kcp.api.search.Document;
import dev.kcp.api.service.SourceRegistry;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.tool.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the user has named for the team, as the config has it at one moment.
 *
 * @param sources the labels of registered folders, in lower case
 * @param storedLabels those labels as documents have them
 * @param mistakes the entries that share nothing, each with why
 */
record Shares(
        PluginContext context,
        List<Project> projects,
        SharedCheckouts checkouts,
        Set<String> sources,
        Set<String> storedLabels,
        List<String> mistakes) {
    static final Setting<List<String>> PROJECTS =
            Setting.list("team.projects", "The folders whose sessions and commands your team may read");
    static final Setting<List<String>> SOURCES =
            Setting.list("team.sources", "The labels of the knowledge sources that your team may read");
    static final Setting<List<String>> INCLUDE_OLDER =
            Setting.list("team.include_older", "Shared checkouts whose sessions are all of that project, however old");

    private static final Set<String> PROJECT_COLLECTIONS = Set.of("sessions", "events");

    static Shares of(PluginContext context, FolderHistory history) {
        Path home = Path.of(System.getProperty("user.home"));
        var projects = new ArrayList<Project>();
        var mistakes = new ArrayList<String>();
        for (String entry : context.config().get(PROJECTS)) {
            Path top = path(entry, home);
            if (!top.isAbsolute() || home.startsWith(top)) {
                mistakes.add("'" + entry
                        + "' in team.projects is not shared; give a project's full path, such as ~/src/shop");
                continue;
            }
            Project project = context.projects().of(top);
            if (project.root().equals(top)) {
                projects.add(project);
            } else {
                // A session moves about in its repository, and is stored as one text.
                mistakes.add(
                        "'" + entry + "' in team.projects is not shared, since it is only a part of a repository; give "
                                + project.root());
            }
        }
        Set<Path> includesOlder = context.config().get(INCLUDE_OLDER).stream()
                .map(entry -> path(entry, home))
                .collect(Collectors.toSet());
        Set<String> sources = context.config().get(SOURCES).stream()
                .map(label -> label.strip().toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        return new Shares(
                context,
                projects,
                new SharedCheckouts(projects, includesOlder, history, context.storage()::mask),
                sources,
                storedLabels(context, sources),
                mistakes);
    }

    private static Path path(String entry, Path home) {
        return Path.of(entry.strip()
                        .replace('\0', ' ')
                        .replaceFirst("^(~|\\$HOME|\\$\\{HOME})(?=/|$)", Matcher.quoteReplacement(home.toString())))
                .normalize();
    }

    /** A forgotten word changes a label in documents. The changed label counts unless a private source has it too. */
    private static Set<String> storedLabels(PluginContext context, Set<String> sources) {
        var labels = new HashSet<String>();
        if (sources.stream().anyMatch(label -> !context.storage().mask(label).equals(label))) {
            Map<Boolean, Set<String>> byShared = registered(context)
                    .collect(Collectors.partitioningBy(
                            label -> sources.contains(label.toLowerCase(Locale.ROOT)),
                            Collectors.mapping(
                                    label -> context.storage().mask(label).toLowerCase(Locale.ROOT),
                                    Collectors.toSet())));
            labels.addAll(byShared.getOrDefault(true, Set.of()));
            labels.removeAll(byShared.getOrDefault(false, Set.of()));
        }
        labels.addAll(sources);
        return labels;
    }

    private static Stream<String> registered(PluginContext context) {
        try {
            return context.services(SourceRegistry.class).stream()
                    .flatMap(registry -> registry.sources().stream())
                    .map(source -> source.label())
                    .toList()
                    .stream();
        } catch (BadInputException | StorageException _) {
            // Another plugin's fault must not keep text from leaving the server. Without its labels, less is shared.
            return Stream.empty();
        }
    }

    /** How many sessions from shared folders stay private, in whole or in part, since they may be another project's. */
    long countLeftOut() {
        var sessions = new HashSet<String>();
        Predicate<Document> count = document -> {
            if (document.collection().equals("sessions") && checkouts.leavesOut(document)) {
                sessions.add(document.fields().getOrDefault(Document.SESSION_ID, document.id()));
            }
            return false;
        };
        String before = null;
        for (String cursor = ""; !projects.isEmpty() && !cursor.equals(before); ) {
            before = cursor;
            cursor = context.index().changes(cursor, count).cursor();
        }
        return sessions.size();
    }

    /** The mistakes, and the names that match nothing on this machine. */
    List<String> warnings() {
        Set<String> known =
                registered(context).map(label -> label.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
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

    /** A digest that changes whenever the set of covered documents may have changed. */
    String signature() {
        return UUID.nameUUIDFromBytes(List.of(
                                checkouts.signature(),
                                storedLabels.stream().sorted().toList(),
                                context.storage().exclusions())
                        .toString()
                        .getBytes(UTF_8))
                .toString();
    }

    boolean covers(Document document) {
        boolean named = document.collection().equals("knowledge")
                ? storedLabels.contains(
                        document.fields().getOrDefault("label", "").toLowerCase(Locale.ROOT))
                : PROJECT_COLLECTIONS.contains(document.collection())
                        && checkouts.projectOf(document).isPresent();
        // A blank document stays private: an exported note has no indexed text, but its name is a session's first
        // prompt.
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
        Path top = checkouts
                .projectOf(document)
                .orElseGet(() -> context.projects().of(Path.of(document.project())))
                .root();
        return context.storage().mask(String.valueOf(top.getFileName()));
    }

    /**
     * Drops the title of a conversation that began in a project which is not shared, since the title is its first
     * prompt.
     */
    Document redactTitle(Document document) {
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
}
