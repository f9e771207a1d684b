package dev.kcp.runtime.server.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.install.Preview;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.client.CommandClient;
import dev.kcp.runtime.client.DaemonLink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs the commands of a preview in the daemon. One that is out of time loses its connection, which ends it there. */
final class DaemonPreview implements Preview {
    private final DaemonLink link;
    private final Steps steps;
    private final boolean hasTranscripts;
    private volatile Deadline deadline = new Deadline(0);

    DaemonPreview(DaemonLink link, Steps steps, boolean hasTranscripts) {
        this.link = link;
        this.steps = steps;
        this.hasTranscripts = hasTranscripts;
    }

    @Override
    public boolean hasTranscripts() {
        return hasTranscripts;
    }

    @Override
    public void step(String title, Duration limit) {
        steps.start(title, limit);
        deadline = Deadline.in(limit);
    }

    @Override
    public Optional<JsonValue> run(String... words) throws IOException {
        if (deadline.hasPassed()) {
            return Optional.empty();
        }
        var command = new FutureTask<>(() -> call(List.of(words)));
        Thread.ofPlatform().name("preview").daemon().start(command);
        try {
            return Optional.of(command.get(deadline.remaining(), TimeUnit.MILLISECONDS));
        } catch (TimeoutException _) {
            return Optional.empty();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(Text.cause(e), e);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        } finally {
            command.cancel(true);
        }
    }

    private JsonValue call(List<String> words) throws IOException {
        var out = new ByteArrayOutputStream();
        var errors = new ByteArrayOutputStream();
        int exitCode = new CommandClient(link, errors).run(words, InputStream.nullInputStream(), out);
        if (exitCode != 0) {
            throw new IOException(errors.toString(UTF_8)
                    .lines()
                    .reduce((_, later) -> later)
                    .map(line -> line.replaceFirst("^kcp: ", ""))
                    .orElse("exit code " + exitCode));
        }
        return new JsonValue(Mappers.SHARED.readValue(out.toByteArray(), Object.class));
    }
}
