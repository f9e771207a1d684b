package dev.kcp.plugins.claudecode.permission;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.tool.Caller;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A project with a few files, a home and two folders beside it, and the rules that a caller in the project gets. */
final class Workspace {
    final Path top;
    final Path project;
    final Path config;
    final Map<String, String> environment = new HashMap<>();

    Workspace(Path top) throws IOException {
        this.top = top;
        project = top.resolve("src/project");
        config = top.resolve("home/.claude");
        environment.put("HOME", top.resolve("home").toString());
        for (String name : List.of(
                "private.txt",
                "sub/private.txt",
                "locked.txt",
                "lib/locked.txt",
                "ok.txt",
                "notes.md",
                "secrets/key",
                "gen/a.c",
                "build/a.o",
                "spare/a.c",
                "../out/o.txt",
                "../extra/private.txt",
                "../extra/e.txt")) {
            write(project.resolve(name).normalize(), "x");
        }
        Files.createSymbolicLink(project.resolve("to-private"), Path.of("sub/private.txt"));
        Files.createSymbolicLink(project.resolve("to-gen"), Path.of("gen"));
        Files.createSymbolicLink(project.resolve("to-new"), Path.of("gen/new.c"));
        Files.createSymbolicLink(project.resolve("to-out"), Path.of("../out/o.txt"));
    }

    static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    static String denying(String... rules) {
        return Stream.of(rules)
                .map(rule -> '"' + rule.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                .collect(Collectors.joining(", ", "{\"permissions\": {\"deny\": [", "]}}"));
    }

    void deny(String... rules) throws IOException {
        write(project.resolve(".claude/settings.json"), denying(rules));
    }

    ClientRules rules() {
        try (var kcp = new FakeContext(top.resolve("kcp"))) {
            return new ClientRules(
                    new Caller(new Session("s", null, project, null), environment), kcp.projects(), kcp.json());
        }
    }

    /** The rule that refuses the call, or an empty text. */
    String refusal(ToolCall call) {
        return rules().refusing(call).map(Object::toString).orElse("");
    }

    String running(String line) {
        return refusal(ToolCall.shell(line));
    }

    String reading(String path) {
        return refusal(ToolCall.read(project.resolve(path).toString()));
    }
}
