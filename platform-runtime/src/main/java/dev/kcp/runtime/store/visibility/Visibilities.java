package dev.kcp.runtime.store.visibility;

import dev.kcp.api.project.Projects;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Provenance;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Makes each caller's {@link CallerVisibility}.
 *
 * @param mask how a path is changed when it is stored
 * @param provenance the calls behind a document's text
 * @param lacksProvenance whether those calls cannot be known now
 * @param permissions reads a caller's rules
 */
public record Visibilities(
        Projects projects,
        UnaryOperator<String> mask,
        Provenance provenance,
        Predicate<Document> lacksProvenance,
        Function<Caller, Permissions> permissions) {
    public CallerVisibility of(Caller caller) {
        return caller.isAgent()
                ? new CallerVisibility(
                        new ReadRules(caller, projects, mask, permissions),
                        caller.session().id(),
                        provenance,
                        lacksProvenance)
                : CallerVisibility.EVERYTHING;
    }
}
