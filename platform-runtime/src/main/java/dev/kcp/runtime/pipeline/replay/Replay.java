package dev.kcp.runtime.pipeline.replay;

import dev.kcp.api.job.Job;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.pipeline.DryRun;
import dev.kcp.runtime.pipeline.savings.Savings;
import dev.kcp.runtime.pipeline.savings.Transcripts;
import dev.kcp.runtime.server.Platform;
import dev.kcp.runtime.server.mcp.McpEndpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * What kcp would have saved in past sessions.
 *
 * @param unreadable how many of the transcripts could not be read
 * @param alreadyCut results that kcp had cut when they were recorded, and whose saving is therefore not seen
 */
public record Replay(int transcripts, int unreadable, long alreadyCut, Savings savings) {
    public static Replay of(Platform platform, List<Path> transcripts, Job.Progress progress)
            throws InterruptedException {
        var rehearsal = new DryRun(
                platform.pipeline(),
                platform.hooks().shaper(),
                platform.config().get(RuntimeSettings.SHORTEN_FAILURES));
        var totals = new Totals(platform, McpEndpoint.standingText(platform));
        int unreadable = 0;
        for (int n = 0; n < transcripts.size(); n++) {
            progress.report(n, transcripts.size());
            var playback = new Playback(rehearsal, totals);
            try {
                Transcripts.read(transcripts.get(n), playback::play);
            } catch (IOException _) {
                unreadable++;
            }
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            playback.finish();
        }
        return new Replay(transcripts.size(), unreadable, totals.alreadyCut(), totals.savings());
    }
}
