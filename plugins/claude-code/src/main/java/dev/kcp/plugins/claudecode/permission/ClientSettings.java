package dev.kcp.plugins.claudecode.permission;

import dev.kcp.api.json.JsonValue;
import dev.kcp.api.project.Projects;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import java.util.List;

/** The settings of the caller's Claude Code, for questions other than its rules. */
public record ClientSettings(Caller caller, Projects projects, JsonValue.Parser parser) {
    /** The settings of one file or flag. */
    public record Source(String name, JsonValue settings) {}

    /** The strongest first. */
    public List<Source> read() {
        try {
            return new RuleSources(caller, projects, parser)
                    .read().stream()
                            .map(source -> new Source(source.name(), source.settings()))
                            .toList();
        } catch (BadInputException _) {
            return List.of();
        }
    }
}
