package dev.kcp.plugins.webfetch.net;

import java.util.concurrent.TimeUnit;

/** The time that one page may take, with its redirects. */
public record Deadline(long end, int seconds) {
    public static Deadline in(int seconds) {
        return new Deadline(System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds), seconds);
    }

    public boolean hasPassed() {
        return nanosLeft() <= 0;
    }

    public FetchException timeout() {
        return new FetchException(
                "it took longer than " + seconds + " s; the setting fetch.timeout_seconds raises that limit");
    }

    long nanosLeft() {
        return end - System.nanoTime();
    }
}
