package dev.kcp.api.search;

import dev.kcp.api.hook.ToolCall;
import java.util.List;

/**
 * A {@link dev.kcp.api.service.Service} that says which parts of a plugin's documents came from tool calls, so that an
 * agent is not given what such a call read from a file that its rules cover. A document that is one file needs none: its
 * field {@code path} says so. It is called from any thread, and has five seconds. If it fails, so does the tool that asked.
 *
 * @apiNote Stable.
 * @since 1.1
 */
@FunctionalInterface
public interface Provenance {
    /**
     * Text that belongs to a call, or to its result. Spans may overlap.
     *
     * @param start the index of its first character
     * @param end the index after its last character
     * @param call its relative paths start from the document's project, and from the folders in an argument {@code cwd}
     */
    record Span(int start, int end, ToolCall call) {}

    /** The spans of a document; none if it is not this plugin's. */
    List<Span> of(Document document);
}
