package dev.kcp.runtime.store.mask;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.store.Storage;
import dev.kcp.api.text.Ansi;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.Digests;
import dev.kcp.runtime.store.secret.Secrets;
import java.nio.file.Path;
import java.time.Instant;

/** One thing to forget. Only hashes are stored, which recognise it without revealing it.
 *
 * @param length the length of forgotten text, normalized
 * @param probe the Rabin-Karp rolling hash of forgotten text; a digest is computed only where it matches
 * @param time in epoch milliseconds; of a project, only what came before it is forgotten
 * @param plain the normalized text itself, which is never stored; empty in a rule that was read back
 */
public record ForgetRule(Kind kind, String digest, int length, int probe, long time, String plain) {
    /** The base of the rolling hash. */
    static final int BASE = 1_000_003;

    private static final int MIN_BYTES = 4;
    private static final int MAX_CHARS = 10_000;

    /** What is forgotten. */
    public enum Kind {
        SESSION,
        PROJECT,
        TEXT
    }

    public static ForgetRule session(String id, Instant now) {
        return new ForgetRule(Kind.SESSION, Digests.of(id), 0, 0, now.toEpochMilli(), "");
    }

    public static ForgetRule project(Path folder, Instant now) {
        return new ForgetRule(Kind.PROJECT, Digests.of(folder.toString()), 0, 0, now.toEpochMilli(), "");
    }

    /** Returns a copy that also covers later times, such as that of a file with a wrong date. */
    public ForgetRule forAnyTime() {
        return new ForgetRule(kind, digest, length, probe, Long.MAX_VALUE, plain);
    }

    /** Text in any letter case, and with any white space between its words. */
    public static ForgetRule text(String text, Instant now) {
        String plain = NormalizedText.of(Ansi.strip(text)).strip();
        if (plain.getBytes(UTF_8).length < MIN_BYTES || plain.length() > MAX_CHARS) {
            throw new BadInputException("--text takes from " + MIN_BYTES + " to " + Text.number(MAX_CHARS)
                    + " characters, and has " + Text.number(plain.length()));
        }
        if (Storage.FORGOTTEN.contains(plain) || Secrets.MARK.contains(plain)) {
            throw new BadInputException("'" + plain + "' is a part of kcp's own marks; give more of the text");
        }
        return new ForgetRule(
                Kind.TEXT,
                Digests.of(plain),
                plain.length(),
                plain.chars().reduce(0, (hash, c) -> hash * BASE + c),
                now.toEpochMilli(),
                plain);
    }
}
