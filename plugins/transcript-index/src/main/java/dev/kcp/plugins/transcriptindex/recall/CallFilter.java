package dev.kcp.plugins.transcriptindex.recall;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Visibility;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.transcriptindex.store.BlockType;
import dev.kcp.plugins.transcriptindex.store.PartWriter;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;

/** Applies {@code Read} rules to the commands and files that the tables quote. */
record CallFilter(Visibility visibility) {
    /** By the rules of the session that sent a hook. */
    static CallFilter of(PluginContext context, Session session) {
        return new CallFilter(context.visibility(
                new Caller(session, context.environment(), (_, _) -> {}, InputStream.nullInputStream(), true)));
    }

    /** It is judged as a part that has only this command would be. */
    boolean allowsCommand(String command, String output, String folder) {
        String text = BlockType.COMMAND.block(command) + BlockType.SEPARATOR + BlockType.RESULT.block(output) + "\n";
        var part = new Document("command", PartWriter.COLLECTION, "", text, Instant.EPOCH, folder, Map.of());
        return visibility.of(part).filter(seen -> seen.text().equals(text)).isPresent();
    }

    boolean allowsFile(String file, String folder) {
        return visibility.allows(Path.of(folder).resolve(file).normalize());
    }
}
