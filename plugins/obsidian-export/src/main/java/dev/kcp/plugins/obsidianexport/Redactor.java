package dev.kcp.plugins.obsidianexport;

import dev.kcp.api.PluginContext;
import dev.kcp.api.store.Storage;
import dev.kcp.api.transcript.SessionCatalog;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what a note and its name would be without what was forgotten. It changes no file, and lives for one command. */
final class Redactor {
    private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d ");
    private static final Pattern PROJECT_LINE = Pattern.compile("- Project: \\[\\[.*?]] (.+)");
    private static final String MARK = Storage.FORGOTTEN;

    private final PluginContext context;
    private final Origins origins;
    private @Nullable Map<String, SessionCatalog.About> sessions;

    Redactor(PluginContext context, Origins origins) {
        this.context = context;
        this.origins = origins;
    }

    /** The note without what was forgotten, or nothing if all of it was. Its links stay as they are. */
    Optional<Page> redact(Inventory.Note note, Page page) {
        List<String> body = page.body();
        if (note.id().startsWith(Vault.NOTE)) {
            body = PromotedNote.without(body, origins::isForgotten);
            if (body.size() < page.body().size() && PromotedNote.citations(body).isEmpty()) {
                return Optional.empty();
            }
        } else if (isOfForgottenSession(note) || isOfForgottenFolder(note, body)) {
            return Optional.empty();
        }
        body = BodyScrubber.scrub(body, this::scrub);
        return Optional.of(
                Page.of(properties(note, page), redrafted(note, page, body).orElse(body)));
    }

    /** The name of its file, without the ending. One that kcp made is made anew, since it may hold a mere part of the text. */
    String name(Inventory.Note note) {
        String name = note.name();
        Matcher dated = DAY.matcher(name);
        String day = note.id().startsWith(Vault.SESSION) && dated.lookingAt() ? dated.group() : "";
        String title = title(note);
        if (title.contains(MARK) && !isNumbered(name, day + stem(title))) {
            String start = stem(title.substring(0, title.indexOf(MARK)));
            if (isNumbered(name, day + stem(note.title())) || (!day.isEmpty() && name.startsWith(day + start))) {
                return day + stem(title);
            }
        }
        return day + safe(name.substring(day.length()));
    }

    /** A name of a file or folder, without forgotten text. */
    String safe(String name) {
        String scrubbed = scrub(name);
        return scrubbed.equals(name) ? name : FileNames.safe(scrubbed);
    }

    /** Whether a link to this path below the vault would show forgotten text. */
    boolean showsIn(String path) {
        return Stream.of(path.split("/", -1))
                .filter(name -> !name.equals(Vault.FOLDER) && !name.equals(Vault.SESSIONS))
                .map(name -> DAY.matcher(name).replaceFirst("").replaceFirst("\\.md$", ""))
                .anyMatch(name -> !safe(name).equals(name));
    }

    /** Whether it is the note of a forgotten session, or quotes nothing but forgotten sources. */
    boolean isWhollyForgotten(Inventory.Note note) {
        try {
            List<Citation> citations = note.id().startsWith(Vault.NOTE)
                    ? PromotedNote.citations(NoteFile.page(note.file()).body())
                    : List.of();
            return isOfForgottenSession(note)
                    || (!citations.isEmpty() && citations.stream().allMatch(origins::isForgotten));
        } catch (IOException _) {
            // The cleanup names a note that cannot be read.
            return false;
        }
    }

    private boolean isOfForgottenSession(Inventory.Note note) {
        return note.id().startsWith(Vault.SESSION) && context.storage().isForgotten(note.sessionId(), "", Instant.MAX);
    }

    /** This finds the sessions that kcp no longer had when their project was forgotten. */
    private boolean isOfForgottenFolder(Inventory.Note note, List<String> body) {
        try {
            return note.id().startsWith(Vault.SESSION)
                    && stored(note).isEmpty()
                    && body.stream()
                            .map(PROJECT_LINE::matcher)
                            .filter(Matcher::matches)
                            .limit(1)
                            .anyMatch(line -> context.storage()
                                    .isForgotten(
                                            "",
                                            Markdown.uncode(line.group(1)),
                                            LocalDateTime.parse(note.property("started"))
                                                    .atZone(ZoneId.systemDefault())
                                                    .toInstant()));
        } catch (DateTimeParseException _) {
            return false;
        }
    }

