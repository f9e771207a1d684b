package dev.kcp.runtime.pipeline.savings;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.runtime.base.JsonLimits;
import dev.kcp.runtime.base.LineReader;
import dev.kcp.runtime.base.Mappers;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Reads the conversation out of Claude Code's transcripts. */
public final class Transcripts {
    private Transcripts() {}

    /** Hands on each record of a file. A line that is not JSON is passed over. */
    public static void read(Path file, Consumer<JsonNode> reader) throws IOException {
        try (var in = new FileInputStream(file.toFile())) {
            var lines = new LineReader(in, JsonLimits.MAX_BYTES);
            for (byte[] line = lines.next(); line != null; line = lines.next()) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new InterruptedIOException();
                }
                parse(line).ifPresent(reader);
            }
        }
    }

    /** The transcripts in a folder and below it, by name; none if there is no such folder. */
    public static List<Path> below(Path folder) throws IOException {
        var found = new TreeSet<Path>();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                String name = file.toString().toLowerCase(Locale.ROOT);
                if (attributes.isRegularFile() && name.endsWith(".jsonl") && !name.contains("/tool-results/")) {
                    found.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                return FileVisitResult.CONTINUE;
            }
        });
        return List.copyOf(found);
    }

    public static boolean isMessage(JsonNode record) {
        String type = record.path("type").asText();
        return type.equals("user") || type.equals("assistant");
    }

    /** The subagent that a record belongs to; empty for the main conversation. */
    public static String agentOf(JsonNode record) {
        return record.path("isSidechain").asBoolean() ? record.path("agentId").asText("subagent") : "";
    }

    /** The text of a message's or a result's content, which is a string or a list of blocks. */
    public static String textOf(JsonNode content) {
        return content.isArray()
                ? content.valueStream()
                        .filter(block -> block.has("text"))
                        .map(block -> block.path("text").asText())
                        .collect(joining("\n"))
                : content.asText();
    }

    private static Optional<JsonNode> parse(byte[] line) {
        try {
            return Optional.of(Mappers.SHARED.readTree(line));
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
