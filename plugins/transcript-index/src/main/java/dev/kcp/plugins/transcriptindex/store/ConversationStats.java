package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.store.Database;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.UnaryOperator;

/** What one batch of entries adds to the facts of a conversation: its counts, its tools and its files. */
final class ConversationStats {
    private static final int SUMMARY_CHARS = 500;

    private record FileUse(String folder, boolean changed) {}

    private final Map<String, Long> tools = new HashMap<>();
    private final Map<String, FileUse> files = new HashMap<>();
    private final LongSummaryStatistics times = new LongSummaryStatistics();
    private String folder = "";
    private String branch = "";
    private String model = "";
    private String firstPrompt = "";
    private String lastPrompt = "";
    private String lastAnswer = "";
    private String promptedIn = "";
    private String answeredIn = "";
    private long turns;
    private long input;
    private long output;
    private long cacheRead;
    private long cacheWrite;

    /** The folder is the first, and the branch and the model are the last that are known. */
    void at(Instant time, String inFolder, String onBranch, String byModel) {
        times.accept(time.toEpochMilli());
        folder = folder.isEmpty() ? inFolder : folder;
        branch = onBranch;
        model = byModel.isEmpty() ? model : byModel;
    }

    void prompt(String text, String inFolder) {
        promptedIn = inFolder;
        turns++;
        firstPrompt = firstPrompt.isEmpty() ? text : firstPrompt;
        lastPrompt = text;
        lastAnswer = "";
    }

    void answer(String text, String inFolder) {
        answeredIn = inFolder;
        turns++;
        lastAnswer = text;
    }

    void call(String tool, List<String> paths, String inFolder, boolean edits) {
        tools.merge(tool, 1L, Long::sum);
        paths.forEach(path ->
                files.merge(path, new FileUse(inFolder, edits), (before, now) -> before.changed() ? before : now));
    }

    void tokens(long in, long out, long read, long written) {
        input += in;
        output += out;
        cacheRead += read;
        cacheWrite += written;
    }

    /** Counts a prompt that was found among the earlier ones. */
    void earlierPrompt() {
        turns++;
    }

    void save(Database.Transaction transaction, ConversationId identity, int parts, UnaryOperator<String> mask) {
        tools.forEach((tool, calls) -> transaction.update(
                "INSERT INTO transcript_index_tools VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET calls = calls + ?4",
                identity.key(),
                tool,
                identity.sessionId(),
                calls));
        files.forEach((path, touch) -> transaction.update(
                "INSERT INTO transcript_index_files VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET changed = changed OR ?5",
                identity.key(),
                path,
                identity.sessionId(),
                touch.folder(),
                touch.changed()));
        boolean any = times.getCount() > 0;
        transaction.update(
                """
                UPDATE transcript_index_conversations SET
                    project = iif(project = '', ?2, project), branch = iif(?3 = '', branch, ?3), model = iif(?4 = '', model, ?4),
                    started = coalesce(min(started, ?5), started, ?5), ended = coalesce(max(ended, ?6), ended, ?6),
                    parts = ?7, turns = turns + ?8, calls = calls + ?9,
                    input = input + ?10, output = output + ?11, cache_read = cache_read + ?12, cache_write = cache_write + ?13,
                    first_prompt = iif(first_prompt = '', ?14, first_prompt), last_prompt = iif(?15 = '', last_prompt, ?15),
                    last_answer = iif(?15 = '' AND ?16 = '', last_answer, ?16),
                          prompted_in = iif(?15 = '', prompted_in, ?17), answered_in = iif(?15 = '' AND ?16 = '', answered_in, ?18)
                WHERE key = ?1""",
                identity.key(),
                folder,
                branch,
                model,
                any ? times.getMin() : null,
                any ? times.getMax() : null,
                parts,
                turns,
                tools.values().stream().mapToLong(Long::longValue).sum(),
                input,
                output,
                cacheRead,
                cacheWrite,
                StoredText.maskedLine(firstPrompt, SUMMARY_CHARS, mask),
                StoredText.maskedLine(lastPrompt, SUMMARY_CHARS, mask),
                StoredText.maskedLine(lastAnswer, SUMMARY_CHARS, mask),
                promptedIn,
                answeredIn);
    }
}
