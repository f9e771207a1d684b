package dev.kcp.plugins.obsidianexport;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Visibility;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.transcript.SessionCatalog;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.locks.Lock;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The command {@code kcp export}.
 *
 * @param writeLock held by whoever writes to a vault
 */
record ExportTool(PluginContext context, Lock writeLock, VaultForgetter forgetter) {
    private static final int MAX_FAILURES_SHOWN = 20;
    private static final Pattern TAG = Pattern.compile("(?![\\d_/-]*$)[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}\\p{So}_/-]*");

    record Arguments(
            @Arg(value = "Only these sessions; by default all", positional = true)
            List<String> id,

            @Arg(value = "Only sessions of this project, by its folder or name", shortName = "-p") @Nullable
            String project,

            @Arg("Only sessions active since then, such as 7d or 2026-03-01") @Nullable
            Instant since,

            @Arg(value = "A further tag for each session's note; may be repeated", shortName = "-t")
            List<String> tag,

            @Arg("The vault, in place of integration.vault_path") @Nullable
            Path vault) {}

    /**
     * One note, as {@code --json} prints it.
     *
     * @param result {@code created}, {@code updated}, {@code unchanged} or {@code failed}
     */
    record Written(String path, String result, @Nullable String cause) {}

    Tool<Arguments> tool() {
        return Tool.of(
                        "Writes sessions as notes of an Obsidian vault, with an index note for each project.",
                        Arguments.class,
                        this::export)
                .cli("export");
    }

    private Reply export(Arguments given, Caller caller) throws IOException, InterruptedException {
        WriteCheck.require(context, caller);
        List<String> tags = tags(given.tag());
        SessionCatalog catalog = context.services(SessionCatalog.class).stream()
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "sessions come from the transcript-index plugin, which is off; see 'kcp plugins list'"));
        writeLock.lockInterruptibly();
        try {
            Path root = Vault.locate(given.vault(), context, caller);
            List<SessionCatalog.About> sessions = choose(catalog, given, caller);
            Vault vault = forgetter.open(root);
            Visibility visibility = context.visibility(caller);
            var projects = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            var notes = new ArrayList<Written>();
            for (SessionCatalog.About session : sessions) {
                if (Thread.interrupted()) {
                    throw new InterruptedException("the export was stopped; run it again to finish");
                }
                String project = project(session.folder());
                projects.add(project);
                String id = SessionNote.id(session.sessionId());
                Place place = () -> vault.place(id, project, Vault.SESSIONS, SessionNote.name(session));
                notes.add(write(vault, place, file -> {
                    NoteText draft = SessionNote.draft(
                            session,
                            visible(catalog.read(session), session, visibility),
                            project,
                            vault.linkToIndex(project),
                            tags);
                    return NoteFile.change(file, note -> NoteMerge.update(note, draft));
                }));
                caller.progress().report(notes.size(), sessions.size());
            }
            projects.forEach(
                    project -> notes.add(write(vault, () -> vault.index(project), _ -> vault.writeIndex(project))));
            return reply(vault, sessions.size(), notes);
        } finally {
            writeLock.unlock();
        }
    }

    /** Chooses the sessions, the oldest first, so that the older of two with one name gets it without a number. */
    private List<SessionCatalog.About> choose(SessionCatalog catalog, Arguments given, Caller caller) {
        List<SessionCatalog.About> found = given.id().isEmpty()
                ? catalog.list(
                        given.project() == null ? null : context.projects().named(given.project(), caller.folder()),
                        requireNonNullElse(given.since(), Instant.EPOCH))
                : given.id().stream().map(catalog::find).distinct().toList();
        return found.stream()
                .filter(session -> context.storage().mayKeep(session.sessionId(), session.folder(), session.ended()))
                .sorted(Comparator.comparing(SessionCatalog.About::started))
                .toList();
    }

    /**
     * Leaves out the changed files that the caller may not see. A note holds nothing else that came from tool calls.
     */
    private static SessionCatalog.Dialogue visible(
            SessionCatalog.Dialogue all, SessionCatalog.About session, Visibility visibility) {
        return new SessionCatalog.Dialogue(
                all.turns(),
                all.changedFiles().stream()
                        .filter(file ->
                                visibility.allows(Path.of(session.folder()).resolve(file.replace('\0', ' '))))
                        .toList());
    }

    private String project(String folder) {
        String name = folder.isEmpty()
                ? ""
                : FileNames.safe(context.storage()
                        .mask(Objects.toString(
                                context.projects().of(Path.of(folder)).root().getFileName(), "")));
        return name.isEmpty() ? FileNames.safe(context.storage().mask("No project")) : name;
    }

    private interface Place {
        Path find() throws IOException;
    }

    private interface Writer {
        NoteFile.Result write(Path file) throws IOException;
    }

    /** Writes one note, and returns a failure in place of throwing it, so that the other notes are still written. */
    private static Written write(Vault vault, Place place, Writer writer) {
        Path file = vault.root();
        try {
            file = place.find();
            return new Written(file.toString(), writer.write(file).name().toLowerCase(Locale.ROOT), null);
        } catch (IOException | BadInputException e) {
            return new Written(file.toString(), "failed", NoteFile.cause(e));
        }
    }

    private List<String> tags(List<String> given) {
        List<String> tags = given.stream()
                .flatMap(text -> Stream.of(text.split("[,#]", -1)))
                .map(String::strip)
                .filter(tag -> !tag.isEmpty())
                .toList();
        for (String tag : tags) {
            if (!context.storage().mask(tag).equals(tag)) {
                throw new BadInputException("a tag holds a secret or forgotten text; choose another");
            }
            if (!TAG.matcher(tag).matches()) {
                throw new BadInputException("'" + Markdown.oneLine(tag)
                        + "' is no tag; use letters, digits, _, - and /, and not digits alone");
            }
        }
        return tags;
    }

    private static Reply reply(Vault vault, int sessions, List<Written> notes) {
        if (sessions == 0) {
            return new Reply("No session matches; 'kcp scan' reads new ones, and 'kcp list' shows them.", notes);
        }
        Map<String, Long> counts =
                notes.stream().collect(Collectors.groupingBy(Written::result, TreeMap::new, Collectors.counting()));
        return new Reply(
                Text.count(sessions, "session") + " for " + vault.root() + ". Notes, with those of projects: "
                        + counts.entrySet().stream()
                                .map(count -> Text.number(count.getValue()) + " " + count.getKey())
                                .collect(joining(", ", "", "."))
                        + notes.stream()
                                .filter(note -> note.cause() != null)
                                .map(note -> "\n  " + note.path() + ": " + note.cause())
                                .distinct()
                                .limit(MAX_FAILURES_SHOWN)
                                .collect(joining()),
                notes,
                counts.containsKey("failed"));
    }
}
