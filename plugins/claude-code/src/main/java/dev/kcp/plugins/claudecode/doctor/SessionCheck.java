package dev.kcp.plugins.claudecode.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.agent.Checkup;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.hook.Session;
import dev.kcp.api.install.Finding;
import dev.kcp.api.store.StorageException;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.plugins.claudecode.install.Receipt;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compares the client's own record with kcp's: if the newest session ran commands and kcp saw none, hooks are not working. */
public record SessionCheck(Checkup checkup) {
    private static final String CHECK = "sessions";
    private static final int DAYS = 7;
    private static final int MAX_TRANSCRIPTS = 20;
    private static final int HEAD_BYTES = 2 << 20;
    private static final Pattern TIMESTAMP = Pattern.compile("\"timestamp\" ?: ?\"(\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z)\"");
    private static final Pattern FOLDER = Pattern.compile("\"cwd\" ?: ?\"(/[^\"\\p{Cntrl}]*)\"");
    private static final Pattern BASH_CALL = Pattern.compile("\"name\" ?: ?\"Bash\" ?, ?\"input\" ?:");

    private record Transcript(Path file, Instant modified) {}

    public Finding run() throws IOException {
        Instant installed = Instant.ofEpochMilli(Receipt.read(
                        checkup.installation().home(),
                        ClientFolders.settings(checkup.installation().caller()))
                .map(Receipt::installedAtMillis)
                .orElse(0L));
        Map<String, Long> seen;
        try {
            seen = checkup.resultsSeen(DAYS + 1);
        } catch (StorageException e) {
            return Finding.fault(CHECK, "kcp's own record cannot be read: " + e.getMessage(), "Mend the stores first.");
        }
        for (Transcript transcript : newestFirst()) {
            String head;
            try (InputStream in = Files.newInputStream(transcript.file())) {
                head = new String(in.readNBytes(HEAD_BYTES), UTF_8);
            } catch (IOException _) {
                continue;
            }
            String id = String.valueOf(transcript.file().getFileName()).replace(".jsonl", "");
            if (seen.getOrDefault(id, 0L) > 0) {
                return Finding.ok(CHECK, "the hooks of session " + id + " reached kcp");
            }
            Matcher began = TIMESTAMP.matcher(head);
            // A session that was already open at the install has not loaded the plugin.
            if (BASH_CALL.matcher(head).find()
                    && !seen.containsKey(id)
                    && checkup.mayKeep(new Session(
                            id,
                            null,
                            Path.of(FOLDER.matcher(head)
                                    .results()
                                    .findFirst()
                                    .map(found -> found.group(1))
                                    .orElse("/")),
                            null))
                    && (!began.find() || began.group(1).compareTo(installed.toString()) >= 0)) {
                return Finding.fault(
                        CHECK,
                        "hooks are not working: session " + id + " ran Bash commands, and kcp saw none of them",
                        "Mend any fault above, start Claude Code again, and check that /plugin lists kcp and /mcp shows it connected.");
            }
        }
        return Finding.ok(CHECK, "no session has run a command since the install; start Claude Code, and check again");
    }

    private List<Transcript> newestFirst() throws IOException {
        Instant oldest = Instant.now().minus(Duration.ofDays(DAYS));
        var transcripts = new ArrayList<Transcript>();
        for (Path project :
                PrivateFiles.list(ClientFolders.projects(checkup.installation().caller()))) {
            PrivateFiles.list(project).stream()
                    .filter(file -> file.toString().endsWith(".jsonl"))
                    .forEach(file -> transcripts.add(new Transcript(
                            file, Instant.ofEpochMilli(file.toFile().lastModified()))));
        }
        return transcripts.stream()
                .filter(transcript -> transcript.modified().isAfter(oldest))
                .sorted(Comparator.comparing(Transcript::modified).reversed())
                .limit(MAX_TRANSCRIPTS)
                .toList();
    }
}
