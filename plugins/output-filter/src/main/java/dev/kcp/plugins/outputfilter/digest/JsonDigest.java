package dev.kcp.plugins.outputfilter.digest;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.plugins.outputfilter.policy.FilterInput;
import dev.kcp.plugins.outputfilter.text.Terminal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the list that makes up most of a large JSON document, and shows a short row for each item. */
public final class JsonDigest {
    private static final int MAX_DEPTH = 6;
    private static final int MIN_ITEMS = 2;

    /** An object with so many members is a list by another name. */
    private static final int MIN_MEMBERS = 120;

    /** A file with fewer items is more likely something that a person wrote. */
    private static final int MIN_ITEMS_OF_A_FILE = 20;

    private static final int MAX_OUTER_VALUE = 200;

    private JsonDigest() {}

    public static Optional<String> digest(FilterInput input) {
        int size = input.text().length();
        boolean isMcp = input.kind() == ToolCall.Kind.MCP;
        boolean large;
        if (input.isAnswer() || (input.isShell() && input.sources().askedFor())) {
            large = input.clientCuts()
                    && !input.failed()
                    && (isMcp || input.isProgramOutput() || input.sources().askedFor());
        } else {
            large = input.isProgramOutput() ? size > input.size() : isMcp && size > 2 * input.size();
        }
        return large && !input.isAbridged()
                ? of(input.text(), input.digestRoom(), MIN_ITEMS).filter(input::isWorthIt)
                : Optional.empty();
    }

    /** The digest of a file; nothing if the text is not JSON, or is not mostly one long list. */
    public static Optional<String> ofFile(String text, int budget) {
        return of(text, budget, MIN_ITEMS_OF_A_FILE);
    }

    private static Optional<String> of(String text, int budget, int minItems) {
        int start = text.startsWith("\uFEFF") ? 1 : 0;
        while (start < text.length() && text.charAt(start) <= ' ') {
            start++;
        }
        int end = text.length();
        while (end > start && text.charAt(end - 1) <= ' ') {
            end--;
        }
        // Many a log begins with a bracket, and its end spares it the parser.
        if (end == start || "{[".indexOf(text.charAt(start)) < 0 || "}]".indexOf(text.charAt(end - 1)) < 0) {
            return Optional.empty();
        }
        try {
            return descend(new JsonSpan(text.toCharArray(), "", start, text.length()), budget, minItems);
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /** Follows the member that holds most of the text, and notes the fields beside it, where a total or an error stands. */
    private static Optional<String> descend(JsonSpan root, int budget, int minItems) throws IOException {
        var outer = new ArrayList<String>();
        JsonSpan span = root;
        String path = "$";
        for (int depth = 0; depth < MAX_DEPTH && span.isContainer(); depth++) {
            List<JsonSpan> children = span.children();
            if (children.isEmpty()) {
                break;
            }
            int largest = children.indexOf(children.stream()
                    .max(Comparator.comparingInt(JsonSpan::size))
                    .orElseThrow());
            if (children.size() >= (span.isArray() ? minItems : MIN_MEMBERS)) {
                var notes = new DigestWriter(budget);
                notes.always("JSON as rows; %s has %d items".formatted(path, children.size()));
                if (!outer.isEmpty()) {
                    notes.always(DigestWriter.list(outer, budget / 6));
                }
                return Optional.of(new JsonRows(children, notes).render());
            }
            if (children.get(largest).size() * 2 < span.size()) {
                break;
            }
            for (int n = 0; n < children.size(); n++) {
                String sibling = path + step(span, children.get(n), n);
                if (n != largest) {
                    children.get(n)
                            .fields()
                            .forEach((field, value) -> outer.add(sibling
                                    + (field.isEmpty() || field.startsWith("[") ? "" : ".") + field + " = "
                                    + Terminal.inNote(value, MAX_OUTER_VALUE)));
                }
            }
            path += step(span, children.get(largest), largest);
            span = children.get(largest);
        }
        return Optional.empty();
    }

    private static String step(JsonSpan parent, JsonSpan child, int index) {
        return parent.isArray() ? "[" + index + "]" : "." + Terminal.inNote(child.name(), 80);
    }
}
