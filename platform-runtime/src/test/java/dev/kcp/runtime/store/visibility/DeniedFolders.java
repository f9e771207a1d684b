package dev.kcp.runtime.store.visibility;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.tool.Permissions;
import dev.kcp.runtime.store.path.PathVariants;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Rules against reading anything in some folders, also through a link. */
record DeniedFolders(List<Path> folders) implements Permissions {
    private static final Rule RULE = new Rule("Read", "denied", "the test");

    @Override
    public List<Rule> refusing(String tool) {
        return List.of();
    }

    @Override
    public List<Rule> refusing(ToolCall.Kind kind) {
        return kind == ToolCall.Kind.READ ? List.of(RULE) : List.of();
    }

    @Override
    public Optional<Rule> refusingRead(Path file) {
        return Optional.of(RULE)
                .filter(_ -> folders.stream()
                        .anyMatch(folder -> file.normalize().startsWith(folder)
                                || PathVariants.withoutLinks(file).startsWith(folder)));
    }

    @Override
    public Optional<String> sandbox() {
        return Optional.empty();
    }
}
