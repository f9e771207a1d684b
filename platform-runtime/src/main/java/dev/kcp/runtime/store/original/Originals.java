package dev.kcp.runtime.store.original;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.hook.Session;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Facet;
import dev.kcp.api.store.Capture;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Digests;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.store.document.ChangeFeed;
import dev.kcp.runtime.store.document.Documents;
import dev.kcp.runtime.store.large.Abridgement;
import dev.kcp.runtime.store.large.RawOutput;
import dev.kcp.runtime.store.large.Slice;
import dev.kcp.runtime.store.mask.ForgetRules;
import dev.kcp.runtime.store.mask.Masking;
import dev.kcp.runtime.store.sqlite.RawArgument;
import dev.kcp.runtime.store.sqlite.SqlSession;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.io.ByteArrayOutputStream;
import java.security.MessageDigest;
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
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The full text of output that was cut, and of captures, byte for byte but for masked secrets. */
public final class Originals {
    public static final String COLLECTION = "outputs";

    /** The field that has the whole of a title that was cut. */
    public static final String WHOLE_TITLE = "whole_title";

    /** A capture, and the folder that it was made for. */
    public record Placed(Capture capture, String folder) {}

    /** An original that is being stored, and the digest that becomes its id. */
    private record Entry(Session session, String title, Map<String, String> fields, MessageDigest digest) {}

    /** A result that is ready to be stored just as it is, for a fold. */
    public static final class Exact {
        private final Entry entry;
        private final byte[] content;
        private final String id;
        private String stub = "";

        private Exact(Entry entry, byte[] content) {
            this.entry = entry;
            this.content = content;
            // Each session has a copy of its own, so that forgetting one leaves the stubs of another working.
            entry.digest().update((entry.session().id() + "\0").getBytes(UTF_8));
            entry.digest().update(content);
            id = Originals.id(entry.digest());
        }

        public String id() {
            return id;
        }

        /** Notes what the model gets in its place, after the line with the id. */
        public void replaceBy(String text) {
            stub = text;
        }
    }

    private static final String CAPTURES =
            "SELECT id, collection, label, title, time, session_id, size, project FROM originals INDEXED BY captures WHERE identity <> '' AND ";
    private static final int TITLE_CHARS = 500;
    private static final String ID_PREFIX = "o";
    private static final int ID_BYTES = 6;
    static final Pattern ID = Pattern.compile(ID_PREFIX + "[0-9a-f]{" + 2 * ID_BYTES + "}");

    /** As long as every id, for measuring a text before its id is known. */
    public static final String SAMPLE_ID = ID_PREFIX + "0".repeat(2 * ID_BYTES);

    private final Sqlite database;
    private final Masking masking;
    private final InstantSource clock;
    private final AtomicLong written = new AtomicLong();

    public Originals(Sqlite database, Masking masking, InstantSource clock) {
        this.masking = masking;
        this.database = database;
        this.clock = clock;
    }

    /** Whether an id has the form that this class gives out. */
    public static boolean isId(String id) {
        return ID.matcher(id).matches();
    }

    /**
     * Stores an original and returns its id. The id comes from the content, so equal output gives an equal cut. Of a
     * replay, nothing is stored.
     */
    public String keep(Session session, String title, byte[] content) {
        byte[] masked = masking.bytes(content);
        Entry entry = entry(session, title);
        entry.digest().update(masked);
        return store(entry, masked, List.of(), null);
    }

    /** Stores output of any size, a large one in slices, with the text that the model gets in its place, if any. Returns its id. */
    public String keep(Session session, String title, RawOutput output, @Nullable String shown) {
        Entry entry = entry(session, title);
        if (output.isLarge()) {
            List<Slice> masked = SliceTable.masked(output.slices(), masking::bytes, entry.digest()::update);
            Stream<byte[]> changed =
                    masked.equals(output.slices()) ? null : masked.stream().map(Slice::bytes);
            return store(entry, Abridgement.withEmptyLines(masked), masked, cut(session, output, changed, shown));
        }
        byte[] content = output.pieces().findFirst().orElseThrow();
        byte[] masked = masking.bytes(content);
        entry.digest().update(masked);
        Stream<byte[]> changed = Arrays.equals(masked, content) ? null : List.of(masked).stream();
        return store(entry, masked, List.of(), cut(session, output, changed, shown));
    }

