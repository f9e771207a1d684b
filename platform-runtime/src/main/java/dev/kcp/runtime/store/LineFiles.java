package dev.kcp.runtime.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Home;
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
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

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

    /**
     * Rewrites each file that holds something forgotten, without it. Other lines stay byte for byte.
     *
     * @param declared the plugins' files, which name the fields of their lines
     */
    public void purge(Masking masking, List<OwnedFile> declared) throws IOException {
        for (Path folder : List.of(home.root(), home.logs())) {
            for (Path file : PrivateFiles.list(folder)) {
                String name = String.valueOf(file.getFileName()).replaceFirst("\\.\\d+$", "");
                if (Files.isRegularFile(file) && NAME.matcher(name).matches()) {
                    Optional<OwnedFile.LineFields> fields = declared.stream()
                            .filter(owned -> owned.covers(name))
                            .flatMap(owned -> owned.lineFields().stream())
                            .findFirst();
                    synchronized (WRITING) {
                        rewrite(file.toRealPath(), new LinePurge(name, fields, masking));
                    }
                }
            }
        }
    }

    private static void rewrite(Path file, LinePurge purge) throws IOException {
        Path draft = Files.createTempFile(file.resolveSibling("."), ".kcp-", ".tmp");
        try {
            boolean changed = false;

            // Latin-1 maps each byte to a character, and back.
            try (BufferedReader in = Files.newBufferedReader(file, ISO_8859_1);
                    BufferedWriter out = Files.newBufferedWriter(draft, ISO_8859_1)) {
                for (String bytes = in.readLine(); bytes != null; bytes = in.readLine()) {
                    String line = new String(bytes.getBytes(ISO_8859_1), UTF_8);
                    Optional<String> kept = purge.apply(line);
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

    private static boolean endsInMidLine(Path file) throws IOException {
        try (var log = new RandomAccessFile(PrivateFiles.touch(file).toFile(), "r")) {
            log.seek(Math.max(0, log.length() - 1));
            int last = log.read();
            return last >= 0 && last != '\n';
        }
    }
}
