package dev.kcp.runtime.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.RollingFile;
import dev.kcp.runtime.store.mask.ForgetRules;
import dev.kcp.runtime.store.mask.Masking;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of lines in kcp's home: those that plugins append to, and the logs. */
public record LineFiles(Home home) {
    private static final Object WRITING = new Object();
    private static final int MAX_LOG_BYTES = 1 << 20;
    private static final Pattern NAME = Pattern.compile("\\w[\\w.-]*\\.(jsonl|log)");

    void append(String fileName, List<JsonNode> records, Masking masking) {
        Path file = named(fileName);
        synchronized (WRITING) {
            ForgetRules rules = masking.forgotten().get();
            String lines = records.stream()
                    .filter(record -> !rules.coversSession(
                            record.path(Document.SESSION_ID).asText()))
                    .map(record -> masking.json(record, fileName) + "\n")
                    .collect(joining());
            try {
                if (!Files.isDirectory(home.root())) {
                    throw new NoSuchFileException(home.root().toString());
                }
                PrivateFiles.append(file, ((endsInMidLine(file) ? "\n" : "") + lines).getBytes(UTF_8));
            } catch (IOException e) {
                throw new StorageException("cannot append to " + file + ": " + Text.cause(e), e);
            }
        }
    }

    void appendLog(String fileName, String line) {
        synchronized (WRITING) {
            new RollingFile(home, named(fileName), MAX_LOG_BYTES).append(line);
        }
    }

    private Path named(String fileName) {
        if (!NAME.matcher(fileName).matches()) {
            throw new IllegalArgumentException(
                    "a plain file name that ends in .jsonl or .log is needed, not " + fileName);
        }
        return home.root().resolve(fileName);
    }

    /** Writes each file that holds something forgotten anew, without it. Other lines stay byte for byte. */
    public void purge(Masking masking) throws IOException {
        for (Path folder : List.of(home.root(), home.logs())) {
            for (Path file : PrivateFiles.list(folder)) {
                if (Files.isRegularFile(file)
                        && NAME.matcher(String.valueOf(file.getFileName()).replaceFirst("\\.\\d+$", ""))
                                .matches()) {
                    synchronized (WRITING) {
                        purge(file.toRealPath(), String.valueOf(file.getFileName()), masking);
                    }
                }
            }
        }
    }

    private static void purge(Path file, String name, Masking masking) throws IOException {
        Path draft = Files.createTempFile(file.resolveSibling("."), ".kcp-", ".tmp");
        try {
            boolean changed = false;
            // An outcome names no folder, and goes with the call before it.
            var lastCallGone = new HashSet<String>();
            // Latin-1 maps each byte to a character, and back.
            try (BufferedReader in = Files.newBufferedReader(file, ISO_8859_1);
                    BufferedWriter out = Files.newBufferedWriter(draft, ISO_8859_1)) {
                for (String bytes = in.readLine(); bytes != null; bytes = in.readLine()) {
                    String line = new String(bytes.getBytes(ISO_8859_1), UTF_8);
                    Optional<String> kept = purge(line, name, masking, lastCallGone);
                    boolean same = kept.equals(Optional.of(line));
                    changed |= !same;
                    if (kept.isPresent()) {
                        out.write((same ? bytes : new String(kept.get().getBytes(UTF_8), ISO_8859_1)) + "\n");
                    }
                }
            }
            if (changed) {
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            }
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static Optional<String> purge(String line, String fileName, Masking masking, Set<String> lastCallGone) {
        ForgetRules rules = masking.forgotten().get();
        JsonNode record = parse(line);
        if (!record.isObject()) {
            boolean namesOne = Stream.of(line.split("[\\s\"',:]+", -1))
                    .anyMatch(word -> rules.coversSession(word) || rules.coversFolder(word, Instant.MIN));
            return namesOne ? Optional.empty() : Optional.of(rules.scrub(line));
        }
        String session = record.path(Document.SESSION_ID).asText();
        JsonNode folder = record.has("project") ? record.path("project") : record.path("project_dir");
        if (folder.isTextual()) {
            var _ = rules.coversFolder(folder.asText(), timeOf(record))
                    ? lastCallGone.add(session)
                    : lastCallGone.remove(session);
        }
        if (rules.coversSession(session) || lastCallGone.contains(session)) {
            return Optional.empty();
        }
        JsonNode scrubbed = rules.hasText() ? masking.json(record, fileName) : record;
        return Optional.of(scrubbed.equals(record) ? line : scrubbed.toString());
    }

    /** A line that gives no time counts as old. */
    private static Instant timeOf(JsonNode record) {
        try {
            return Instant.parse(record.path("ts").asText());
        } catch (DateTimeParseException _) {
            return Instant.MIN;
        }
    }

    private static JsonNode parse(String line) {
        try {
            return Mappers.SHARED.readTree(line.getBytes(UTF_8));
        } catch (IOException _) {
            return Mappers.SHARED.missingNode();
        }
    }

    private static boolean endsInMidLine(Path file) throws IOException {
        try (var log = new RandomAccessFile(PrivateFiles.touch(file).toFile(), "r")) {
            log.seek(Math.max(0, log.length() - 1));
            int last = log.read();
            return last >= 0 && last != '\n';
        }
    }
}
