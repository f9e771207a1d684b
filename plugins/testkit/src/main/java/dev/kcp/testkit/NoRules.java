package dev.kcp.testkit;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.tool.Permissions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Permissions that refuse nothing. A test overrides the methods that its rules concern.
 *
 * @since 1.1
 */
public class NoRules implements Permissions {
    /** Makes permissions without rules and without a sandbox. */
    public NoRules() {}

    @Override
    public List<Rule> refusing(String tool) {
        return List.of();
    }

    @Override
    public List<Rule> refusing(ToolCall.Kind kind) {
        return List.of();
    }

    @Override
    public Optional<Rule> refusingRead(Path file) {
        return Optional.empty();
    }

    @Override
    public Optional<String> sandbox() {
        return Optional.empty();
    }
}
