package dev.kcp.runtime.server.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.agent.Recordings;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.pipeline.replay.Replay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Shows what kcp would have saved in past sessions. It stores nothing and runs nothing.")
public final class ReplayCommand implements Callable<Integer> {
    private final Replay replayer;
    private final Console console;

    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description =
                    "A folder of an agent's transcripts, or one of them (default: all of yours, and the sessions that only kcp's archive still has).")
    @Nullable
    String place;

    @Mixin
    final JsonOption json = new JsonOption();

    public ReplayCommand(Replay replayer, Console console) {
        this.replayer = replayer;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Recordings> agents = replayer.recordings();
        if (agents.isEmpty()) {
            throw new BadInputException("no running plugin can replay transcripts; see 'kcp plugins list'");
        }
        var transcripts = new ArrayList<Replay.Transcript>();
        var folders = new ArrayList<Path>();
        for (List<Recordings> readers :
                place == null ? agents.stream().map(List::of).toList() : List.of(agents)) {
            folders.add(
                    place == null
                            ? readers.getFirst().folder(console.caller().asCaller())
                            : console.caller().folder().resolve(place).normalize());
            transcripts.addAll(Replay.below(folders.getLast(), readers));
        }
        String folder = folders.stream().map(Path::toString).collect(joining(" or "));
        List<Replay.Archived> archived = place == null ? replayer.archived() : List.of();
        if (transcripts.isEmpty() && archived.isEmpty()) {
            throw new BadInputException(
                    folder + (folders.stream().anyMatch(Files::exists) ? " holds no transcripts" : " does not exist")
                            + "; name a folder with an agent's transcripts");
        }
        Replay.Result replay;
        try (var progress = new ProgressBar(console)) {
            replay = replayer.play(transcripts, archived, progress);
        }
        if (replay.unreadable() > 0) {
            console.note(Text.count(replay.unreadable(), "transcript")
                    + " could not be read; check the permissions below " + folder);
        }
        ObjectNode data = Mappers.SHARED.valueToTree(replay.savings());
        data.put("transcripts", replay.transcripts())
                .put("archived_sessions", replay.archived())
                .put("already_cut", replay.alreadyCut())
                .put("already_folded", replay.alreadyFolded());
        console.print(json.wanted, data, describe(replay));
        return 0;
    }

    private String describe(Replay.Result replay) {
        String read = "Replayed " + Text.count(replay.transcripts(), "transcript")
                + (replay.archived() == 0 ? "" : " and " + Text.count(replay.archived(), "archived session"))
                + " with today's settings."
                + (replay.archived() == 0
                        ? ""
                        : "\nArchived sessions are approximate: where calls ran together, a result may be taken for another call's.");
        if (replay.savings().results() == 0) {
            return read + " They hold no tool results, or are of excluded projects.";
        }
        return replay.savings().describe(replayer.plugins().get(), true) + "\n\n" + read + "\n"
                + (replay.alreadyCut() + replay.alreadyFolded() == 0
                        ? ""
                        : "kcp had already cut " + Text.count(replay.alreadyCut(), "result") + " and made "
                                + Text.count(replay.alreadyFolded(), "fold")
                                + ", whose saving is in 'kcp stats' and not here.\n")
                + "No model was asked. A result counts as read back where the agent then used a name or edited a line that kcp hid.";
    }
}
