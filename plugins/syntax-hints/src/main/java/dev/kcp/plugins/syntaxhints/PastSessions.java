package dev.kcp.plugins.syntaxhints;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.ShellLine;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Adds the latest stored sessions to the {@link TrackRecord}, so that those from before the install count too. */
record PastSessions(PluginContext context, ManifestLibrary manifests, TrackRecord trackRecord) {
    static final String JOB = "read-past-sessions";

    private static final Duration MAX_AGE = Duration.ofDays(90);
    private static final int MAX_SESSIONS = 50;
    private static final int MAX_PARALLEL_CALLS = 10;

    void catchUp() throws InterruptedException {
        for (SessionCatalog catalog : context.services(SessionCatalog.class)) {
            List<SessionCatalog.About> latest = catalog
                    .list(null, context.clock().instant().minus(MAX_AGE))
                    .stream()
                    .filter(about -> about.calls() > 0)
                    .limit(MAX_SESSIONS)
                    .toList();
            for (SessionCatalog.About about : latest) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                if (!trackRecord.hasRead(about.sessionId())) {
                    read(catalog, about);
                }
            }
        }
    }

    private void read(SessionCatalog catalog, SessionCatalog.About about) {
        try {
            var session = new Session(about.sessionId(), null, Path.of(about.folder()), null);
            var uses = new HashSet<TrackRecord.Use>();
            int parts = catalog.outline(about.id()).parts();
            var open = new ArrayList<String>();
            for (int number = 1; number <= parts; number++) {
                catalog.part(about, number).forEach(block -> take(block, session, open, uses));
            }
            end(session, open, uses);
            trackRecord.addPast(session, about.ended(), uses);
        } catch (BadInputException | InvalidPathException _) {
            // The session has been forgotten meanwhile, or was recorded on another system.
        }
    }

    /** Parallel calls come before all of their results, and an empty result is not stored, so any open line may have given one. */
    private void take(SessionCatalog.Block block, Session session, List<String> open, Set<TrackRecord.Use> uses) {
        switch (block.kind()) {
            case COMMAND -> {
                if (open.size() == MAX_PARALLEL_CALLS) {
                    end(session, open, uses);
                }
                open.add(block.text());
            }
            case RESULT, FAILURE -> {
                for (String typed : open) {
                    ShellRun run = run(session, typed, block.text(), block.kind() == SessionCatalog.Kind.FAILURE);
                    uses.addAll(trackRecord.usesIn(run, Mistake.in(run, manifests)));
                }
                if (!open.isEmpty()) {
                    open.removeFirst();
                }
            }
            default -> end(session, open, uses);
        }
    }

    /** The lines that are still open printed nothing. */
    private void end(Session session, List<String> open, Set<TrackRecord.Use> uses) {
        open.forEach(typed -> uses.addAll(trackRecord.usesIn(run(session, typed, "", false), Optional.empty())));
        open.clear();
    }

    private static ShellRun run(Session session, String typed, String output, boolean failed) {
        ToolResult.Status status = failed ? ToolResult.Status.FAILED : ToolResult.Status.SUCCEEDED;
        return new ShellRun(
                session,
                typed,
                ShellLine.parse(typed),
                new ToolResult(status, failed ? 1 : 0, output, Duration.ZERO, null));
    }
}
