package dev.kcp.runtime.store.original;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.store.large.Slice;
import dev.kcp.runtime.store.sqlite.CorruptionException;
import dev.kcp.runtime.store.sqlite.RawArgument;
import dev.kcp.runtime.store.sqlite.SqlSession;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The table that holds large originals. No more than a slice or two of one is ever in memory uncompressed. */
public record SliceTable(Sqlite database) {
    /** The field of a large original that says how many slices it has. */
    static final String COUNT = "slices";

    private static final String LOST = "[kcp: a megabyte was lost here to damage; later line numbers are too low]\n";

    /** How much of the slice before is masked again with each, since a secret is known by what stands before it. */
    private static final int OVERLAP_BYTES = 64 * 1024;

    /** The slices as they may be stored. Each is also given to {@code seen}, uncompressed. */
    static List<Slice> masked(List<Slice> slices, UnaryOperator<byte[]> mask, Consumer<byte[]> seen) {
        var masked = new ArrayList<Slice>();
        var overlap = new byte[0];
        for (Slice slice : slices) {
            byte[] bytes = slice.bytes();
            byte[] joined = mask.apply(ByteBuffer.allocate(overlap.length + bytes.length)
                    .put(overlap)
                    .put(bytes)
                    .array());
            byte[] own = Arrays.copyOfRange(joined, afterAsManyLines(overlap, joined), joined.length);
            seen.accept(own);
            masked.add(Arrays.equals(own, bytes) ? slice : Slice.of(own));
            overlap = lastLines(bytes);
        }
        return masked;
    }

    /** Call it inside the transaction that stores the original's row. */
    static void write(SqlSession transaction, String id, List<Slice> slices) {
        transaction.update("DELETE FROM slices WHERE id = ?", new RawArgument(id));
        for (int number = 0; number < slices.size(); number++) {
            Slice slice = slices.get(number);
            transaction.update(
                    "INSERT INTO slices VALUES (?, ?, ?, ?)",
                    new RawArgument(id),
                    number,
                    slice.size(),
                    new RawArgument(slice.deflated()));
        }
    }

    /** None for an original that its row holds whole. A marker stands in place of each that a salvage lost. */
    List<Slice> of(String id) {
        long count = database.selectNumber(
                "SELECT fields ->> '" + COUNT + "' FROM originals WHERE id = ?", new RawArgument(id));
        if (count == 0) {
            return List.of();
        }
        var slices = new ArrayList<>(Collections.nCopies((int) count, Slice.of(LOST.getBytes(UTF_8))));
        database.select(
                "SELECT * FROM slices WHERE id = ? AND number < ?",
                row -> slices.set((int) row.number("number"), slice(row)),
                new RawArgument(id),
                count);
        return slices;
    }

    /** Whether one of the slices of an original passes a test. */
    boolean anyMatch(String id, Predicate<String> test) {
        return of(id).stream().anyMatch(slice -> test.test(new String(bytes(slice), UTF_8)));
    }

    public static Slice slice(SqlSession.Columns row) {
        return new Slice(row.bytes("content"), (int) row.number("size"));
    }

    public static byte[] bytes(Slice stored) {
        try {
            return stored.bytes();
        } catch (UncheckedIOException e) {
            throw new StorageException(
                    "a part of a large original cannot be read", new CorruptionException(Text.cause(e)));
        }
    }

    /** Whole lines only, since masking keeps the number of lines and nothing else. */
    private static byte[] lastLines(byte[] bytes) {
        int start = Math.max(1, bytes.length - OVERLAP_BYTES);
        while (start < bytes.length && bytes[start - 1] != '\n') {
            start++;
        }
        return bytes[bytes.length - 1] == '\n' ? Arrays.copyOfRange(bytes, start, bytes.length) : new byte[0];
    }

    private static int afterAsManyLines(byte[] lines, byte[] text) {
        int at = 0;
        for (byte b : lines) {
            if (b == '\n') {
                while (text[at] != '\n') {
                    at++;
                }
                at++;
            }
        }
        return at;
    }
}
