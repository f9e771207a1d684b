package dev.kcp.plugins.claudecode.transcript;

import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.agent.Recordings;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.plugins.claudecode.hook.HookSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The client's transcripts, for replays and for the size of a session. */
public record ClaudeRecordings(AgentContext context) implements Recordings {
    @Override
    public Path folder(Caller caller) {
        return ClientFolders.projects(caller);
    }

    @Override
    public boolean isTranscript(Path file) {
        return TranscriptFiles.isTranscript(file);
    }

    @Override
    public long play(Path transcript, Player player) throws IOException {
        var hooks = new RecordedHooks(player, context.config().get(HookSettings.SHORTEN_FAILURES));
        new TranscriptParser(context.json()).forEachMessage(transcript, hooks::play);
        return hooks.tokens();
    }

    @Override
    public long size(Path transcript) throws IOException {
        var files = new ArrayList<>(List.of(transcript));
        Path subagents = TranscriptFiles.subagentFolder(transcript);
        if (Files.isDirectory(subagents)) {
            try (Stream<Path> below = Files.walk(subagents)) {
                below.filter(file -> Files.isRegularFile(file) && isTranscript(file))
                        .sorted()
                        .forEach(files::add);
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        }
        var size = new SessionSize();
        for (Path file : files) {
            new TranscriptParser(context.json()).forEachMessage(file, size::add);
        }
        return size.tokens();
    }
}
