package dev.kcp.plugins.transcriptindex.recall;

import dev.kcp.api.PluginContext;
import dev.kcp.api.project.Project;
import dev.kcp.api.tool.Caller;
import org.jspecify.annotations.Nullable;

/** The project that a tool's optional argument names. */
final class ProjectFilter {
    private ProjectFilter() {}

    /** Null for all projects. Models often fill an optional argument with empty text. */
    static @Nullable Project of(PluginContext context, @Nullable String given, Caller caller) {
        return given == null || given.isBlank() ? null : context.projects().named(given, caller.folder());
    }
}
