package dev.kcp.runtime.store;

import dev.kcp.api.search.Document;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Takes what some rules cover out of the archive and the originals, also out of plugins' tables. */
public record Purge(Stores stores, Rules rules) {
    private static final String COVERED =
            "kcp_session(session_id) <> '' OR time <= CAST(nullif(kcp_folder(project), '') AS INTEGER)";

    /** How many documents and originals the rules reach. */
    public long count() {
        long count = 0;
        for (Feed feed : List.of(stores.documents().feed(), stores.originals().everything())) {
            count += feed.count(
                    (session, folder) -> rules.coversSession(session) || rules.coversFolder(folder, Instant.MIN));
            if (rules.hasText()) {
                var holding = new AtomicLong();
                feed.forEach(document -> holding.addAndGet(rules.appearIn(document) ? 1 : 0));
                count += holding.get();
            }
        }
        return count;
    }

    public void run() {
        stores.verbatimColumns().save();
        if (rules.hasText()) {
            stores.documents().feed().forEach(document -> {
                if (rules.appearIn(document)) {
                    // Storing it again masks it again. It is read once more, since a scan may have added to it.
                    stores.archive()
                            .write(_ -> stores.documents()
                                    .put(stores.documents().get(document.id()).stream()
                                            .map(this::scrub)
                                            .toList()));
                }
            });
            stores.originals().everything().forEach(original -> {
                if (rules.appearIn(original)) {
                    stores.originals().scrub(original.id(), rules);
                }
            });
        }
        stores.originalsFile().erase(transaction -> {
            define(transaction);
            transaction.script("DELETE FROM originals WHERE " + COVERED);
            if (rules.hasText()) {
                transaction.script(
                        "UPDATE originals SET shown = kcp_scrub(shown) WHERE shown <> '' AND shown <> kcp_scrub(shown)");
            }
        });
        stores.archive().erase(transaction -> {
            define(transaction);
            transaction.script("DELETE FROM documents WHERE " + COVERED);
            transaction.select("""
                    SELECT name FROM pragma_table_list WHERE schema = 'main' AND type IN ('table', 'virtual')
                    AND name NOT GLOB 'sqlite_*' AND name NOT IN ('documents', 'removals', 'forgotten', 'identity', 'schema_versions', 'verbatim_columns', 'outside_copies')""", row -> row.text("name")).forEach(table -> clear(transaction, table));
        });
    }

    private Document scrub(Document old) {
        var fields = new HashMap<>(old.fields());
        fields.replaceAll((name, value) -> name.equals(Document.SESSION_ID) ? value : rules.scrub(value));
        return new Document(
                old.id(),
                old.collection(),
                rules.scrub(old.title()),
                rules.scrub(old.text()),
                old.time(),
                old.project(),
                fields,
                old.group(),
                old.facets());
    }

    private void define(SqlSession transaction) {
        transaction.define("kcp_session", id -> rules.coversSession(id) ? "yes" : "");
        transaction.define(
                "kcp_folder",
                folder -> rules.forgottenAt(folder).map(String::valueOf).orElse(""));
        transaction.define("kcp_scrub", rules::scrub);
    }

    private void clear(SqlSession transaction, String table) {
        for (String column : transaction.select(
                "SELECT name FROM pragma_table_info(?)", row -> row.text("name"), new Masked(table))) {
            if (column.equals(Document.SESSION_ID) || column.equals("project")) {
                transaction.script("DELETE FROM %s WHERE %s(%s) <> ''"
                        .formatted(
                                SqlSession.quote(table),
                                column.equals("project") ? "kcp_folder" : "kcp_session",
                                column));
            }
            if (rules.hasText() && !stores.verbatimColumns().isSaved(table, column)) {
                transaction.script(
                        "UPDATE OR REPLACE %1$s SET %2$s = kcp_scrub(%2$s) WHERE typeof(%2$s) = 'text' AND %2$s <> kcp_scrub(%2$s)"
                                .formatted(SqlSession.quote(table), SqlSession.quote(column)));
            }
        }
    }
}
