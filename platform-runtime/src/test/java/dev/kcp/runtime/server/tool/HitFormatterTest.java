package dev.kcp.runtime.server.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class HitFormatterTest {
    @Test
    void aSessionIsIntroducedOnceAndItsMarksStandInTheHeadings() {
        List<Hit> hits = List.of(
                hit("a:2", "We use Beta.\nIt is faster.", Map.of(Hit.ROLE, "answer", "source", "other")),
                hit("b:1", "We use Alpha.", Map.of(Hit.ROLE, "answer", Hit.LATER, "a:2@3", "source", "usual")),
                hit("a:1", "Try Beta.", Map.of(Hit.ROLE, "prompt")),
                hit("a:3", "Try Gamma.", Map.of(Hit.ROLE, "rewound")));

        assertThat(HitFormatter.describe(hits, Set.of("other"), false)).isEqualTo("""
                a:2@3  sessions  2026-03-01  from other  shop  Queues
                  We use Beta.
                  It is faster.
                b:1@3  sessions  2026-03-01  shop  Queues  [see later: a:2@3]
                  We use Alpha.
                + a:1@3
                  User: Try Beta.
                + a:3@3  [rewound]
                  Try Gamma.""");
    }

    private static Hit hit(String id, String snippet, Map<String, String> marks) {
        var fields = new HashMap<>(marks);
        fields.put(Hit.EXCHANGE, id + "@3");
        fields.put(Document.SESSION_ID, id.substring(0, 1));
        Instant time = LocalDate.parse("2026-03-01")
                .atStartOfDay(ZoneId.systemDefault())
                .toInstant();
        return new Hit(id, "sessions", "Queues", snippet, 3, 3, "", 1, time, "/src/shop", fields, List.of());
    }
}
