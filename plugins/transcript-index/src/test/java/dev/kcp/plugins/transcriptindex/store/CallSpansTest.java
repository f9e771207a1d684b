package dev.kcp.plugins.transcriptindex.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.search.Document;
import dev.kcp.testkit.FakeContext;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CallSpansTest {
    @AutoClose
    final FakeContext kcp = new FakeContext();

    @Test
    void aResultBelongsToItsCallAndWordsToNone() {
        assertThat(textByCall(
                        part(1, "> look", "@ Read /shop/a.md\n  limit: 5", "= alpha", "$ make", "! beta", "* done")))
                .containsExactly(
                        "[/shop/a.md] Read /shop/a.md\n  limit: 5", "[/shop/a.md] alpha", "make make", "make beta");
    }

    @Test
    void ofCallsThatRanSideBySideEachResultBelongsToAll() {
        assertThat(textByCall(part(1, "$ one", "$ two", "= alpha", "$ three", "= beta")))
                .contains("one alpha", "two alpha", "one beta", "two beta", "three beta");
    }

    @Test
    void aResultFindsItsCallInThePartBefore() {
        kcp.index().put(List.of(part(1, "@ Grep pattern: x\n  path: /shop/hr")));
        assertThat(textByCall(part(2, "= alpha"))).containsExactly("[/shop/hr] alpha");
    }

    @Test
    void soDoesTheLastOfSeveralLongResults() {
        kcp.index().put(List.of(part(1, "> look", "$ one", "$ two", "$ three", "= alpha"), part(2, "= beta")));
        assertThat(textByCall(part(3, "= gamma"))).contains("three gamma");
    }

    private List<String> textByCall(Document part) {
        return new CallSpans(kcp.index())
                .of(part).stream()
                        .map(span -> span.call().input().values().iterator().next() + " "
                                + part.text().substring(span.start(), span.end()))
                        .toList();
    }

    private static Document part(int number, String... blocks) {
        return new Document(
                "s:" + number,
                PartWriter.COLLECTION,
                "",
                String.join("\n\n", blocks) + "\n",
                Instant.EPOCH,
                "/shop",
                Map.of());
    }
}
