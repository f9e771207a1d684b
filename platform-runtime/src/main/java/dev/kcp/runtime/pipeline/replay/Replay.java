package dev.kcp.runtime.pipeline.replay;

import dev.kcp.api.agent.Recordings;
import dev.kcp.api.job.Job;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.runtime.pipeline.DryRun;
import dev.kcp.runtime.pipeline.OutputCutter;
import dev.kcp.runtime.pipeline.Pipelines;
import dev.kcp.runtime.pipeline.savings.Savings;
import dev.kcp.runtime.plugin.Plugins;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Plays past sessions to the stages, to see what kcp would have saved in them.
 *
 * @param standingText what the MCP server adds to each session
 */
public record Replay(
        Pipelines pipelines, OutputCutter cutter, Supplier<Plugins> plugins, Supplier<String> standingText) {
    /** A transcript, and the agent's code that can play it. */
    public record Transcript(Path file, Recordings recordings) {}

    /** A session in kcp's archive, and the agent's code that can play it. */
    public record Archived(SessionCatalog.About session, SessionCatalog catalog, Recordings recordings) {}

    /**
     * What a replay found.
     *
     * @param unreadable how many of the transcripts could not be read
     * @param archived the sessions that were played from the archive
     * @param alreadyCut results that kcp had cut when they were recorded, and whose saving is therefore not seen
     * @param alreadyFolded the same of folds
     */
    public record Result(
            int transcripts, int unreadable, int archived, long alreadyCut, long alreadyFolded, Savings savings) {}

    /** The transcripts of each running agent that has any. */
    public List<Recordings> recordings() {
        return cutter.agents().running().stream()
                .flatMap(agent -> agent.recordings().stream())
                .toList();
    }

    /** The transcripts in a folder and below it, by name; none if there is no such folder. */
    public static List<Transcript> below(Path folder, List<Recordings> agents) throws IOException {
        var found = new TreeMap<Path, Transcript>();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                agents.stream()
                        .filter(agent -> attributes.isRegularFile() && agent.isTranscript(file))
                        .findFirst()
                        .ifPresent(agent -> found.put(file, new Transcript(file, agent)));
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                return FileVisitResult.CONTINUE;
            }
        });
        return List.copyOf(found.values());
    }

    /** The sessions in kcp's archive that an agent can play. */
    public List<Archived> archived() {
        List<Recordings> agents = recordings();
        return plugins.get().services(SessionCatalog.class).stream()
                .limit(1)
                .flatMap(catalog -> catalog.list(null, Instant.EPOCH).reversed().stream()
                        .flatMap(session -> agents.stream()
                                .filter(agent -> agent.isOwn(session))
                                .limit(1)
                                .map(agent -> new Archived(session, catalog, agent))))
                .toList();
    }

    /** Plays the transcripts, and then those of the archived sessions that were not among them. */
    public Result play(List<Transcript> transcripts, List<Archived> archived, Job.Progress progress)
            throws InterruptedException {
        var dryRun = new DryRun(pipelines.current(), cutter);
        var totals = new Totals(cutter.policy(), plugins.get(), standingText.get());
        int all = transcripts.size() + archived.size();
        int unreadable = 0;
        for (int n = 0; n < transcripts.size(); n++) {
            progress.report(n, all);
            var playback = new Playback(dryRun, totals);
            long size = 0;
            try {
                size = transcripts.get(n).recordings().play(transcripts.get(n).file(), playback);
            } catch (IOException _) {
                unreadable++;
            }
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            playback.finish(size);
        }
        List<Archived> gone = archived.stream()
                .filter(one -> !totals.hasMet(one.session().sessionId()))
                .toList();
        for (int n = 0; n < gone.size(); n++) {
            progress.report(all - gone.size() + n, all);
            play(gone.get(n), dryRun, totals);
        }
        return new Result(
                transcripts.size(),
                unreadable,
                gone.size(),
                totals.alreadyCut(),
                totals.alreadyFolded(),
                totals.savings());
    }

    private static void play(Archived archived, DryRun dryRun, Totals totals) throws InterruptedException {
        var conversations = new ArrayList<>(List.of(archived.session()));
        conversations.addAll(archived.catalog().outline(archived.session().id()).subagents());
        for (SessionCatalog.About conversation : conversations) {
            var playback = new Playback(dryRun, totals);
            playback.finish(archived.recordings().play(archived.catalog().entries(conversation), playback));
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }
}
