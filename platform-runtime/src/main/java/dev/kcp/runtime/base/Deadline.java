package dev.kcp.runtime.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;

/** A moment by which something must be done, in epoch milliseconds, so that it means the same in two processes. */
public record Deadline(long millis) {
    public static final Deadline NEVER = new Deadline(Long.MAX_VALUE);

    /** How long a hook may take: enough to start a daemon on a busy machine, and short enough to wait for once. */
    public static final Duration FOR_A_HOOK = Duration.ofSeconds(4);

    public static Deadline in(Duration duration) {
        return new Deadline(System.currentTimeMillis() + duration.toMillis());
    }

    public static Deadline parse(String text) {
        return new Deadline(Long.parseLong(text));
    }

    public byte[] encode() {
        return Long.toString(millis).getBytes(UTF_8);
    }

    /** The milliseconds that are left; 0 once it has passed. */
    public long remaining() {
        return Math.max(0, millis - System.currentTimeMillis());
    }

    public boolean hasPassed() {
        return remaining() == 0;
    }

    public Deadline minus(Duration duration) {
        return new Deadline(millis - duration.toMillis());
    }

    public Deadline orEarlier(Deadline other) {
        return millis <= other.millis ? this : other;
    }
}
