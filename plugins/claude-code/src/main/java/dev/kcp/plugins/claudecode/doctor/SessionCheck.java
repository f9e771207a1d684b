package dev.kcp.plugins.claudecode.doctor;

import dev.kcp.api.agent.Checkup;
import dev.kcp.api.config.Config;
import dev.kcp.api.install.Finding;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.plugins.claudecode.client.ClientVersion;
import dev.kcp.plugins.claudecode.hook.HookSettings;
import dev.kcp.plugins.claudecode.install.Registration;
import dev.kcp.plugins.claudecode.transcript.TranscriptFiles;
import dev.kcp.plugins.claudecode.transcript.TranscriptParser;
import dev.kcp.settings.Receipt;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Compares what the client's transcripts show of real sessions with kcp's own counts. The newest session that called a tool is
 * judged. For what it has no example of, such as a long failure, the ones before it are, as far back as they ran in the same way.
 */
public record SessionCheck(Checkup checkup, TranscriptParser parser, Config config) {
    private static final String CHECK = "sessions";
    private static final int DAYS = 7;
    private static final int MAX_TRANSCRIPTS = 20;
    private static final int MAX_JUDGED = 5;

    /** A session that is shorter may have ended before the daemon was up. */
    private static final Duration SLOW_START = Duration.ofSeconds(30);

    private static final String RECONNECT =
            "Mend any fault above, start Claude Code again, and check that /plugin lists kcp and /mcp shows it connected.";

    public List<Finding> run() throws IOException {
        Map<String, Long> seen;
        Map<String, Long> cut;
        try {
            seen = checkup.resultsSeen(DAYS + 1);
            cut = checkup.cutsCounted(DAYS + 1);
        } catch (StorageException e) {
            return List.of(Finding.fault(
                    CHECK, "kcp's own record cannot be read: " + e.getMessage(), "Mend the stores first."));
        }
        List<SessionEvidence> sessions = sessions(seen);
        if (sessions.isEmpty()) {
            return List.of(Finding.ok(
                    CHECK, "no session has run a command since the install; start Claude Code, and check again"));
        }
        SessionEvidence newest = sessions.getFirst();
        if (seen.getOrDefault(newest.id(), 0L) == 0) {
            return List.of(unseen(newest));
        }
        List<SessionEvidence> alike = sessions.stream()
                .takeWhile(other -> other.version().equals(newest.version()) && other.lackedMod() == newest.lackedMod())
                .toList();
        return Stream.of(Optional.of(way(newest)), hookErrors(newest), cuts(alike, cut), failures(alike))
                .flatMap(Optional::stream)
                .toList();
    }

    /** Those that kcp saw results of, or should have; the newest first. */
    private List<SessionEvidence> sessions(Map<String, Long> seen) throws IOException {
        Caller user = checkup.installation().caller();
        Instant installed = Instant.ofEpochMilli(Registration.receipts(checkup.installation())
                .read(ClientFolders.settings(user))
                .map(Receipt::installedAtMillis)
                .orElse(0L));
        long oldest = Math.max(
                installed.toEpochMilli(),
                Instant.now().minus(Duration.ofDays(DAYS)).toEpochMilli());
        var sessions = new ArrayList<SessionEvidence>();
        for (Path file : TranscriptFiles.newestFirst(ClientFolders.projects(user)).stream()
                .limit(MAX_TRANSCRIPTS)
                .toList()) {
            if (sessions.size() == MAX_JUDGED || file.toFile().lastModified() < oldest) {
                break;
            }
            evidence(file)
                    .filter(session -> seen.getOrDefault(session.id(), 0L) > 0
                            || wasMissed(session, seen.containsKey(session.id()), installed))
                    .ifPresent(sessions::add);
        }
        return sessions;
    }

