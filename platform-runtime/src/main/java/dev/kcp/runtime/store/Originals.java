package dev.kcp.runtime.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.hook.Session;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Facet;
import dev.kcp.api.store.Capture;
import dev.kcp.runtime.json.Mappers;
import dev.kcp.runtime.secret.Secrets;
import dev.kcp.runtime.text.Phrases;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The full text of output that was cut, and of captures, byte for byte but for masked secrets. */
public final class Originals {
    public static final String COLLECTION = "outputs";

    /** A capture, and the folder that it was made for. */
    record Placed(Capture capture, String folder) {}

    private static final String CAPTURES =
            "SELECT id, collection, label, title, time, session_id, size, project FROM originals INDEXED BY captures WHERE identity <> '' AND ";
    private static final int TITLE_CHARS = 500;
    private static final int ID_BYTES = 6;

    private final Sqlite database;
    private final Forgotten forgotten;
    private final InstantSource clock;
    private final AtomicLong written = new AtomicLong();

    Originals(Sqlite database, Forgotten forgotten, InstantSource clock) {
        this.forgotten = forgotten;
        this.database = database;
        this.clock = clock;
    }

    /** Stores an original and returns its id. The id comes from the content, so equal output gives an equal cut. Of a replay, nothing is stored. */
    public String keep(Session session, String title, byte[] content) {
        return keep(session, title, content, null);
    }

    /** The same, with what the model gets in its place, if it was cut. */
    public String keep(Session session, String title, byte[] content, @Nullable String shown) {
        byte[] masked = forgotten.rules().scrub(Secrets.mask(content));
        String maskedTitle = Phrases.first(forgotten.mask(title), TITLE_CHARS);
        String project = session.folder().toString();
        String id = id(maskedTitle + "\0" + project, masked);
        if (session.isReplay()) {
            return id;
        }
        String cut = shown == null || shown.length() > Shown.MOST_CHARS ? "" : forgotten.mask(shown);
        byte[] kept = (Arrays.equals(masked, content) ? cut : Shown.vouchedFor(cut, masked)).getBytes(UTF_8);
        database.write(transaction -> transaction.update(
                "INSERT OR REPLACE INTO originals (id, time, session_id, project, title, size, shown, content) VALUES (?, ?, ?, ?, ?, ?, CAST(? AS TEXT), ?)",
                new Masked(id),
                clock.millis(),
                Masked.name(session.id()),
                project,
                maskedTitle,
                masked.length + kept.length,
                shown == null ? null : new Masked(kept),
                new Masked(masked)));
        written.addAndGet(masked.length + kept.length);
        return id;
    }

    /** Stores a capture, in place of the earlier versions of the same thing, and returns its id. */
    String keep(Session session, Capture.Draft draft) {
        byte[] masked = forgotten.rules().scrub(Secrets.mask(draft.text().getBytes(UTF_8)));
        String label = label(draft.label());
        String project = session.folder().toString();
        Masked identity = identity(draft);
        String id = id(String.join("\0", draft.collection(), forgotten.mask(draft.identity()), label, project), masked);
        database.write(transaction -> {
            transaction.update(
                    "UPDATE originals SET listed = 0 WHERE identity <> '' AND identity = ? AND listed AND id <> ?",
                    identity,
                    new Masked(id));
            transaction.update(
                    "INSERT OR REPLACE INTO originals (id, time, session_id, project, title, collection, label, identity, fields, size, content) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    new Masked(id),
                    clock.millis(),
                    Masked.name(session.id()),
                    project,
                    Phrases.first(forgotten.mask(draft.title()), TITLE_CHARS),
                    Masked.name(draft.collection()),
                    label,
                    identity,
                    fields(draft.fields()),
                    masked.length,
                    new Masked(masked));
            if (draft.permanent()) {
                transaction.update("INSERT OR IGNORE INTO permanent VALUES (?)", new Masked(id));
            }
        });
        written.addAndGet(masked.length);
        return id;
    }

    /** Takes all versions of a capture out of search. Their ids still open. */
    void retire(Capture.Draft draft) {
        database.write(transaction -> transaction.update(
                "UPDATE originals SET listed = 0 WHERE identity <> '' AND identity = ? AND listed", identity(draft)));
    }

    private static Masked identity(Capture.Draft draft) {
        return new Masked(id(draft.collection(), draft.identity().getBytes(UTF_8)));
    }

    /** The newest version of each capture, newest first. */
    List<Placed> captures() {
        return database.select(CAPTURES + "listed ORDER BY seq DESC", Originals::placed);
    }

    /** Those with this id or label: in the same letter case first, and then the newest. */
    List<Placed> captures(String name) {
        List<Placed> byId = database.select(
                "SELECT id, collection, label, title, time, session_id, size, project FROM originals WHERE id = ?",
                Originals::placed,
                name.toLowerCase(Locale.ROOT));
        String label = label(name);
        return byId.isEmpty()
                ? captures().stream()
                        .filter(found -> found.capture().label().equalsIgnoreCase(label))
                        .sorted(Comparator.comparing(
                                found -> !found.capture().label().equals(label)))
                        .toList()
                : byId;
    }

    private String label(String given) {
        return Phrases.oneLine(forgotten.mask(given), TITLE_CHARS);
    }

