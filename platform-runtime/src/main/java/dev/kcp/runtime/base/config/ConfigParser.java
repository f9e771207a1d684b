package dev.kcp.runtime.base.config;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.kcp.api.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Reads YAML into flat keys, remembering where each stands so that it can be reported and edited. */
final class ConfigParser {
    private static final YAMLFactory YAML = new YAMLFactory();

    private final String text;
    private final YAMLParser parser;
    private final Map<String, ConfigText.Entry> entries = new LinkedHashMap<>();

    private ConfigParser(String text, YAMLParser parser) {
        this.text = text;
        this.parser = parser;
    }

    static ConfigText parse(String text) {
        try (YAMLParser parser = YAML.createParser(text)) {
            var reader = new ConfigParser(text, parser);
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_OBJECT) {
                    reader.readSection("");
                } else if (!reader.isNothing()) {
                    throw reader.mistake("expected lines of the form 'key: value'");
                }
            }
            return new ConfigText(text, reader.entries, null);
        } catch (IOException e) {
            if (e.getCause() instanceof MarkedYAMLException yaml) {
                return ConfigText.unreadable(
                        yaml.getProblemMark().getLine() + 1, "not valid YAML: " + Text.oneLine(yaml.getProblem(), 200));
            }
            return e instanceof JsonProcessingException known && known.getLocation() != null
                    ? ConfigText.unreadable(
                            known.getLocation().getLineNr(), Text.oneLine(known.getOriginalMessage(), 200))
                    : ConfigText.unreadable(1, "not valid YAML: " + Text.cause(e));
        }
    }

    private void readSection(String prefix) throws IOException {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = prefix + parser.currentName().toLowerCase(Locale.ROOT);
            int line = parser.currentTokenLocation().getLineNr();
            int keyStart = index(parser.currentTokenLocation());
            int keyEnd = index(parser.currentLocation());
            ConfigText.Entry earlier = entries.get(key);
            if (earlier != null && earlier.shape() == ConfigText.Shape.VALUES) {
                throw mistake("'" + key + "' is also set on line " + earlier.line() + "; keep one");
            }
            var values = new ArrayList<String>();
            ConfigText.Shape shape = ConfigText.Shape.VALUES;
            int end = text.indexOf(':', keyEnd) + 1;
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                shape = ConfigText.Shape.SECTION;
                readSection(key + ".");
            } else if (parser.hasToken(JsonToken.START_ARRAY)) {
                end = readList(key, values);
            } else {
                end = parser.getText().isEmpty() && isNothing() ? end : index(parser.currentLocation());
                shape = isNothing() ? ConfigText.Shape.NOTHING : shape;
                values.add(scalar(key));
            }
            entries.put(key, new ConfigText.Entry(key, shape, List.copyOf(values), line, keyStart, keyEnd, end));
        }
    }

    /** Returns where the list ends: after its bracket, or after its last item. */
    private int readList(String key, List<String> values) throws IOException {
        int end = 0;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            values.add(scalar(key));
            end = index(parser.currentLocation());
        }
        return text.startsWith("]", index(parser.currentTokenLocation())) ? index(parser.currentLocation()) : end;
    }

    private String scalar(String key) throws IOException {
        if (!parser.currentToken().isScalarValue() || parser.isCurrentAlias()) {
            throw mistake("'" + key + "' takes plain values only; write each one out");
        }
        return parser.getText();
    }

    private boolean isNothing() throws IOException {
        return parser.hasToken(JsonToken.VALUE_NULL)
                || (parser.hasToken(JsonToken.VALUE_STRING)
                        && index(parser.currentTokenLocation()) == index(parser.currentLocation()));
    }

    /** YAML counts code points. */
    private int index(JsonLocation location) {
        return text.offsetByCodePoints(0, (int) location.getCharOffset());
    }

    private JsonParseException mistake(String cause) {
        return new JsonParseException(parser, cause, parser.currentTokenLocation());
    }
}