    /** Takes the pieces of the output as they are stored, or null if masking left them as they were. */
    private Replacements.@Nullable Draft cut(
            Session session, RawOutput output, @Nullable Stream<byte[]> masked, @Nullable String shown) {
        if (session.isReplay() || shown == null) {
            return null;
        }
        ShownText traced = ShownText.trace(output.text(), output.isLarge(), shown);
        Redactions redactions = masked == null ? Redactions.NONE : traced.redactions(output.pieces(), masked);
        return new Replacements.Draft(session, false, shown.length(), traced.masked(masking::text, redactions));
    }

    private Replacements.Draft stub(Session session, Exact result) {
        ShownText traced = ShownText.trace(new String(result.content, UTF_8), false, result.stub);
        return new Replacements.Draft(
                session, true, result.stub.length(), traced.masked(masking::text, Redactions.NONE));
    }

    /** Gives a text its id, and stores nothing yet. Empty if its stored copy would differ from it, as by a mask. */
    public Optional<Exact> exact(Session session, String title, String text) {
        byte[] content = text.getBytes(UTF_8);
        return Arrays.equals(masking.bytes(content), content) && new String(content, UTF_8).equals(text)
                ? Optional.of(new Exact(entry(session, title), content))
                : Optional.empty();
    }

    /**
     * Stores all of a fold's results or none, for as long as the session can be resumed. Search leaves them out, since they
     * are copies of what the transcript has. Of a replay, nothing is stored.
     */
    public void keepAll(Session session, List<Exact> results) {
        if (session.isReplay() || results.isEmpty()) {
            return;
        }
        long millis = clock.millis();
        database.write(transaction -> {
            for (Exact result : results) {
                Replacements.add(transaction, result.id, stub(session, result), millis);
                transaction.update(
                        "INSERT OR REPLACE INTO originals (id, time, session_id, project, title, fields, listed, size, content) VALUES (?, ?, ?, ?, ?, ?, 0, ?, ?)",
                        new RawArgument(result.id),
                        clock.millis(),
                        RawArgument.name(session.id()),
                        session.folder().toString(),
                        result.entry.title(),
                        fields(result.entry.fields(), COLLECTION),
                        result.content.length + Replacements.sizeOf(transaction, result.id),
                        new RawArgument(result.content));
            }
            sessionHolds()
                    .add(transaction, session, results.stream().map(Exact::id).toList());
        });
    }

    public Replacements replacements() {
        return new Replacements(database);
    }

    public SessionHolds sessionHolds() {
        return new SessionHolds(database, clock);
    }

    private Entry entry(Session session, String title) {
        String maskedTitle = Text.truncate(masking.text(title), TITLE_CHARS);
        return new Entry(
                session, maskedTitle, withTitle(Map.of(), title), digest(maskedTitle + "\0" + session.folder()));
    }

    private String store(Entry entry, byte[] content, List<Slice> all, Replacements.@Nullable Draft cut) {
        String id = id(entry.digest());
        if (entry.session().isReplay()) {
            return id;
        }
        var fields = new HashMap<>(entry.fields());
        if (!all.isEmpty()) {
            fields.put(SliceTable.COUNT, Integer.toString(all.size()));
        }
        long size = content.length + sizeOf(all);
        database.write(transaction -> {
            if (cut != null) {
                Replacements.add(transaction, id, cut, clock.millis());
            }
            transaction.update(
                    "INSERT OR REPLACE INTO originals (id, time, session_id, project, title, fields, size, content) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    new RawArgument(id),
                    clock.millis(),
                    RawArgument.name(entry.session().id()),
                    entry.session().folder().toString(),
                    entry.title(),
                    fields(fields, COLLECTION),
                    size + Replacements.sizeOf(transaction, id),
                    new RawArgument(content));
            if (!all.isEmpty()) {
                SliceTable.write(transaction, id, all);
            }
        });
        written.addAndGet(size);
        return id;
    }

