package dev.kcp.plugins.transcriptindex.exchange;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.HitReader;
import dev.kcp.api.search.Visibility;
import dev.kcp.plugins.transcriptindex.recall.Sessions;
import dev.kcp.plugins.transcriptindex.recall.SourceLabels;
import dev.kcp.plugins.transcriptindex.store.PartWriter;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Opens a hit in a conversation: {@code kcp show PART@LINE}. */
public record ExchangeReader(Sessions sessions) implements HitReader {
    @Override
    public Optional<String> around(Document part, int line, Visibility visibility) {
        if (!part.collection().equals(PartWriter.COLLECTION) || !part.id().matches(".+:\\d{1,9}")) {
            return Optional.empty();
        }
        List<StoredBlock> blocks = StoredBlock.of(part);
        StoredBlock focus = blocks.reversed().stream()
                .filter(block -> block.line() <= line)
                .findFirst()
                .orElse(blocks.getFirst());
        return Optional.of(ExchangeFormatter.format(
                Exchange.around(focus, sessions.context().index(), visibility),
                focus,
                line,
                SourceLabels.of(sessions)));
    }

    @Override
    public Set<String> namedSources() {
        return SourceLabels.of(sessions).named();
    }
}
