package dev.kcp.plugins.example;

import dev.kcp.api.hook.Session;
import dev.kcp.api.service.CommandCatalog;
import dev.kcp.api.transcript.Entry;
import java.util.Optional;
import java.util.stream.Stream;

/** Names a command line by its program, for the reports of savings. */
final class Programs implements CommandCatalog {
    @Override
    public Optional<Entry> describe(Session session, String command) {
        return Stream.of(command.strip().split("\\s+", -1))
                .filter(word -> !word.contains("="))
                .findFirst()
                .map(program -> new Entry(program.substring(program.lastIndexOf('/') + 1), false));
    }
}
