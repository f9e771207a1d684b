package dev.kcp.plugins.eventlog;

import dev.kcp.api.search.Document;
import dev.kcp.api.store.Database;
import dev.kcp.manifests.Command;
import dev.kcp.manifests.ShellLine;
import java.util.Map;
import java.util.Optional;

/** Notes, for {@link AnalyzeTool}, each call that has a manifest or looks up help. */
final class RunTable {
    static final String TABLE = """
            -- failed is null until the outcome is known. A look-up without a manifest has its program as key, and known 0.
            CREATE TABLE event_log_runs (
                document_id TEXT PRIMARY KEY, session_id TEXT NOT NULL, project TEXT NOT NULL, time INTEGER NOT NULL,
                manifest_key TEXT NOT NULL, manifest_version TEXT NOT NULL, known INTEGER NOT NULL, help INTEGER NOT NULL,
                failed INTEGER) WITHOUT ROWID;
            """;

    private RunTable() {}

    static void note(Document call, Database.Transaction transaction) {
        Map<String, String> fields = call.fields();
        String key = fields.getOrDefault("manifest_key", "").replaceFirst("^FILTER:|^SUPPRESSED$", "");
        Optional<Command> topic = ShellLine.parse(call.title()).commands().stream()
                .flatMap(command -> command.helpTopic().stream())
                .findFirst();
        if (key.isEmpty() && topic.isEmpty()) {
            return;
        }
        // Other programs only guess an exit code, and grep's 1 is no failure.
        Optional<Boolean> failed = Optional.ofNullable(fields.get("status"))
                .map("failed"::equals)
                .or(() -> Optional.ofNullable(fields.get("exit_code_hint")).map(code -> !code.equals("0")));
        transaction.update(
                "INSERT OR REPLACE INTO event_log_runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                new Database.Verbatim(call.id()),
                fields.getOrDefault(Document.SESSION_ID, ""),
                call.project(),
                call.time().toEpochMilli(),
                key.isEmpty() ? topic.orElseThrow().ownKey() : key,
                fields.getOrDefault("manifest_version", ""),
                !key.isEmpty(),
                topic.isPresent(),
                failed.orElse(null));
    }
}
