package dev.kcp.runtime.server.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.RollingFile;
import dev.kcp.runtime.store.secret.Secrets;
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
    private static final int MAX_FILE_BYTES = 1 << 20;
    private static final int MAX_ENTRY_LENGTH = 16_000;

    private final RollingFile file;
    private volatile UnaryOperator<String> mask = Secrets::mask;

    private DaemonLog(RollingFile file) {
        this.file = file;
    }

    static DaemonLog install(Home home) {
        var log = new DaemonLog(new RollingFile(home, "daemon.log", MAX_FILE_BYTES));
        Logger root = Logger.getLogger("");
        Stream.of(root.getHandlers()).forEach(root::removeHandler);
        root.addHandler(log);
        PrintStream printed = log.lines();
        System.setOut(printed);
        System.setErr(printed);
        return log;
    }

    /** Adds the user's patterns and forgotten words to the masking. Call it before any plugin starts. */
    void maskWith(UnaryOperator<String> withUserPatterns) {
        mask = withUserPatterns;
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
                + Text.truncate(mask.apply(text), MAX_ENTRY_LENGTH).stripTrailing());
    }

    /** Collects what is printed until a line has ended, since half a secret is not recognised. */
    private PrintStream lines() {
        var pending = new ByteArrayOutputStream() {
            @Override
            public synchronized void flush() {
                if (count > MAX_FILE_BYTES || (count > 0 && buf[count - 1] == '\n')) {
                    DaemonLog.this.write(toString(UTF_8));
                    reset();
                }
            }
        };
        return new PrintStream(pending, true, UTF_8);
    }
}
