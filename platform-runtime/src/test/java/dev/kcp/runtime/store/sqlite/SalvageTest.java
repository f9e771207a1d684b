package dev.kcp.runtime.store.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SalvageTest {
    private static final int ROWS = 5_000;
    private static final int PAGE = 4_096;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void onlyTheRowsOfBadPagesAreLost(int seed) throws IOException {
        Path damaged = folder.resolve("damaged.db");
        List<long[]> leaves;
        try (SqlSession session = open(damaged)) {
            session.script("""
                    CREATE TABLE schema_versions (name, version); INSERT INTO schema_versions VALUES ('kcp', 1);
                    CREATE TABLE identity (id); INSERT INTO identity VALUES ('old');
                    CREATE TABLE notes (n INTEGER PRIMARY KEY, text TEXT, bytes BLOB); CREATE INDEX by_text ON notes (text);
                    CREATE TABLE pairs (a, b, PRIMARY KEY (a, b)) WITHOUT ROWID;
                    CREATE VIRTUAL TABLE words USING fts5 (text); INSERT INTO words VALUES ('marmalade');
                    INSERT INTO notes WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT %d)
                    SELECT n, printf('%%0200d', n), iif(n %% 2, x'00ff', NULL) FROM up;
                    INSERT INTO pairs SELECT text, n FROM notes""".formatted(ROWS));
            leaves = new ArrayList<>(session.select(
                    "SELECT pageno, ncell FROM dbstat WHERE name = 'notes' AND pagetype = 'leaf' ORDER BY path",
                    row -> new long[] {row.number("pageno"), row.number("ncell")}));
            long middle = session.select(
                            "SELECT pageno FROM dbstat WHERE name = 'pairs' AND pagetype = 'leaf' LIMIT 1 OFFSET 100",
                            row -> row.number("pageno"))
                    .getFirst();
            leaves = List.of(
                    leaves.get(seed - 1),
                    leaves.get(40 * seed),
                    leaves.get(40 * seed + 1),
                    leaves.get(leaves.size() - seed),
                    new long[] {middle, 0});
        }
        try (FileChannel file = FileChannel.open(damaged, StandardOpenOption.WRITE)) {
            for (long[] leaf : leaves) {
                file.write(ByteBuffer.allocate(PAGE), (leaf[0] - 1) * PAGE);
            }
        }

        Salvage.Report report = Salvage.run(damaged, false, List.of(), folder.resolve("new.db"), (_, _) -> {})
                .orElseThrow();

        assertThat(report.incomplete()).containsExactly("notes", "pairs");
        try (SqlSession saved = open(folder.resolve("new.db"))) {
            assertThat(saved.isSound()).isTrue();
            assertThat(count(saved, "notes WHERE text = printf('%0200d', n) AND bytes IS iif(n % 2, x'00ff', NULL)"))
                    .isEqualTo(ROWS - leaves.stream().mapToLong(leaf -> leaf[1]).sum());
            assertThat(count(saved, "pairs")).isBetween(ROWS - 25L, ROWS - 1L);
            assertThat(count(saved, "words('marmalade')")).isOne();
            assertThat(count(saved, "identity WHERE id <> 'old'")).isOne();
        }
    }

    private static SqlSession open(Path file) {
        return new SqlSession(file, Duration.ZERO, UnaryOperator.identity());
    }

    private static long count(SqlSession session, String from) {
        return session.select("SELECT count(*) AS n FROM " + from, row -> row.number("n"))
                .getFirst();
    }
}
