package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.hook.Session;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The plugin in a fake context, and a folder to register with it. */
abstract class Fixture {
    @AutoClose
    final FakeContext kcp = new FakeContext().start(new KnowledgeSyncPlugin());

    Path vault;

    @BeforeEach
    void makeTheFolder(@TempDir Path root) throws IOException {
        vault = Files.createDirectory(root.toRealPath().resolve("vault"));
    }

    Path write(String name, String text) throws IOException {
        Files.createDirectories(vault.resolve(name).getParent());
        return Files.writeString(vault.resolve(name), text);
    }

    Caller person() {
        return new Caller(new Session("", null, vault.getParent(), null), Map.of());
    }

    /** Registers the folder as a person does, under the label {@code notes}. */
    String add(String... enrichments) {
        return kcp.call(
                        "knowledge add",
                        new SourceTools.Add(vault.toString(), "notes", null, List.of(enrichments)),
                        person())
                .text();
    }

    Reply sync() {
        return kcp.call("knowledge sync", new SourceTools.SyncArguments(null), person());
    }

    Reply search(String words, String filter, String source) {
        return kcp.call("knowledge search", new SearchTool.Arguments(words, filter, source, 10, 0, null, false, false));
    }

    /** The paths, below the folder, of the files that have any of the words. */
    List<String> found(String words) {
        return found(words, "");
    }

    List<String> found(String words, String filter) {
        return ((List<?>) search(words, filter, "").data())
                .stream()
                        .map(hit -> vault.relativize(Path.of(((SearchTool.Found) hit).path()))
                                .toString())
                        .toList();
    }
}
