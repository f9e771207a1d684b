package dev.kcp.runtime.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.runtime.home.Home;
import dev.kcp.runtime.home.RollingFile;
import dev.kcp.runtime.secret.Secrets;
import dev.kcp.runtime.text.Phrases;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.function.UnaryOperator;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.Stream;

/** {@code logs/daemon.log}: what plugins log or print, with secrets masked. */
final class DaemonLog extends Handler {
    private static final int LARGEST_FILE = 1 << 20;
    private static final int LONGEST_ENTRY = 16_000;

    private final RollingFile file;
    private volatile UnaryOperator<String> mask = Secrets::mask;

    private DaemonLog(RollingFile file) {
        this.file = file;
    }

    static DaemonLog install(Home home) {
        var log = new DaemonLog(new RollingFile(home, "daemon.log", LARGEST_FILE));
        Logger root = Logger.getLogger("");
        Stream.of(root.getHandlers()).forEach(root::removeHandler);
        root.addHandler(log);
        PrintStream printed = log.lines();
        System.setOut(printed);
        System.setErr(printed);
        return log;
    }

    /** Call it before any plugin starts. */
    void maskWith(UnaryOperator<String> fuller) {
        mask = fuller;
    }

    @Override
    public void publish(LogRecord entry) {
        var text = new StringWriter()
                .append(entry.getLevel() + " " + entry.getLoggerName() + ": "
                        + new SimpleFormatter().formatMessage(entry));
        if (entry.getThrown() != null) {
            entry.getThrown().printStackTrace(new PrintWriter(text.append('\n')));
        }
        write(text.toString());
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}

    private void write(String text) {
        file.append(Instant.now() + " "
                + Phrases.first(mask.apply(text), LONGEST_ENTRY).stripTrailing());
    }

    /** Collects what is printed until a line has ended, since half a secret is not recognised. */
    private PrintStream lines() {
        var pending = new ByteArrayOutputStream() {
            @Override
            public synchronized void flush() {
                if (count > LARGEST_FILE || (count > 0 && buf[count - 1] == '\n')) {
                    DaemonLog.this.write(toString(UTF_8));
                    reset();
                }
            }
        };
        return new PrintStream(pending, true, UTF_8);
    }
}