    private Masked fields(Map<String, String> fields) {
        return new Masked(MaskedJson.mask(Mappers.SHARED.valueToTree(fields), forgotten.rules())
                .toString());
    }

    private static String id(String name, byte[] content) {
        MessageDigest digest = Digests.sha256();
        digest.update((name + "\0").getBytes(UTF_8));
        return "o" + HexFormat.of().formatHex(digest.digest(content), 0, ID_BYTES);
    }

    private static Placed placed(SqlSession.Columns row) {
        return new Placed(
                new Capture(
                        row.text("id"),
                        row.text("collection"),
                        row.text("label"),
                        row.text("title"),
                        Instant.ofEpochMilli(row.number("time")),
                        row.text("session_id"),
                        row.number("size")),
                row.text("project"));
    }

    public Optional<byte[]> read(String id) {
        return database
                .select("SELECT content FROM originals WHERE id = ?", row -> row.bytes("content"), new Masked(id))
                .stream()
                .findFirst();
    }

    /** Some of those that were cut, the newest first. */
    public List<Monitor.Cut> cuts(int offset, int limit) {
        return database.select(
                "SELECT id, title, time, session_id, octet_length(content) AS whole, octet_length(shown) AS part FROM originals INDEXED BY originals_by_age WHERE shown IS NOT NULL ORDER BY time DESC, id DESC LIMIT ? OFFSET ?",
                row -> new Monitor.Cut(
                        row.text("id"),
                        row.text("title"),
                        Instant.ofEpochMilli(row.number("time")),
                        row.text("session_id"),
                        row.number("whole"),
                        row.number("part")),
                limit,
                offset);
    }

    /** What the model last got in place of one. */
    public Optional<String> shown(String id) {
        return database
                .select(
                        "SELECT shown FROM originals WHERE id = ? AND shown <> ''",
                        row -> row.text("shown"),
                        new Masked(id))
                .stream()
                .findFirst();
    }

    /** How many bytes were stored since this was last asked. */
    public long takeBytesWritten() {
        return written.getAndSet(0);
    }

    /** The ids of those that are too old, and of the oldest that do not fit. The newest is never too large. */
    public List<String> expired(Duration age, long totalBytes) {
        return database.select(
                """
                SELECT id FROM (SELECT id, time, size, sum(size) OVER (ORDER BY time DESC, id DESC) AS total FROM originals INDEXED BY originals_by_age WHERE id NOT IN permanent)
                WHERE time < ? OR (total > ? AND total > size)""", row -> row.text("id"), clock.instant().minus(age).toEpochMilli(), totalBytes);
    }

    /** Removes originals, unless they were stored again after {@code before}. Each step is short, for the hooks' sake. */
    public void remove(List<String> ids, Instant before) {
        for (String id : ids) {
            database.write(transaction -> transaction.update(
                    "DELETE FROM originals WHERE id = ? AND time <= ?", new Masked(id), before.toEpochMilli()));
        }
        database.shrink();
    }

    /** Takes forgotten text out of one, under the same id. The feed has it again, so that the index follows. */
    void scrub(String id, Rules rules) {
        database.write(transaction -> transaction
                .select(
                        "SELECT * FROM originals WHERE id = ?",
                        row -> Map.entry(document(row), row.bytes("content")),
                        new Masked(id))
                .forEach(old -> {
                    byte[] content = rules.scrub(old.getValue());
                    String cut = rules.scrub(shown(id).orElse(""));
                    byte[] kept = (Arrays.equals(content, old.getValue()) ? cut : Shown.vouchedFor(cut, content))
                            .getBytes(UTF_8);
                    transaction.update(
                            "INSERT OR REPLACE INTO originals (id, time, session_id, project, title, collection, label, identity, fields, listed, size, shown, content) SELECT id, time, session_id, ?, ?, collection, ?, identity, ?, listed, ?, iif(shown IS NULL, NULL, CAST(? AS TEXT)), ? FROM originals WHERE id = ?",
                            old.getKey().project(),
                            old.getKey().title(),
                            old.getKey().fields().getOrDefault("label", ""),
                            fields(old.getKey().fields()),
                            content.length + kept.length,
                            new Masked(kept),
                            new Masked(content),
                            new Masked(id));
                }));
    }

    /** What search finds. */
    public Feed feed() {
        return new Feed(database, "originals", "listed", Originals::document);
    }

    /** That, and the earlier versions of captures. */
    Feed everything() {
        return new Feed(database, "originals", "1", Originals::document);
    }

    public Optional<Document> document(String id) {
        return database.select("SELECT * FROM originals WHERE id = ?", Originals::document, new Masked(id)).stream()
                .findFirst();
    }

    private static Document document(SqlSession.Columns row) {
        String session = row.text("session_id");
        var fields = new HashMap<>(Documents.fields(row));
        String label = row.text("label");
        if (!session.isEmpty()) {
            fields.put(Document.SESSION_ID, session);
        }
        if (!label.isEmpty()) {
            fields.put("label", label);
        } else if (session.isEmpty()) {
            fields.put("path", row.text("project"));
        }
        return new Document(
                row.text("id"),
                row.text("collection"),
                row.text("title"),
                new String(row.bytes("content"), UTF_8),
                Instant.ofEpochMilli(row.number("time")),
                row.text("project"),
                fields,
                "",
                label.isEmpty() ? Set.of() : Set.of(Facet.source(label)));
    }
}
