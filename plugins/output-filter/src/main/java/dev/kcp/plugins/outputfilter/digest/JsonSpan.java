package dev.kcp.plugins.outputfilter.digest;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.kcp.plugins.outputfilter.text.Terminal;
import java.io.CharArrayReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;

/**
 * A value in a JSON document, which is parsed only when its parts are asked for.
 *
 * @param name its field in an object; empty for an item of an array
 */
@SuppressWarnings("ArrayRecordComponent") // All spans share one array, and none is compared.
record JsonSpan(char[] text, String name, int start, int end) {
    private static final JsonFactory JSON = new JsonFactory();
    private static final int MAX_FIELDS = 150;
    private static final int MAX_VALUE = 2_000;
    private static final int MAX_DEPTH = 10;

    int size() {
        return end - start;
    }

    boolean isArray() {
        return text[start] == '[';
    }

    boolean isContainer() {
        return isArray() || text[start] == '{';
    }

    /** The members of a container. Arrays that follow each other, as the pages of an API do, count as one. */
    List<JsonSpan> children() throws IOException {
        var children = new ArrayList<JsonSpan>();
        try (JsonParser parser = parser()) {
            for (int roots = 0; parser.nextToken() != null; roots++) {
                if (roots > 0 && !(isArray() && parser.isExpectedStartArrayToken())) {
                    throw new JsonParseException(parser, "more than one document");
                }
                while (!parser.nextToken().isStructEnd()) {
                    children.add(child(parser));
                }
            }
        }
        return children;
    }

    /** Its scalars by their paths. The scalars at one path of an array's items are joined with commas. */
    Map<String, String> fields() throws IOException {
        var fields = new LinkedHashMap<String, String>();
        try (JsonParser parser = parser()) {
            parser.nextToken();
            flatten(parser, "", 0, fields);
        }
        return fields;
    }

    private JsonSpan child(JsonParser parser) throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        String field = "";
        if (parser.currentToken() == JsonToken.FIELD_NAME) {
            field = parser.currentName();
            parser.nextToken();
        }
        int from = start + (int) parser.currentTokenLocation().getCharOffset();
        boolean bare = parser.currentToken().isScalarValue() && parser.currentToken() != JsonToken.VALUE_STRING;
        parser.skipChildren().finishToken();
        int to = bare
                ? from + parser.getTextLength()
                : start + (int) parser.currentLocation().getCharOffset();
        return new JsonSpan(text, field, from, to);
    }

    private static void flatten(JsonParser parser, String path, int depth, Map<String, String> fields)
            throws IOException {
        JsonToken token = parser.currentToken();
        if (token.isScalarValue()) {
            if (fields.size() < MAX_FIELDS || fields.containsKey(path)) {
                fields.merge(path, Terminal.inNote(parser.getText(), MAX_VALUE), JsonSpan::joined);
            }
        } else if (depth == MAX_DEPTH) {
            parser.skipChildren();
        } else {
            boolean array = token == JsonToken.START_ARRAY;
            while (!parser.nextToken().isStructEnd()) {
                String step = array ? "[]" : (path.isEmpty() ? "" : ".") + Terminal.inNote(parser.currentName(), 80);
                if (!array) {
                    parser.nextToken();
                }
                flatten(parser, path + step, depth + 1, fields);
            }
        }
    }

    private static String joined(String earlier, String value) {
        return earlier.length() <= MAX_VALUE ? Terminal.inNote(earlier + "," + value, MAX_VALUE) : earlier;
    }

    private JsonParser parser() throws IOException {
        return JSON.createParser(new CharArrayReader(text, start, size()));
    }
}
