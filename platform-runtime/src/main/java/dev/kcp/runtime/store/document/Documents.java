package dev.kcp.runtime.store.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Facet;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.store.mask.Masking;
import dev.kcp.runtime.store.secret.Secrets;
import dev.kcp.runtime.store.sqlite.CorruptionException;
import dev.kcp.runtime.store.sqlite.RawArgument;
import dev.kcp.runtime.store.sqlite.SqlSession;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** The archive's copy of the documents that plugins put. */
public final class Documents {
    private static final TypeReference<Map<String, String>> FIELDS = new TypeReference<>() {};
    private static final TypeReference<Set<Facet>> FACETS = new TypeReference<>() {};

    private final Sqlite database;
    private final Masking masking;

    /** Used only inside a transaction, and so by one thread at a time. */
    private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);

    public Documents(Sqlite database, Masking masking) {
        this.database = database;
        this.masking = masking;
    }

    public void put(List<Document> documents) {
        database.write(transaction -> documents.forEach(document -> transaction.update(
                "INSERT OR REPLACE INTO documents (id, collection, time, project, session_id, group_name, title, fields, facets, size, text) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                RawArgument.name(document.id()),
                RawArgument.name(document.collection()),
                document.time().toEpochMilli(),
                document.project(),
                RawArgument.name(document.fields().getOrDefault(Document.SESSION_ID, "")),
                RawArgument.name(document.group()),
                masking.text(document.title()),
                new RawArgument(masking.json(Mappers.SHARED.valueToTree(document.fields()), document.collection())
                        .toString()),
                new RawArgument(Mappers.write(document.facets().stream()
                        .map(facet -> new Facet(Secrets.mask(facet.name()), masking.text(facet.value())))
                        .toList())),
                document.text().length(),
                new RawArgument(deflate(masking.text(document.text()))))));
    }

    public void remove(List<String> ids) {
        database.write(transaction ->
                ids.forEach(id -> transaction.update("DELETE FROM documents WHERE id = ?", RawArgument.name(id))));
    }

    public Optional<Document> get(String id) {
        return database.selectFirst("SELECT * FROM documents WHERE id = ?", Documents::document, RawArgument.name(id));
    }

    /** The ids of a group's parts, in order. It is named by what its ids begin with, or by its session's id. */
    public List<String> partsOf(String name) {
        return database.select("""
                SELECT id FROM documents WHERE group_name <> '' AND group_name = coalesce(
                    (SELECT group_name FROM documents WHERE id = ?1 || ':1'),
                    (SELECT min(group_name) FROM documents WHERE group_name <> '' AND session_id = ?1))
                ORDER BY length(id), id""", row -> row.text("id"), RawArgument.name(name));
    }

    /** A part of a subagent's conversation, by the whole id of the subagent. */
    public Optional<String> partOfSubagent(String agentId) {
        return database.selectFirst(
                "SELECT id FROM documents WHERE group_name <> '' AND fields ->> ? = ? LIMIT 1",
                row -> row.text("id"),
                new RawArgument(Document.AGENT_ID),
                RawArgument.name(agentId));
    }

    /** The facets of all parts of a group. */
    public List<Facet> facetsOf(String group) {
        return database
                .select(
                        "SELECT facets FROM documents WHERE group_name <> '' AND group_name = ?",
                        row -> read(row, "facets", FACETS),
                        RawArgument.name(group))
                .stream()
                .flatMap(Set::stream)
                .toList();
    }

    /** The sessions whose first folder and time pass a test. */
    public List<String> sessionsBegun(BiPredicate<String, Instant> test) {
        // Beside min(), SQLite takes the other columns from the row that has the minimum.
        return database
                .select(
                        "SELECT session_id, project, min(time) AS begun FROM documents WHERE session_id <> '' GROUP BY session_id",
                        row -> test.test(row.text("project"), Instant.ofEpochMilli(row.number("begun")))
                                ? row.text(Document.SESSION_ID)
                                : "")
                .stream()
                .filter(session -> !session.isEmpty())
                .toList();
    }

    /** A session whose id, or that of one of its parts or subagents, has this text in it. */
    public Optional<String> sessionWithIdContaining(String text) {
        return database.selectFirst(
                "SELECT session_id FROM documents WHERE session_id <> '' AND (instr(lower(session_id), ?1) OR (group_name <> '' AND instr(id, ?1))) LIMIT 1",
                row -> row.text(Document.SESSION_ID),
                new RawArgument(text));
    }

    public boolean hasCollection(String collection) {
        return database.selectNumber(
                        "SELECT 1 FROM documents WHERE collection = ? LIMIT 1", RawArgument.name(collection))
                > 0;
    }

    public ChangeFeed feed() {
        return new ChangeFeed(database, "documents", "1", Documents::document);
    }

    private byte[] deflate(String text) {
        var bytes = new ByteArrayOutputStream(text.length() / 2);
        deflater.reset();
        try (var out = new DeflaterOutputStream(bytes, deflater, 8_192)) {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static Document document(SqlSession.Columns row) {
        try (var in = new InflaterInputStream(new ByteArrayInputStream(row.bytes("text")))) {
            return new Document(
                    row.text("id"),
                    row.text("collection"),
                    row.text("title"),
                    new String(in.readAllBytes(), UTF_8),
                    Instant.ofEpochMilli(row.number("time")),
                    row.text("project"),
                    fields(row),
                    row.text("group_name"),
                    read(row, "facets", FACETS));
        } catch (IOException e) {
            throw new StorageException(
                    "the text of document " + row.text("id") + " cannot be read",
                    new CorruptionException(Text.cause(e)));
        }
    }

    public static Map<String, String> fields(SqlSession.Columns row) {
        return read(row, "fields", FIELDS);
    }

    private static <T> T read(SqlSession.Columns row, String column, TypeReference<T> type) {
        try {
            return Mappers.SHARED.readValue(row.bytes(column), type);
        } catch (IOException e) {
            throw new StorageException(
                    "the " + column + " of a document cannot be read", new CorruptionException(Text.cause(e)));
        }
    }
}
