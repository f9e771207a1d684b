package dev.kcp.runtime.store.visibility;

import dev.kcp.api.project.Projects;
import dev.kcp.api.search.Provenance;
import dev.kcp.api.tool.Caller;
import dev.kcp.runtime.base.Invocation;
import java.util.function.UnaryOperator;

/**
 * Makes each caller's {@link CallerVisibility}.
 *
 * @param mask how a path is changed when it is stored
 * @param provenance the calls behind a document's text
 */
public record Visibilities(Projects projects, UnaryOperator<String> mask, Provenance provenance) {
    public CallerVisibility of(Caller caller) {
        return caller.isAgent()
                ? new CallerVisibility(
                        new ReadRules(new Invocation(caller.folder(), caller.environment()), projects, mask),
                        caller.session().id(),
                        provenance)
                : CallerVisibility.EVERYTHING;
    }
}