    private Optional<SessionEvidence> evidence(Path transcript) throws InterruptedIOException {
        try {
            return Optional.of(SessionEvidence.read(transcript, parser));
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /**
     * A session that was already open at the install has not loaded the plugin. One that sent other hooks without an error was
     * switched off, or had its commands denied.
     */
    private boolean wasMissed(SessionEvidence session, boolean sentOtherHooks, Instant installed) {
        return session.ranCommands()
                && !session.beganBefore(installed)
                && (!sentOtherHooks || !session.hookErrors().isEmpty() || session.isOlderThan(ClientVersion.HOOKS))
                && checkup.mayKeep(session.session());
    }

    private static Finding unseen(SessionEvidence session) {
        if (session.isOlderThan(ClientVersion.HOOKS)) {
            return Finding.warning(
                    CHECK,
                    name(session) + " ran no hooks of kcp's, so nothing was cut and no hint given",
                    ClientVersion.UPDATE);
        }
        List<String> errors = session.hookErrors();
        if (errors.isEmpty() && session.hasHookRun() && session.lasted().compareTo(SLOW_START) < 0) {
            return Finding.warning(
                    CHECK,
                    name(session) + " ran kcp's hooks, but ended before the daemon had answered one",
                    "Nothing, if the daemon was starting. Run a longer session, and check again.");
        }
        return Finding.fault(
                CHECK,
                "hooks are not working: " + name(session) + " ran Bash commands, and kcp saw none of them"
                        + (errors.isEmpty() ? "" : "; the client said: " + errors.getLast()),
                RECONNECT);
    }

    private static Finding way(SessionEvidence session) {
        String reached = "the hooks of " + name(session) + " reached kcp";
        if (!session.lackedMod()) {
            return Finding.ok(CHECK, reached + (session.hadMod() ? ", and the mod ran" : ""));
        }
        return Finding.warning(
                CHECK,
                reached + ", but the mod did not run: "
                        + (session.isOlderThan(ClientVersion.REPLACEMENTS) ? "nothing is cut, " : "")
                        + ClientVersion.LOST_WITHOUT_MOD,
                session.isOlderThan(ClientVersion.MODS)
                        ? ClientVersion.UPDATE
                        : "Mend any warning above, and start a new session. If it stays so, 'claude --debug' logs why the mod is not loaded.");
    }

    private static Optional<Finding> hookErrors(SessionEvidence session) {
        List<String> errors = session.hookErrors();
        return errors.isEmpty()
                ? Optional.empty()
                : Optional.of(Finding.warning(
                        CHECK,
                        Text.count(errors.size(), "hook") + " of kcp's failed in that session; the last: "
                                + errors.getLast(),
                        "Nothing, if that was at its start. Otherwise: " + RECONNECT));
    }

    /** The client writes its transcript a moment late, so one missing cut proves nothing. */
    private static Optional<Finding> cuts(List<SessionEvidence> sessions, Map<String, Long> counts) {
        return sessions.stream()
                .filter(session -> session.isComplete() && counts.getOrDefault(session.id(), 0L) > 0)
                .findFirst()
                .map(session -> {
                    long counted = counts.getOrDefault(session.id(), 0L);
                    String detail = "in session " + session.id() + ", the model got "
                            + Text.number(Math.min(counted, session.cuts())) + " of the " + Text.count(counted, "cut")
                            + " that kcp counted";
                    if (session.cuts() >= counted) {
                        return Finding.ok(CHECK, detail);
                    }
                    if (session.isOlderThan(ClientVersion.REPLACEMENTS)) {
                        return Finding.warning(CHECK, detail, ClientVersion.UPDATE);
                    }
                    String fix = "Look for another hook or mod that replaces tool results, in /hooks and /plugin.";
                    return session.cuts() == 0 && counted > 1
                            ? Finding.fault(CHECK, detail, fix)
                            : Finding.warning(CHECK, detail, "Nothing, if a call was interrupted. Otherwise: " + fix);
                });
    }

    /** Without the mod every long failure is clipped, which the warning about the mod has said. */
    private Optional<Finding> failures(List<SessionEvidence> sessions) {
        return sessions.stream()
                .filter(session -> config.get(HookSettings.SHORTEN_FAILURES)
                        && !session.lackedMod()
                        && session.wholeFailures() + session.clippedFailures() > 0)
                .findFirst()
                .map(session -> {
                    String detail = "in session " + session.id() + ", " + session.wholeFailures() + " of "
                            + Text.count(session.wholeFailures() + session.clippedFailures(), "long failure")
                            + " arrived whole";
                    return session.clippedFailures() == 0
                            ? Finding.ok(CHECK, detail)
                            : Finding.warning(
                                    CHECK,
                                    detail
                                            + "; of the rest, the model got only what the client keeps, which may lack the end",
                                    "Nothing, if you had kcp keep that command, or kcp was off or starting. Otherwise report it, with your system and client: its output file was not found.");
                });
    }

    private static String name(SessionEvidence session) {
        return "session " + session.id()
                + session.version()
                        .map(version -> " (Claude Code " + version + ")")
                        .orElse("");
    }
}
