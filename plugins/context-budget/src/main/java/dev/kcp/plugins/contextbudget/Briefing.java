package dev.kcp.plugins.contextbudget;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.Json;
import dev.kcp.api.hook.Session;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A subagent's task. No prompt hook tells of it, but its transcript begins with it. */
final class Briefing {
    private static final int MAX_BYTES = 256 << 10;

    record Line(@Nullable String type, @Nullable Message message) {}

    record Message(@Nullable List<Block> content) {}

    record Block(@Nullable String text) {
        /** Content may be a bare string. */
        public static Block valueOf(String text) {
            return new Block(text);
        }
    }

    private Briefing() {}

    /** Not masked. */
    static Optional<String> of(Session subagent, Json json) {
        Path file = Path.of(TranscriptTail.fileOf(subagent));
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(MAX_BYTES), UTF_8)
                    .lines()
                    .flatMap(line -> prompts(line, json))
                    .findFirst();
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    private static Stream<String> prompts(String record, Json json) {
        try {
            Line line = json.read(record, Line.class);
            return "user".equals(line.type())
                            && line.message() != null
                            && line.message().content() != null
                    ? line.message().content().stream().flatMap(block -> Stream.ofNullable(block.text()))
                    : Stream.empty();
        } catch (IllegalArgumentException _) {
            // A record of another shape, or the start of a long one.
            return Stream.empty();
        }
    }
}
