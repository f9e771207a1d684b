package dev.kcp.plugins.knowledgesync;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.kcp.api.store.Database;
import dev.kcp.api.tool.Caller;
import dev.kcp.folders.GitConfig;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Remembers where a source's last caller keeps git's config, so that a sync in the background leaves out the same files. */
final class GitVariables {
    private GitVariables() {}

    /** Stores and returns the caller's variables, or returns the stored ones if there is no caller. */
    static Map<String, String> of(Database database, Source source, @Nullable Caller caller) {
        if (caller != null) {
            String lines = GitConfig.VARIABLES.stream()
                    .filter(caller.environment()::containsKey)
                    .map(name -> name + "=" + caller.environment().get(name))
                    .collect(joining("\n"));
            database.write(transaction -> transaction.update(
                    "UPDATE knowledge_sync_sources SET git_variables = ?1 WHERE id = ?2 AND git_variables <> ?1",
                    new Database.Verbatim(lines),
                    source.id()));
        }
        return database
                .query(
                        "SELECT git_variables FROM knowledge_sync_sources WHERE id = ?",
                        row -> row.text("git_variables"),
                        source.id())
                .stream()
                .flatMap(String::lines)
                .map(line -> line.split("=", 2))
                .filter(pair -> pair.length == 2)
                .collect(toMap(pair -> pair[0], pair -> pair[1], (first, _) -> first));
    }
}
