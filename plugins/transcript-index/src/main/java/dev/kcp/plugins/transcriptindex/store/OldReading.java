package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Database;
import dev.kcp.api.transcript.Origin;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** The conversations that earlier revisions of a reader stored. Each is replaced whole, or is kept. */
public record OldReading(PluginContext context, Database database, String source, int revision) {
    public Set<Recorder.Name> names() {
        return Set.copyOf(database.query(
                "SELECT session_id, agent_id FROM transcript_index_conversations WHERE source = ? AND revision < ? AND NOT imported AND parts > 0",
                row -> new Recorder.Name(row.text("session_id"), row.text("agent_id")),
                new Database.Verbatim(source),
                revision));
    }

    /** What the files must still hold, if they are to replace the conversation. */
    public Traces traces(Recorder.Name name) {
        var traces = new Traces(context.storage()::mask);
        database.write(transaction -> new ConversationTable(context, transaction)
                .find(name.sessionId(), name.agentId())
                .ifPresent(old -> {
                    for (int number = 1; number <= old.parts(); number++) {
                        context.index().get(old.identity().partId(number)).ifPresent(part -> expect(part, traces));
                    }
                    traces.expect(old.ended());
                }));
        return traces;
    }

    public boolean isOfForgottenSession(Origin origin) {
        return context.storage().isForgotten(origin.session(), "", Instant.EPOCH);
    }

    public void keep(Recorder.Name name) {
        database.write(transaction -> outdated(transaction).keep(name.sessionId(), name.agentId()));
    }

    public void removeSession(String id) {
        database.write(transaction -> outdated(transaction).removeSession(id));
    }

    private void expect(Document part, Traces traces) {
        traces.expect(part.time());
        if (!context.storage().mayKeep("", part.project(), part.time())) {
            traces.expectExcludedText();
        }
        var pointers = new Pointers(context.index(), database);
        List<String> blocks = BlockType.blocks(part.text());
        for (int at = 0; at < blocks.size(); at++) {
            String block = blocks.get(at);
            traces.expect(BlockType.of(block) == BlockType.RESULT ? block : pointers.resolve(part.id(), at, block));
        }
    }

    private OutdatedConversations outdated(Database.Transaction transaction) {
        return new OutdatedConversations(context, transaction, source, revision);
    }
}
