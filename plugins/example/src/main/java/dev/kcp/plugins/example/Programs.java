package dev.kcp.plugins.example;

import dev.kcp.api.hook.Session;
import dev.kcp.api.service.CommandCatalog;
import java.util.stream.Stream;

/** Names a command line by its program, for the reports of savings. */
final class Programs implements CommandCatalog {
    @Override
    public Entry describe(Session session, String command) {
        String program = Stream.of(command.strip().split("\\s+", -1))
                .filter(word -> !word.contains("="))
                .findFirst()
                .orElse("");
        return new Entry(program.substring(program.lastIndexOf('/') + 1), false);
    }
}
