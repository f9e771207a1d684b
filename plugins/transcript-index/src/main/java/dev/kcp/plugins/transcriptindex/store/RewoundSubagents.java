package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.PluginContext;
import dev.kcp.api.store.Database;
import dev.kcp.api.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Marks all blocks of each subagent that a rewound turn started, within one transaction. */
record RewoundSubagents(PluginContext context, Database database, Database.Transaction transaction) {
    private static final int COMPARED_CHARS = 400;

    /** What stands before a subagent's id, in the result of the call that started it. */
    private static final String ID_LABEL = "agentId: ";

    /** A call that may have started a subagent, or a result that names one. */
    private record Start(BlockType type, String text, boolean rewound) {}

    void mark(String sessionId) {
        List<String> agents = transaction.query("""
                SELECT agent_id FROM transcript_index_conversations WHERE session_id = ?1 AND EXISTS (
                    SELECT 1 FROM transcript_index_conversations JOIN transcript_index_turns USING (key)
                    WHERE transcript_index_conversations.session_id = ?1 AND parent < number - 1)
                ORDER BY agent_id <> '', started""", row -> row.text("agent_id"), sessionId);
        if (agents.size() < 2) {
            return;
        }
        var table = new ConversationTable(context, transaction);
        // The session comes first, and a subagent before those that it started.
        var starts = new ArrayList<Start>();
        for (String agent : agents) {
            ConversationWriter.Stored stored = table.find(sessionId, agent).orElseThrow();
            var parts = new StoredParts(context, database, transaction, stored.identity(), stored.parts());
            if (!agent.isEmpty()) {
                boolean rewound = byId(agent, starts).orElseGet(() -> byTasks(parts, starts));
                if (rewound != parts.isRewoundSubagent()) {
                    parts.relabel(_ -> rewound);
                }
            }
            parts.forEachBlock((block, rewound) -> {
                BlockType type = BlockType.of(block);
                if (type == BlockType.CALL || (type == BlockType.RESULT && block.contains(ID_LABEL))) {
                    starts.add(new Start(type, BlockType.textOf(block), rewound));
                }
            });
        }
    }

    private static Optional<Boolean> byId(String agent, List<Start> starts) {
        Pattern named = Pattern.compile(Pattern.quote(ID_LABEL + agent) + "\\b");
        return starts.stream()
                .filter(start -> start.type() == BlockType.RESULT
                        && named.matcher(start.text()).find())
                .findFirst()
                .map(Start::rewound);
    }

    /** An interrupted call names no subagent. Then only rewound calls must have given it its tasks. */
    private static boolean byTasks(StoredParts subagent, List<Start> starts) {
        var tasks = new ArrayList<String>();
        subagent.forEachBlock((block, _) -> {
            if (BlockType.of(block) == BlockType.PROMPT) {
                tasks.add(": " + Text.truncate(BlockType.textOf(block), COMPARED_CHARS));
            }
        });
        List<Start> calls = starts.stream()
                .filter(start ->
                        start.type() == BlockType.CALL && tasks.stream().anyMatch(start.text()::contains))
                .toList();
        return !calls.isEmpty() && calls.stream().allMatch(Start::rewound);
    }
}
