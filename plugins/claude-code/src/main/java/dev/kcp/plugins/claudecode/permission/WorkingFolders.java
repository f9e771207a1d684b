package dev.kcp.plugins.claudecode.permission;

import dev.kcp.api.json.JsonValue;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions.Rule;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The client's working directories, and the settings that keep it inside them. */
record WorkingFolders(Caller caller, List<RuleSources.Source> sources) {
    static final String BLOCK_READS = "blockReadsOutsideWorkingDirectories";
    static final String BLOCK_WRITES = "blockWritesOutsideWorkingDirectories";

    /** Those of {@code additionalDirectories} and {@code --add-dir}. */
    List<Path> added() {
        return addedBy(sources.stream()).toList();
    }

    /** The setting of that name, if it is on. No source can turn off what another has turned on. */
    Optional<Rule> block(String setting) {
        return sources.stream()
                .filter(source -> source.permission(setting).isTrue())
                .findFirst()
                .map(source -> new Rule("permissions." + setting, "", source.name()));
    }

    /** The setting of that name, if it is on and the file's links lead outside. */
    Optional<Rule> blocking(String setting, Path file) {
        return block(setting)
                .filter(_ -> Stream.concat(
                                Stream.of(project(), caller.folder()),
                                addedBy(sources.stream().filter(source -> source.scope() == RuleSources.Scope.USER)))
                        .map(PathRule::target)
                        .noneMatch(PathRule.target(file)::startsWith));
    }

    private Stream<Path> addedBy(Stream<RuleSources.Source> some) {
        return some.flatMap(source -> source.permission("additionalDirectories").items().stream())
                .map(JsonValue::text)
                .filter(folder -> !folder.isEmpty() && folder.indexOf('\0') < 0)
                .map(folder -> folder.matches("~(/.*)?")
                        ? caller.userHome().resolve("." + folder.substring(1))
                        : project().resolve(folder))
                .map(Path::normalize);
    }

    private Path project() {
        return caller.folder().resolve(caller.variable("CLAUDE_PROJECT_DIR").orElse(""));
    }
}
