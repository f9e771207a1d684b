package dev.kcp.plugins.outputfilter;

import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.Session;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.manifests.ManifestLibrary;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Raises the {@code max_lines} of a bundled manifest whose cuts the agent keeps reading back. A long output alone is no
 * evidence: a cut that nobody missed is the filter doing its work.
 */
final class Tuner {
    static final String LOG = "deviations.log";
    static final Setting<Boolean> ENABLED = Setting.flag(
            "filter.auto_tune", true, "Raise a bundled manifest's max_lines once three of its cuts were read back");
    static final Setting<Integer> CEILING =
            Setting.number("filter.auto_tune_ceiling", 400, 25, 5_000, "The highest max_lines that auto-tuning sets");

    record Arguments(
            @Arg(value = "A command or a key (default: all)", positional = true) @Nullable
            String command) {}

    record Reset(List<String> keys) {}

    private record Evidence(String key, int rawLines, int maxLines) {}

    private static final int MIN_READ_BACKS = 3;
    private static final Duration MAX_AGE = Duration.ofDays(30);

    private final PluginContext context;
    private final ManifestLibrary manifests;
    private final TuningDatabase database;
    private final ReadBacks readBacks;

    Tuner(PluginContext context, ManifestLibrary manifests, TuningDatabase database, ReadBacks readBacks) {
        this.context = context;
        this.manifests = manifests;
        this.database = database;
        this.readBacks = readBacks;
    }

    /** The formula of kcp-commands: a third more than was needed, in steps of 25. */
    static int linesFor(int rawLines, int ceiling) {
        return (int) Math.min(ceiling, Math.ceilDiv(rawLines * 13L, 250) * 25);
    }

    void cut(String originalId, Session session, String key, Deviations seen) {
        long now = context.clock().millis();
        database.get().write(transaction -> {
            transaction.update("DELETE FROM output_filter_cuts WHERE time < ?", now - MAX_AGE.toMillis());
            transaction.update(
                    "INSERT OR IGNORE INTO output_filter_cuts VALUES (?, ?, ?, ?, ?, ?, ?, 0)",
                    originalId,
                    session.id(),
                    session.folder().toString(),
                    now,
                    key,
                    seen.rawLines(),
                    seen.maxLines());
        });
    }

    void readBack(String originalId) throws IOException {
        database.get()
                .write(transaction -> transaction.update(
                        "UPDATE output_filter_cuts SET read_back = 1 WHERE original_id = ?", originalId));
        List<Evidence> evidence = database.get()
                .query(
                        """
                SELECT * FROM output_filter_cuts WHERE read_back
                AND manifest_key = (SELECT manifest_key FROM output_filter_cuts WHERE original_id = ?) ORDER BY raw_lines""",
                        row -> new Evidence(
                                row.text("manifest_key"), (int) row.number("raw_lines"), (int) row.number("max_lines")),
                        originalId);
        if (evidence.size() < MIN_READ_BACKS || !context.config().get(ENABLED)) {
            return;
        }
        // One giant log among them should not set the cap.
        Evidence middle = evidence.get(evidence.size() / 2);
        int before = Math.max(middle.maxLines(), manifests.tuning().caps().getOrDefault(middle.key(), 0));
        int lines = linesFor(middle.rawLines(), context.config().get(CEILING));
        if (lines > before) {
            manifests.tuning().update(caps -> caps.put(middle.key(), lines));
            log(
                    middle.key(),
                    "tuned: max_lines=" + before + " raised to " + lines + " after " + evidence.size() + " read-backs");
        }
        dropEvidence(middle.key());
    }

    void log(String key, String findings) {
        context.storage().appendLog(LOG, "[" + context.clock().instant() + "] " + key + ": " + findings);
    }

    Tool<Arguments> resetTool() {
        return Tool.of(
                        "Undoes what read-backs changed: raised caps, and successes that stay whole.",
                        Arguments.class,
                        this::reset)
                .cli("manifest reset");
    }

    private Reply reset(Arguments given, Caller caller) throws IOException {
        String command = given.command();
        boolean wasWhole = readBacks.reset(command, caller.folder());
        String again = wasWhole ? "Successes that stayed whole after read-backs are cut again." : "";
        if (wasWhole
                && command != null
                && manifests.named(command, caller.folder()).isEmpty()) {
            return new Reply(again, new Reset(List.of()));
        }
        String only = command == null
                ? null
                : manifests
                        .named(command, caller.folder())
                        .orElseThrow(() -> new BadInputException(
                                "no manifest describes '" + command + "'; see 'kcp manifest list'"))
                        .key();
        List<String> keys = manifests.tuning().caps().keySet().stream()
                .filter(key -> only == null || key.equals(only))
                .sorted()
                .toList();
        manifests.tuning().update(caps -> keys.forEach(caps::remove));
        dropEvidence(only);
        return new Reply(
                keys.isEmpty()
                        ? wasWhole ? again : "Nothing was tuned" + (only == null ? "." : " for " + only + ".")
                        : "Back to the bundled max_lines: " + String.join(", ", keys) + (". " + again).stripTrailing(),
                new Reset(keys));
    }

    private void dropEvidence(@Nullable String key) {
        database.get()
                .write(transaction -> transaction.update(
                        "DELETE FROM output_filter_cuts WHERE manifest_key = coalesce(?, manifest_key)", key));
    }
}
