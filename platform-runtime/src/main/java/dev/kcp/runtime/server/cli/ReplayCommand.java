package dev.kcp.runtime.server.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.pipeline.replay.Replay;
import dev.kcp.runtime.pipeline.savings.Transcripts;
import dev.kcp.runtime.server.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Shows what kcp would have saved in past sessions. It stores nothing and runs nothing.")
final class ReplayCommand implements Callable<Integer> {
    private final Platform platform;
    private final Console console;

    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "A folder of Claude Code's transcripts, or one of them (default: all of yours).")
    @Nullable
    String place;

    @Mixin
    final JsonOption json = new JsonOption();

    ReplayCommand(Platform platform, Console console) {
        this.platform = platform;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path folder = place == null
                ? console.caller().claudeFolder().resolve("projects")
                : console.caller().folder().resolve(place).normalize();
        List<Path> transcripts = Transcripts.below(folder);
        if (transcripts.isEmpty()) {
            throw new BadInputException(folder + (Files.exists(folder) ? " holds no transcripts" : " does not exist")
                    + "; name a folder with Claude Code's .jsonl files");
        }
        Replay replay;
        try (var progress = new ProgressBar(console)) {
            replay = Replay.of(platform, transcripts, progress);
        }
        if (replay.unreadable() > 0) {
            console.note(Text.count(replay.unreadable(), "transcript")
                    + " could not be read; check the permissions below " + folder);
        }
        ObjectNode data = Mappers.SHARED.valueToTree(replay.savings());
        data.put("transcripts", replay.transcripts()).put("already_cut", replay.alreadyCut());
        console.print(json.wanted, data, describe(replay));
        return 0;
    }

    private static String describe(Replay replay) {
        String read = "Replayed " + Text.count(replay.transcripts(), "transcript") + " with today's settings.";
        if (replay.savings().results() == 0) {
            return read + " They hold no tool results, or are of excluded projects.";
        }
        return read + "\n\n" + replay.savings().describe() + "\n\n"
                + (replay.alreadyCut() == 0
                        ? ""
                        : "kcp had already cut " + Text.count(replay.alreadyCut(), "result")
                                + ", whose saving is in 'kcp stats' and not here.\n")
                + "No model was asked. A cut counts as read back only where the agent then edited a line that it hid.";
    }
}
