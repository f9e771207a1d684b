package dev.kcp.plugins.storepostgres.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Facet;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.text.Text;
import dev.kcp.plugins.storepostgres.server.Sql;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Documents as {@code insert.sql} takes them. */
public final class RowBatch {
    /** The rest of a longer document is left out, so that one write ends within its time limit. */
    private static final int MAX_PASSAGES = 20_000;

    private static final int TITLE_CHARS = 100;

    record DocumentRow(
            String id,
            long digest,
            String collection,
            String title,
            String project,
            String projectName,
            String groupName,
            List<String> fields) {}

    record PassageRow(
            String id,
            long time,
            long part,
            long whole,
            long digest,
            int start,
            int stop,
            int heading,
            boolean code,
            boolean grouped,
            String words,
            int line,
            String title,
            String before,
            String text,
            String after) {}

    record FacetRow(String id, long part, String name, String value) {}

    final List<DocumentRow> documents = new ArrayList<>();
    final List<PassageRow> passages = new ArrayList<>();
    final List<FacetRow> facets = new ArrayList<>();

    /** A hash of all that is stored of the document. */
    public static long digest(Document document, String projectName) {
        return hash(String.join(
                "\0",
                document.collection(),
                document.title(),
                document.time().toString(),
                document.project(),
                projectName,
                document.group(),
                new TreeMap<>(document.fields()).toString(),
                document.facets().stream()
                        .map(Facet::toString)
                        .sorted()
                        .toList()
                        .toString(),
                document.text()));
    }

    /** Adds a document, with the name by which teammates ask for its project. */
    public void add(IndexStore.Entry entry, String projectName) {
        Document document = entry.document();
        String id = Sql.storable(document.id());
        String group = document.group();
        long part = hash(group.isEmpty() ? id : " " + group);
        long whole = group.isEmpty() ? part : hash(" " + group.split("/", -1)[0]);
        documents.add(new DocumentRow(
                id,
                digest(document, projectName),
                Sql.storable(document.collection()),
                Sql.storable(document.title()),
                Sql.storable(document.project()),
                plain(projectName),
                Sql.storable(group),
                document.fields().entrySet().stream()
                        .flatMap(field -> Stream.of(field.getKey(), field.getValue()))
                        .map(Sql::storable)
                        .toList()));
        document.facets()
                .forEach(facet -> facets.add(new FacetRow(id, part, Sql.storable(facet.name()), plain(facet.value()))));

        String text = Sql.storable(document.text());
        List<IndexStore.Passage> all = entry.passages().stream().distinct().toList();
        int line = 1;
        int counted = 0;
        int taken = 0;
        for (int n = 0; n < Math.min(all.size(), MAX_PASSAGES); n++) {
            IndexStore.Passage passage = all.get(n);
            line += Text.newlines(text, counted, passage.start());
            counted = passage.start();
            String own = text.substring(passage.start(), passage.end());
            String title = title(text, passage);
            String said = embedded(passage.heading() < passage.start() ? title : "", own);
            passages.add(new PassageRow(
                    id,
                    document.time().toEpochMilli(),
                    part,
                    whole,
                    hash(said),
                    passage.start(),
                    passage.end(),
                    passage.heading(),
                    passage.code(),
                    !group.isEmpty(),
                    Analyzer.indexText(n == 0 && group.isEmpty() ? said + "\n" + document.title() : said),
                    line,
                    title,
                    text.substring(taken, passage.start()),
                    own,
                    n == all.size() - 1 ? text.substring(passage.end()) : ""));
            taken = passage.end();
        }
    }

    public boolean isEmpty() {
        return documents.isEmpty();
    }

    /** What a vector is made of: a passage's text, after its heading unless it holds that. */
    static String embedded(String heading, String text) {
        return (heading + "\n" + text).strip();
    }

    /** The form in which facets and the names of projects are compared. */
    static String plain(String text) {
        return Sql.storable(text).toLowerCase(Locale.ROOT);
    }

    static long hash(String text) {
        try {
            return ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)))
                    .getLong();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String title(String text, IndexStore.Passage passage) {
        return passage.heading() < 0 || passage.heading() >= text.length()
                ? ""
                : text.substring(passage.heading(), Math.min(text.length(), passage.heading() + TITLE_CHARS))
                        .lines()
                        .findFirst()
                        .orElse("")
                        .replaceFirst("^\\W*#+ ", "")
                        .strip();
    }
}
