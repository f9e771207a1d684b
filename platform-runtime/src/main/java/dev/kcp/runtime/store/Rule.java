package dev.kcp.runtime.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.store.Storage;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.secret.Secrets;
import dev.kcp.runtime.text.Phrases;
import java.nio.file.Path;
import java.time.Instant;

/**
 * One thing to forget, stored in a form that recognises it and does not hold it.
 *
 * @param length of forgotten text, in its plain form
 * @param probe the rolling hash of forgotten text, which spares most places a digest
 * @param time in epoch milliseconds; of a project, only what came before it is forgotten
 * @param plain forgotten text itself, which is never stored; empty in a rule that was read back
 */
public record Rule(Kind kind, String digest, int length, int probe, long time, String plain) {
    /** The base of the rolling hash. */
    static final int BASE = 1_000_003;

    private static final int FEWEST_BYTES = 4;
    private static final int MOST_CHARS = 10_000;

    /** What is forgotten. */
    public enum Kind {
        SESSION,
        PROJECT,
        TEXT
    }

    public static Rule session(String id, Instant now) {
        return new Rule(Kind.SESSION, Digests.of(id), 0, 0, now.toEpochMilli(), "");
    }

    public static Rule project(Path folder, Instant now) {
        return new Rule(Kind.PROJECT, Digests.of(folder.toString()), 0, 0, now.toEpochMilli(), "");
    }

    /** The same, also for what claims to be from a later time, as a file with a wrong date does. */
    public Rule forAnyTime() {
        return new Rule(kind, digest, length, probe, Long.MAX_VALUE, plain);
    }

    /** Text in any letter case, and with any white space between its words. */
    public static Rule text(String text, Instant now) {
        String plain =
                Plain.of(Phrases.COLOUR_CODE.matcher(text).replaceAll("")).strip();
        if (plain.getBytes(UTF_8).length < FEWEST_BYTES || plain.length() > MOST_CHARS) {
            throw new BadInputException("--text takes from " + FEWEST_BYTES + " to " + Phrases.number(MOST_CHARS)
                    + " characters, and has " + Phrases.number(plain.length()));
        }
        if (Storage.FORGOTTEN.contains(plain) || Secrets.MARK.contains(plain)) {
            throw new BadInputException("'" + plain + "' is a part of kcp's own marks; give more of the text");
        }
        return new Rule(
                Kind.TEXT,
                Digests.of(plain),
                plain.length(),
                plain.chars().reduce(0, (hash, c) -> hash * BASE + c),
                now.toEpochMilli(),
                plain);
    }
}