    /** A command may name a file after the place where its title is cut. */
    private static Map<String, String> withTitle(Map<String, String> fields, String title) {
        if (title.length() <= TITLE_CHARS) {
            return fields;
        }
        var more = new HashMap<>(fields);
        more.put(WHOLE_TITLE, title);
        return more;
    }

    private static long sizeOf(List<Slice> all) {
        return all.stream().mapToLong(slice -> slice.deflated().length).sum();
    }

    /** Stores a capture, in place of the earlier versions of the same thing, and returns its id. */
    public String keep(Session session, Capture.Draft draft) {
        byte[] masked = masking.bytes(draft.text().getBytes(UTF_8));
        String label = label(draft.label());
        String project = session.folder().toString();
        RawArgument identity = identity(draft);
        String id = id(String.join("\0", draft.collection(), masking.text(draft.identity()), label, project), masked);
        database.write(transaction -> {
            transaction.update(
                    "UPDATE originals SET listed = 0 WHERE identity <> '' AND identity = ? AND listed AND id <> ?",
                    identity,
                    new RawArgument(id));
            transaction.update(
                    "INSERT OR REPLACE INTO originals (id, time, session_id, project, title, collection, label, identity, fields, size, content) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    new RawArgument(id),
                    clock.millis(),
                    RawArgument.name(session.id()),
                    project,
                    Text.truncate(masking.text(draft.title()), TITLE_CHARS),
                    RawArgument.name(draft.collection()),
                    label,
                    identity,
                    fields(withTitle(draft.fields(), draft.title()), draft.collection()),
                    masked.length,
                    new RawArgument(masked));
            if (draft.permanent()) {
                transaction.update("INSERT OR IGNORE INTO permanent VALUES (?)", new RawArgument(id));
            }
        });
        written.addAndGet(masked.length);
        return id;
    }

    /** Takes all versions of a capture out of search. Their ids still open. */
    public void retire(Capture.Draft draft) {
        database.update(
                "UPDATE originals SET listed = 0 WHERE identity <> '' AND identity = ? AND listed", identity(draft));
    }

    private static RawArgument identity(Capture.Draft draft) {
        return new RawArgument(id(draft.collection(), draft.identity().getBytes(UTF_8)));
    }

    /** Whether this is the original of a cut or a fold, as opposed to a capture. */
    public boolean isCutOrFolded(String id) {
        return database.selectNumber("SELECT 1 FROM originals WHERE id = ? AND identity = ''", new RawArgument(id)) > 0;
    }

    /** The newest version of each capture, newest first. */
    public List<Placed> captures() {
        return database.select(CAPTURES + "listed ORDER BY seq DESC", Originals::placed);
    }

    /** The captures with this id or label. Labels in the same letter case come first, and then the newest. */
    public List<Placed> captures(String name) {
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
        return Text.oneLine(masking.text(given), TITLE_CHARS);
    }

    private RawArgument fields(Map<String, String> fields, String collection) {
        return new RawArgument(
                masking.json(Mappers.SHARED.valueToTree(fields), collection).toString());
    }

    private static String id(String name, byte[] content) {
        MessageDigest digest = digest(name);
        digest.update(content);
        return id(digest);
    }

    private static MessageDigest digest(String name) {
        MessageDigest digest = Digests.sha256();
        digest.update((name + "\0").getBytes(UTF_8));
        return digest;
    }

