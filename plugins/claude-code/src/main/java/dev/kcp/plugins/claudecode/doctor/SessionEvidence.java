package dev.kcp.plugins.claudecode.doctor;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.hook.Session;
import dev.kcp.api.text.Text;
import dev.kcp.plugins.claudecode.client.ClientVersion;
import dev.kcp.plugins.claudecode.hook.ClientCut;
import dev.kcp.plugins.claudecode.transcript.Block;
import dev.kcp.plugins.claudecode.transcript.TranscriptFiles;
import dev.kcp.plugins.claudecode.transcript.TranscriptParser;
import dev.kcp.plugins.claudecode.transcript.TranscriptRecord;
import dev.kcp.plugins.claudecode.transcript.TranscriptRecord.ModMark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the transcripts of one session show that the model got. Results are counted by their calls, since a compaction copies
 * those that it keeps.
 */
final class SessionEvidence {
    private static final long MAX_BYTES = 32 << 20;

    /** The client shows so much of a failure whole. */
    private static final int MAX_FAILURE_CHARS = 10_000;

    private static final Pattern ABSOLUTE_PATH = Pattern.compile("/[^\\p{Cntrl}\\p{Cs}]*");
    private static final Pattern KCP_HOOK = Pattern.compile("plugin:kcp:kcp|/bin/kcp\\b");

    /** kcp's closing line. A cut's has the size of the original, and says so if that was only a part. */
    private static final Pattern CLOSING_LINE = Pattern.compile(
            "\\[kcp: (?:[\\d,]+ lines? \\(([\\d,]{1,15}) chars\\) cut to )?[^\\n]{0,80}?(As it arrived)?: the tool kcp_show, or kcp show o[0-9a-f]{12}]");

    private final String id;
    private final Set<String> commands = new HashSet<>();
    private final Set<String> cuts = new HashSet<>();
    private final Set<String> wholeFailures = new HashSet<>();
    private final Set<String> clippedFailures = new HashSet<>();
    private final List<String> hookErrors = new ArrayList<>();
    private @Nullable Instant began;
    private Duration lasted = Duration.ZERO;
    private String folder = "";
    private String version = "";
    private ModMark lastMark = ModMark.UNKNOWN;
    private boolean hasCutByMod;
    private boolean hasHookRun;
    private long bytesLeft = MAX_BYTES;

    private SessionEvidence(String id) {
        this.id = id;
    }

    /** Reads a main conversation's transcript, and those of its subagents. */
    static SessionEvidence read(Path transcript, TranscriptParser parser) throws IOException {
        var evidence = new SessionEvidence(TranscriptFiles.stem(transcript));
        evidence.readFile(transcript, parser);
        List<Path> subagents = PrivateFiles.list(TranscriptFiles.subagentFolder(transcript)).stream()
                .filter(TranscriptFiles::isTranscript)
                .toList();
        for (Path file : subagents) {
            evidence.readFile(file, parser);
        }
        return evidence;
    }

    String id() {
        return id;
    }

    Session session() {
        return new Session(id, null, Path.of(folder.isEmpty() ? "/" : folder), null);
    }

    /** Of the client that last wrote to it. */
    Optional<ClientVersion> version() {
        return ClientVersion.in(version);
    }

    boolean isOlderThan(ClientVersion needed) {
        return version().filter(own -> own.isBefore(needed)).isPresent();
    }

    boolean beganBefore(Instant time) {
        return began != null && began.isBefore(time);
    }

    Duration lasted() {
        return lasted;
    }

    boolean ranCommands() {
        return !commands.isEmpty();
    }

    /** Whether the client ran one of kcp's settings hooks to its end. */
    boolean hasHookRun() {
        return hasHookRun;
    }

    /** What the client said when one of kcp's settings hooks failed. */
    List<String> hookErrors() {
        return List.copyOf(hookErrors);
    }

    /** Whether a mod was offered the results, and nothing says that it was only another's. */
    boolean hadMod() {
        return (lastMark == ModMark.SCREENED || lastMark == ModMark.REWRITTEN) && !lackedMod();
    }

    /** A settings hook may make a first cut before the mod has announced itself, but not several. */
    boolean lackedMod() {
        return isOlderThan(ClientVersion.MODS)
                || lastMark == ModMark.UNSEEN
                || (lastMark != ModMark.UNKNOWN && cuts.size() > 1 && !hasCutByMod);
    }

    /** The results that end in kcp's closing line. */
    int cuts() {
        return cuts.size();
    }

    /** The long failures of which kcp had all the output. */
    int wholeFailures() {
        return wholeFailures.size();
    }

    /** Those of which the model, or kcp, had only what the client kept. */
    int clippedFailures() {
        return clippedFailures.size();
    }

    /** Whether the transcripts were short enough to be read to their ends. */
    boolean isComplete() {
        return bytesLeft >= 0;
    }

    private void readFile(Path file, TranscriptParser parser) throws IOException {
        if (bytesLeft > 0) {
            parser.read(file, bytesLeft, this::add);
        }
        bytesLeft -= Files.size(file);
    }

    private void add(TranscriptRecord record) {
        if (!record.sidechain()) {
            describe(record);
        }
        TranscriptRecord.HookRun hook = record.hookRun();
        if (hook != null
                && KCP_HOOK.matcher(hook.command() + " " + hook.error()).find()) {
            hasHookRun |= hook.error().isEmpty();
            if (!hook.error().isEmpty()) {
                hookErrors.add(Text.oneLine(hook.error(), 160));
            }
        }
        for (Block block : record.message().content()) {
            if (block instanceof Block.ToolUse call && call.name().equals("Bash")) {
                commands.add(call.id());
            } else if (block instanceof Block.ToolResult result) {
                add(result, record.modMark());
            }
        }
    }

    private void describe(TranscriptRecord record) {
        Instant time = record.time();
        if (time != null) {
            began = requireNonNullElse(began, time);
            lasted = Duration.between(began, time);
        }
        if (folder.isEmpty() && ABSOLUTE_PATH.matcher(record.folder()).matches()) {
            folder = record.folder();
        }
        version = record.version().isEmpty() ? version : record.version();
        lastMark = record.modMark() == ModMark.UNKNOWN ? lastMark : record.modMark();
    }

    private void add(Block.ToolResult result, ModMark mark) {
        Matcher closing = CLOSING_LINE.matcher(result.text());
        boolean isCut = closing.find();
        if (isCut) {
            cuts.add(result.callId());
            hasCutByMod |= mark == ModMark.REWRITTEN;
        }
        if (!result.failed() || !commands.contains(result.callId())) {
            return;
        }
        if (isCut ? closing.group(2) != null : ClientCut.isIn(result.text())) {
            clippedFailures.add(result.callId());
        } else if (isCut
                && closing.group(1) != null
                && Long.parseLong("0" + closing.group(1).replace(",", "")) > MAX_FAILURE_CHARS) {
            wholeFailures.add(result.callId());
        }
    }
}
