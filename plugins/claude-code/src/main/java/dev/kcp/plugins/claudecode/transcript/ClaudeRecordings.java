package dev.kcp.plugins.claudecode.transcript;

import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.agent.Recordings;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.plugins.claudecode.hook.HookSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The client's transcripts, for replays and for the bill of a session. */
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
        RecordedHooks hooks = hooksFor(player);
        new TranscriptParser(context.json()).read(transcript, Long.MAX_VALUE, hooks::play);
        return hooks.tokens();
    }

    @Override
    public List<Path> subagents(Path transcript) throws IOException {
        Path folder = TranscriptFiles.subagentFolder(transcript);
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> below = Files.walk(folder)) {
            return below.filter(file -> Files.isRegularFile(file) && isTranscript(file))
                    .sorted()
                    .toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @Override
    public boolean isOwn(SessionCatalog.About session) {
        return session.agent().equals(ClaudeReader.NAME);
    }

    @Override
    public long play(List<Entry> conversation, Player player) {
        RecordedHooks hooks = hooksFor(player);
        conversation.forEach(new ArchivedRecords(hooks::play)::add);
        return hooks.tokens();
    }

    private RecordedHooks hooksFor(Player player) {
        return new RecordedHooks(player, context.config().get(HookSettings.SHORTEN_FAILURES));
    }
}
