package dev.kcp.runtime.plugin;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.tool.Permissions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Refuses what any of several agents' rules refuse. */
record CombinedPermissions(List<Permissions> all) implements Permissions {
    @Override
    public List<Rule> refusing(String tool) {
        return all.stream().flatMap(rules -> rules.refusing(tool).stream()).toList();
    }

    @Override
    public List<Rule> refusing(ToolCall.Kind kind) {
        return all.stream().flatMap(rules -> rules.refusing(kind).stream()).toList();
    }

    @Override
    public Optional<Rule> refusing(ToolCall call) {
        return all.stream().flatMap(rules -> rules.refusing(call).stream()).findFirst();
    }

    @Override
    public boolean refusesReadAsWritten(Path file) {
        return all.stream().anyMatch(rules -> rules.refusesReadAsWritten(file));
    }

    @Override
    public Optional<Rule> refusingRead(Path file) {
        return all.stream().flatMap(rules -> rules.refusingRead(file).stream()).findFirst();
    }

    @Override
    public Optional<String> sandbox() {
        return all.stream().flatMap(rules -> rules.sandbox().stream()).findFirst();
    }
}