    /**
     * The body made anew from the stored session, if the scrubbed one still has something that was forgotten: a part that
     * was made in a forgotten project, or text that the note has in another shape, as with a heading inside it.
     */
    private Optional<List<String>> redrafted(Inventory.Note note, Page page, List<String> scrubbed) {
        return stored(note)
                .flatMap(session -> catalog().flatMap(catalog -> {
                    SessionCatalog.Dialogue dialogue = catalog.read(session);
                    boolean lostParts = origins.hasLostParts(session);
                    if (!lostParts
                            && dialogue.turns().stream()
                                    .noneMatch(turn -> turn.text().contains(MARK))) {
                        return Optional.empty();
                    }
                    List<String> fresh = SessionNote.draft(
                                    session, dialogue, note.project(), note.property("project"), List.of())
                            .body();
                    boolean holdsLostPart =
                            lostParts && !Set.copyOf(Page.sums(fresh)).containsAll(page.writtenBody());
                    // The user may have deleted lines with marks, so an edited note is not judged by their number.
                    return holdsLostPart || (!page.isEdited() && marks(fresh) > marks(scrubbed))
                            ? Optional.of(fresh)
                            : Optional.empty();
                }));
    }

    /** The stored title is preferred, since the note's may break off inside the forgotten text. */
    private String title(Inventory.Note note) {
        return scrub(stored(note)
                .map(SessionCatalog.About::title)
                .filter(title -> title.contains(MARK))
                .orElse(note.title()));
    }

    private List<String> properties(Inventory.Note note, Page page) {
        String project = safe(note.project());
        var lines = new ArrayList<String>();
        for (String line : page.properties()) {
            String key = line.substring(0, Math.max(0, line.indexOf(':')));
            String old = key.equals("title") ? note.title() : note.property(key);
            String value = switch (key) {
                case Inventory.ID -> id(note, project);
                case Inventory.PROJECT -> project;
                case "title" -> title(note);
                case "agent", "model", "branch" -> scrub(old);
                default -> old;
            };
            String tag = line.strip().startsWith("- ") ? line.strip().substring(2) : "";
            if (!value.equals(old)) {
                lines.add(Draft.line(key, Draft.unlinked(value)));
            } else if (tag.equals(Draft.projectTag(note.project()))) {
                lines.add(line.replace(tag, Draft.projectTag(project)));
            } else if (tag.startsWith("kcp/") || scrub(tag).equals(tag)) {
                lines.add(line);
            }
        }
        return lines;
    }

    private String id(Inventory.Note note, String project) {
        String id = note.id();
        if (id.startsWith(Vault.SESSION)
                || (project.equals(note.project()) && title(note).equals(note.title()))) {
            return id;
        }
        return id.startsWith(Vault.NOTE)
                ? PromotedNote.id(project, stem(title(note)), id.substring(id.lastIndexOf('/') + 1))
                : Vault.indexId(project);
    }

    private Optional<SessionCatalog.About> stored(Inventory.Note note) {
        if (!note.id().startsWith(Vault.SESSION)) {
            return Optional.empty();
        }
        if (sessions == null) {
            sessions = catalog().stream()
                    .flatMap(catalog -> catalog.list(null, Instant.EPOCH).stream())
                    .collect(Collectors.toMap(
                            SessionCatalog.About::sessionId, session -> session, (latest, _) -> latest));
        }
        return Optional.ofNullable(sessions.get(note.sessionId()));
    }

    private Optional<SessionCatalog> catalog() {
        return context.services(SessionCatalog.class).stream().findFirst();
    }

    private String scrub(String text) {
        return context.storage().withoutForgotten(text);
    }

    private static String stem(String title) {
        return FileNames.safe(title.replaceFirst("(?i)\\.md$", ""));
    }

    private static boolean isNumbered(String name, String stem) {
        return name.matches(Pattern.quote(stem) + "( \\d+)?");
    }

    private static long marks(List<String> lines) {
        return lines.stream()
                .mapToLong(line -> line.split(Pattern.quote(MARK), -1).length - 1L)
                .sum();
    }
}
