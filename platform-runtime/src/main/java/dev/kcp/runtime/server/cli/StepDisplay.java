package dev.kcp.runtime.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.job.Job;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.server.install.Steps;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** A line on standard error for each step, with a bar below it on a terminal. A step that is silent for long says that it goes on. */
final class StepDisplay implements Steps, AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(200);
    private static final Duration MAX_SILENCE = Duration.ofSeconds(10);

    private final Console console;
    private final InstantSource clock;
    private final Thread ticker = Thread.ofPlatform().name("steps").daemon().unstarted(this::keepTicking);

    /** Null between steps. */
    private @Nullable ProgressBar bar;

    private Duration limit = Duration.ZERO;
    private Instant started = Instant.EPOCH;
    private Instant lastShown = Instant.EPOCH;
    private long percent;

    StepDisplay(Console console, InstantSource clock) {
        this.console = console;
        this.clock = clock;
    }

    /** A display that follows the system's clock until it is closed. */
    static StepDisplay live(Console console) {
        var display = new StepDisplay(console, InstantSource.system());
        display.ticker.start();
        return display;
    }

    @Override
    public Job.Progress start(String title) {
        start(title, Duration.ZERO);
        return this::report;
    }

    @Override
    public synchronized void start(String title, Duration limit) {
        end();
        this.limit = limit;
        started = clock.instant();
        percent = -1;
        write(title + (limit.isZero() ? "" : ", for up to " + limit.toSeconds() + " s") + "...");
        bar = console.progressBar();
    }

    @Override
    public synchronized void end() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }

    @Override
    public synchronized void warn(String problem) {
        end();
        write("kcp: " + Text.oneLine(problem, 1_000));
    }

    @Override
    public void close() {
        ticker.interrupt();
        end();
    }

    synchronized void tick() {
        Duration elapsed = Duration.between(started, clock.instant());
        report(elapsed.toMillis(), limit.toMillis());
        if (bar != null && !clock.instant().isBefore(lastShown.plus(MAX_SILENCE))) {
            end();
            write("  still at it, after " + elapsed.toSeconds() + " s");
            bar = console.progressBar();
            if (percent >= 0) {
                bar.report(percent, 100);
            }
        }
    }

    private synchronized void report(long done, long total) {
        if (bar != null && total > 0 && Math.min(100, 100 * done / total) > percent) {
            percent = Math.min(100, 100 * done / total);
            bar.report(percent, 100);
            if (console.caller().hasTerminal()) {
                lastShown = clock.instant();
            }
        }
    }

    private void keepTicking() {
        try {
            while (true) {
                Thread.sleep(TICK);
                tick();
            }
        } catch (InterruptedException _) {
            // The display is closed.
        }
    }

    private void write(String line) {
        lastShown = clock.instant();
        try {
            console.err().write((line + "\n").getBytes(UTF_8));
        } catch (IOException _) {
            // An install goes on when nobody reads its progress.
        }
    }
}
