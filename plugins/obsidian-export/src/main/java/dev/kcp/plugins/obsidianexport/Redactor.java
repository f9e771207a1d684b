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

/**
 * Works out what a note and its name would be without what was forgotten. It changes no file, and serves one command.
 */
final class Redactor {
    private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d ");
    private static final Pattern PROJECT_LINE = Pattern.compile("- Project: \\[\\[.*?]] (.+)");
    private static final String MARK = Storage.FORGOTTEN;

    private final PluginContext context;
    private final OriginTable origins;
    private @Nullable Map<String, SessionCatalog.About> sessions;

    Redactor(PluginContext context, OriginTable origins) {
        this.context = context;
        this.origins = origins;
    }

    /** The note without what was forgotten, or nothing if all of it was. Its links stay as they are. */
    Optional<NoteText> redact(NoteInventory.Note note, NoteText page) {
        List<String> body = page.body();
        if (note.isPromoted()) {
            body = PromotedNote.without(body, origins::isForgotten);
            if (body.size() < page.body().size() && PromotedNote.citations(body).isEmpty()) {
                return Optional.empty();
            }
        } else if (isOfForgottenSession(note) || isOfForgottenFolder(note, body)) {
            return Optional.empty();
        }
        body = BodyScrubber.scrub(body, this::scrub);
        return Optional.of(NoteText.of(
                properties(note, page), regenerated(note, page, body).orElse(body)));
    }

    /**
     * The name that the note's file should have, without the extension. A name that kcp made is made again from the
     * title, since it may hold only a part of the forgotten text.
     */
    String name(NoteInventory.Note note) {
        String name = note.name();
        Matcher dated = DAY.matcher(name);
        String day = note.isSession() && dated.lookingAt() ? dated.group() : "";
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
    boolean showsForgottenText(String path) {
        return Stream.of(path.split("/", -1))
                .filter(name -> !name.equals(Vault.FOLDER) && !name.equals(Vault.SESSIONS))
                .map(name -> DAY.matcher(name).replaceFirst("").replaceFirst("\\.md$", ""))
                .anyMatch(name -> !safe(name).equals(name));
    }

    /** Whether it is the note of a forgotten session, or quotes nothing but forgotten sources. */
    boolean isWhollyForgotten(NoteInventory.Note note) {
        try {
            List<Citation> citations = note.isPromoted()
                    ? PromotedNote.citations(NoteFile.page(note.file()).body())
                    : List.of();
            return isOfForgottenSession(note)
                    || (!citations.isEmpty() && citations.stream().allMatch(origins::isForgotten));
        } catch (IOException _) {
            // The cleanup names a note that cannot be read.
            return false;
        }
    }

    private boolean isOfForgottenSession(NoteInventory.Note note) {
        return note.isSession() && context.storage().isForgotten(note.sessionId(), "", Instant.MAX);
    }

    /** Whether the note's project was forgotten. This finds the sessions that kcp no longer had at that time. */
    private boolean isOfForgottenFolder(NoteInventory.Note note, List<String> body) {
        try {
            return note.isSession()
                    && stored(note).isEmpty()
                    && body.stream()
                            .map(PROJECT_LINE::matcher)
                            .filter(Matcher::matches)
                            .limit(1)
                            .anyMatch(line -> context.storage()
                                    .isForgotten(
                                            "",
                                            Markdown.stripBackticks(line.group(1)),
                                            LocalDateTime.parse(note.property("started"))
                                                    .atZone(ZoneId.systemDefault())
                                                    .toInstant()));
        } catch (DateTimeParseException _) {
            return false;
        }
    }

    /**
     * Makes the body again from the stored session, if the scrubbed one still holds something forgotten. That may be a
     * part that was made in a forgotten project, or text that the note has in another shape, as with a heading inside
     * it.
     */
    private Optional<List<String>> regenerated(NoteInventory.Note note, NoteText page, List<String> scrubbed) {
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
                            lostParts && !Set.copyOf(NoteText.checksums(fresh)).containsAll(page.writtenBody());
                    // The user may have deleted lines with marks, so an edited note is not judged by their number.
                    return holdsLostPart || (!page.isEdited() && countMarks(fresh) > countMarks(scrubbed))
                            ? Optional.of(fresh)
                            : Optional.empty();
                }));
    }

    /**
     * The scrubbed title. The stored session's is preferred, since the note's may break off inside the forgotten text.
     */
    private String title(NoteInventory.Note note) {
        return scrub(stored(note)
                .map(SessionCatalog.About::title)
                .filter(title -> title.contains(MARK))
                .orElse(note.title()));
    }

    private List<String> properties(NoteInventory.Note note, NoteText page) {
        String project = safe(note.project());
        var lines = new ArrayList<String>();
        for (String line : page.properties()) {
            String key = line.substring(0, Math.max(0, line.indexOf(':')));
            String old = key.equals("title") ? note.title() : note.property(key);
            String value = switch (key) {
                case NoteInventory.ID -> id(note, project);
                case NoteInventory.PROJECT -> project;
                case "title" -> title(note);
                case "agent", "model", "branch" -> scrub(old);
                default -> old;
            };
            String tag = line.strip().startsWith("- ") ? line.strip().substring(2) : "";
            if (!value.equals(old)) {
                lines.add(NoteBuilder.line(key, NoteBuilder.unlinked(value)));
            } else if (tag.equals(NoteBuilder.projectTag(note.project()))) {
                lines.add(line.replace(tag, NoteBuilder.projectTag(project)));
            } else if (tag.startsWith("kcp/") || scrub(tag).equals(tag)) {
                lines.add(line);
            }
        }
        return lines;
    }

    private String id(NoteInventory.Note note, String project) {
        String id = note.id();
        if (note.isSession() || (project.equals(note.project()) && title(note).equals(note.title()))) {
            return id;
        }
        return note.isPromoted()
                ? PromotedNote.id(project, stem(title(note)), id.substring(id.lastIndexOf('/') + 1))
                : Vault.indexId(project);
    }

    private Optional<SessionCatalog.About> stored(NoteInventory.Note note) {
        if (!note.isSession()) {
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

    private static long countMarks(List<String> lines) {
        return lines.stream()
                .mapToLong(line -> line.split(Pattern.quote(MARK), -1).length - 1L)
                .sum();
    }
}