    private static String id(MessageDigest digest) {
        return ID_PREFIX + HexFormat.of().formatHex(digest.digest(), 0, ID_BYTES);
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

    /** Reads a whole original. {@link #pieces} takes less memory. */
    public Optional<byte[]> read(String id) {
        return pieces(id).map(pieces -> {
            var whole = new ByteArrayOutputStream();
            pieces.forEach(whole::writeBytes);
            return whole.toByteArray();
        });
    }

    /** Reads an original in one piece or, if it is large, in pieces of about a megabyte that are inflated lazily. */
    public Optional<Stream<byte[]>> pieces(String id) {
        List<Slice> all = new SliceTable(database).of(id);
        return all.isEmpty()
                ? database.selectFirst(
                        "SELECT content FROM originals WHERE id = ?",
                        row -> Stream.of(row.bytes("content")),
                        new RawArgument(id))
                : Optional.of(all.stream().map(SliceTable::bytes));
    }

    /** Whether an original holds forgotten text, also in the slices that its abridgement leaves out. */
    public boolean holds(Document original, ForgetRules rules) {
        return rules.appearIn(original)
                || replacements().hold(original.id(), rules)
                || new SliceTable(database)
                        .anyMatch(original.id(), text -> !rules.scrub(text).equals(text));
    }

    /** How many bytes were stored since this was last asked. */
    long takeBytesWritten() {
        return written.getAndSet(0);
    }

    public void remove(String id) {
        remove(List.of(id), Long.MAX_VALUE);
    }

    /** Removes originals, unless they were stored again after that position of the feed. Each step is short, for the hooks' sake. */
    void remove(List<String> ids, long position) {
        for (String id : ids) {
            database.update("DELETE FROM originals WHERE id = ? AND seq <= ?", new RawArgument(id), position);
        }
        database.shrink();
    }

    /** Removes forgotten text from an original, which keeps its id. It re-enters the feed, so the index is updated. */
    public void scrub(String id, ForgetRules rules) {
        database.write(transaction -> transaction
                .select(
                        "SELECT * FROM originals WHERE id = ?",
                        row -> Map.entry(document(row), row.bytes("content")),
                        new RawArgument(id))
                .forEach(old -> {
                    List<Slice> before = new SliceTable(database).of(id);
                    List<Slice> all = SliceTable.masked(before, rules::scrub, _ -> {});
                    SliceTable.write(transaction, id, all);
                    byte[] content = all.isEmpty() ? rules.scrub(old.getValue()) : Abridgement.withEmptyLines(all);
                    UnaryOperator<ShownText> scrub = shown -> shown.masked(
                            rules::scrub, shown.redactions(piecesOf(old.getValue(), before), piecesOf(content, all)));
                    Replacements.rewrite(transaction, id, scrub);
                    byte[] kept = scrub.apply(ShownText.parse(shownInRow(transaction, id), ""))
                            .text()
                            .getBytes(UTF_8);
                    transaction.update(
                            "INSERT OR REPLACE INTO originals (id, time, session_id, project, title, collection, label, identity, fields, listed, size, shown, content) SELECT id, time, session_id, ?, ?, collection, ?, identity, ?, listed, ?, iif(shown IS NULL, NULL, CAST(? AS TEXT)), ? FROM originals WHERE id = ?",
                            old.getKey().project(),
                            old.getKey().title(),
                            old.getKey().fields().getOrDefault("label", ""),
                            fields(old.getKey().fields(), old.getKey().collection()),
                            content.length + kept.length + sizeOf(all) + Replacements.sizeOf(transaction, id),
                            new RawArgument(kept),
                            new RawArgument(content),
                            new RawArgument(id));
                }));
    }

    private static Stream<byte[]> piecesOf(byte[] content, List<Slice> slices) {
        return slices.isEmpty() ? List.of(content).stream() : slices.stream().map(SliceTable::bytes);
    }

    /** What version 0.1 kept of a cut. */
    private static String shownInRow(SqlSession transaction, String id) {
        return transaction
                .select(
                        "SELECT coalesce(shown, '') AS shown FROM originals WHERE id = ?",
                        row -> row.text("shown"),
                        new RawArgument(id))
                .getFirst();
    }

    /** The feed of the originals that search should find. */
    public ChangeFeed feed() {
        return new ChangeFeed(database, "originals", "listed", Originals::document);
    }

    /** The feed of all originals, with the earlier versions of captures. */
    public ChangeFeed everything() {
        return new ChangeFeed(database, "originals", "1", Originals::document);
    }

    public Optional<Document> document(String id) {
        return database.selectFirst("SELECT * FROM originals WHERE id = ?", Originals::document, new RawArgument(id));
    }

    /** All that is known of an original but its text, which may be slow to read. */
    public Optional<Document> withoutText(String id) {
        return database.selectFirst(
                "SELECT id, time, session_id, project, title, collection, label, fields, x'' AS content FROM originals WHERE id = ?",
                Originals::document,
                new RawArgument(id));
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

    OriginalAges ages() {
        return new OriginalAges(database);
    }
}
