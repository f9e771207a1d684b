package dev.kcp.plugins.claudecode.doctor;

import dev.kcp.api.agent.Checkup;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.hook.Session;
import dev.kcp.api.install.Finding;
import dev.kcp.api.store.StorageException;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.plugins.claudecode.install.Receipt;
import dev.kcp.plugins.claudecode.transcript.Block;
import dev.kcp.plugins.claudecode.transcript.TranscriptFiles;
import dev.kcp.plugins.claudecode.transcript.TranscriptParser;
import dev.kcp.plugins.claudecode.transcript.TranscriptRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares the client's own record with kcp's: if the newest session ran commands and kcp saw none, hooks are not working. */
public record SessionCheck(Checkup checkup, TranscriptParser parser) {
    private static final String CHECK = "sessions";
    private static final int DAYS = 7;
    private static final int MAX_TRANSCRIPTS = 20;
    private static final int HEAD_BYTES = 2 << 20;
    private static final Pattern ABSOLUTE_PATH = Pattern.compile("/[^\\p{Cntrl}\\p{Cs}]*");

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
            String id = TranscriptFiles.stem(transcript.file());
            if (seen.getOrDefault(id, 0L) > 0) {
                return Finding.ok(CHECK, "the hooks of session " + id + " reached kcp");
            }
            if (!seen.containsKey(id) && shouldHaveSentHooks(id, transcript.file(), installed)) {
                return Finding.fault(
                        CHECK,
                        "hooks are not working: session " + id + " ran Bash commands, and kcp saw none of them",
                        "Mend any fault above, start Claude Code again, and check that /plugin lists kcp and /mcp shows it connected.");
            }
        }
        return Finding.ok(CHECK, "no session has run a command since the install; start Claude Code, and check again");
    }

    /** A session that was already open at the install has not loaded the plugin. */
    private boolean shouldHaveSentHooks(String id, Path file, Instant installed) {
        List<TranscriptRecord> head;
        try {
            head = parser.head(file, HEAD_BYTES);
        } catch (IOException _) {
            return false;
        }
        boolean ranCommands = head.stream()
                .flatMap(record -> record.message().content().stream())
                .anyMatch(block ->
                        block instanceof Block.ToolUse call && call.name().equals("Bash"));
        Instant began = head.stream()
                .flatMap(record -> Stream.ofNullable(record.time()))
                .findFirst()
                .orElse(installed);
        String folder = head.stream()
                .map(TranscriptRecord::folder)
                .filter(ABSOLUTE_PATH.asMatchPredicate())
                .findFirst()
                .orElse("/");
        return ranCommands
                && !began.isBefore(installed)
                && checkup.mayKeep(new Session(id, null, Path.of(folder), null));
    }

    private List<Transcript> newestFirst() throws IOException {
        Instant oldest = Instant.now().minus(Duration.ofDays(DAYS));
        var transcripts = new ArrayList<Transcript>();
        for (Path project :
                PrivateFiles.list(ClientFolders.projects(checkup.installation().caller()))) {
            PrivateFiles.list(project).stream()
                    .filter(TranscriptFiles::isTranscript)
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
