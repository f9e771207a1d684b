package dev.kcp.runtime.store;

import dev.kcp.api.search.Document;
import dev.kcp.runtime.store.mask.ForgetRules;
import dev.kcp.runtime.store.mask.VerbatimColumns;
import dev.kcp.runtime.store.sqlite.RawArgument;
import dev.kcp.runtime.store.sqlite.SqlSession;
import java.util.List;
import java.util.Set;

/**
 * Takes what some rules cover out of the archive's other tables, the plugins' among them. It knows a table only by the
 * columns {@code session_id} and {@code project}. It runs after the documents are cleared, on the connection on which
 * {@link Purge} has defined its functions.
 */
record TablePurge(SqlSession transaction, ForgetRules rules, VerbatimColumns verbatim) {
    private static final String PROJECT = "project";

    /** The runtime's own columns that hold no user text. */
    private static final Set<String> OWN = Set.of(
            "checkouts.kind",
            "checkouts.mark",
            "stage_usage.event",
            "stage_usage.plugin",
            "stage_usage.stage",
            "context_changes.kind",
            "bills.item");

    void run() {
        // A rule that came back after a restore spares what is newer. Rows have no time, so they go by their documents.
        transaction.script("""
                CREATE TEMP TABLE newer AS SELECT session_id, project FROM (
                    SELECT DISTINCT session_id, project FROM documents) WHERE kcp_folder(project) <> ''""");
        transaction.select("""
                SELECT name FROM pragma_table_list WHERE schema = 'main' AND type IN ('table', 'virtual') AND name NOT GLOB 'sqlite_*'
                AND name NOT IN ('documents', 'removals', 'forgotten', 'identity', 'schema_versions', 'verbatim_columns', 'outside_copies')""", row -> row.text("name")).forEach(this::clear);
        transaction.script("DROP TABLE temp.newer");
    }

    private void clear(String name) {
        String table = SqlSession.quote(name);
        List<String> columns = transaction.select(
                "SELECT name FROM pragma_table_info(?)", row -> row.text("name"), new RawArgument(name));
        boolean hasSession = columns.contains(Document.SESSION_ID);
        if (hasSession) {
            transaction.script("DELETE FROM " + table + " WHERE kcp_session(session_id) <> ''");
        }
        if (columns.contains(PROJECT)) {
            String inNewerFolder =
                    "EXISTS (SELECT 1 FROM temp.newer WHERE instr(newer.project || '/', %s.project || '/') = 1)"
                            .formatted(table);
            transaction.script("DELETE FROM %s WHERE kcp_folder(project) <> '' AND NOT %s"
                    .formatted(
                            table,
                            hasSession
                                    ? "iif(coalesce(session_id, '') = '', %s, session_id IN (SELECT session_id FROM temp.newer))"
                                            .formatted(inNewerFolder)
                                    : inNewerFolder));
        }
        for (String column : rules.hasText() ? columns : List.<String>of()) {
            if (!OWN.contains(name + "." + column) && !verbatim.isMarked(name, column)) {
                transaction.script(
                        "UPDATE OR REPLACE %1$s SET %2$s = kcp_scrub(%2$s) WHERE typeof(%2$s) = 'text' AND %2$s <> kcp_scrub(%2$s)"
                                .formatted(table, SqlSession.quote(column)));
            }
        }
    }
}
