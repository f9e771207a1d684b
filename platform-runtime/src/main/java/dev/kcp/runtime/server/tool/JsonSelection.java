package dev.kcp.runtime.server.tool;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.Mappers;
import io.burt.jmespath.JmesPathException;
import io.burt.jmespath.jackson.JacksonRuntime;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Collection;
import java.util.Optional;
import java.util.regex.Pattern;

/** Selects from stored JSON by a JMESPath expression. Unlike jq's language, that one has no loops and reads nothing else. */
final class JsonSelection {
    static final int MAX_BYTES = 16 << 20;
    private static final int MAX_EXPRESSION_CHARS = 1_000;
    private static final int MAX_VALUES = 5_000_000;
    private static final int MAX_STARTS_TRIED = 20;
    private static final Pattern START = Pattern.compile("(?m)^[ \\t\\uFEFF]*+(?=[\\[{])");
    private static final Pattern JSON_BEFORE = Pattern.compile("(?m)^[ \\t]*+(?:\\{|\\[[ \\t]*+(?:[\"{\\[]|$))");
    private static final Pattern JSON_AFTER = Pattern.compile("\\A\\s*+[,\\]}]|" + JSON_BEFORE);
    private static final String EXAMPLE = "such as items[].[name, status.phase] or [?state=='OPEN'].title";

    /** A few short steps can double a value each time, so what an expression makes is counted. */
    private static final class Bounded extends JacksonRuntime {
        private long made;

        @Override
        public JsonNode createArray(Collection<JsonNode> elements) {
            made += elements.size();
            if (made > MAX_VALUES) {
                throw tooLarge();
            }
            return super.createArray(elements);
        }

        @Override
        public String toString(JsonNode value) {
            return value.isTextual()
                    ? value.textValue()
                    : new Output().append(value).toString();
        }
    }

    /** Text that refuses to grow past the limit. */
    private static final class Output extends StringWriter {
        @Override
        public void write(char[] chars, int start, int length) {
            if (getBuffer().length() > MAX_BYTES) {
                throw tooLarge();
            }
            super.write(chars, start, length);
        }

        Output append(JsonNode value) {
            return append(value, Mappers.SHARED.writer());
        }

        Output append(JsonNode value, ObjectWriter writer) {
            try {
                writer.writeValue(this, value);
                return this;
            } catch (IOException _) {
                throw tooLarge();
            }
        }
    }

    private JsonSelection() {}

    /** A list has an item on each line, and an object a field, so that {@code lines} and {@code grep} can go on from there. */
    static String of(String text, String expression) {
        JsonNode selected = select(parse(text), expression);
        if (selected.isNull()) {
            throw new BadInputException("select found nothing at '" + Text.oneLine(expression, 60)
                    + "'; keys(@) names an object's fields, and keys([0]) those of a list's first item");
        }
        var out = new Output();
        if (selected.isArray()) {
            out.write("[");
            for (int n = 0; n < selected.size(); n++) {
                out.write(n == 0 ? "\n" : ",\n");
                out.append(selected.get(n));
            }
            out.write(selected.isEmpty() ? "]" : "\n]");
        } else if (selected.isTextual()) {
            out.write(selected.textValue());
        } else {
            out.append(selected, Mappers.SHARED.writerWithDefaultPrettyPrinter());
        }
        return out + "\n";
    }

    private static JsonNode select(JsonNode json, String expression) {
        if (expression.length() > MAX_EXPRESSION_CHARS) {
            throw new BadInputException("select takes at most 1,000 characters");
        }
        // A path as jq writes it means the same without its first dot.
        String path = expression.strip().replaceFirst("^\\.", "");
        try {
            return new Bounded().compile(path.isEmpty() ? "@" : path).search(json);
        } catch (JmesPathException e) {
            throw new BadInputException(
                    "select takes JMESPath, " + EXAMPLE + ": " + Text.oneLine(String.valueOf(e.getMessage()), 200));
        } catch (StackOverflowError _) {
            throw new BadInputException("select is nested too deeply; use fewer brackets");
        }
    }

    /** Lines before and after the JSON, such as a warning, are passed over. Several values, as in JSON Lines, make a list. */
    private static JsonNode parse(String text) {
        return START.matcher(text)
                .results()
                .limit(MAX_STARTS_TRIED)
                .flatMap(start -> valuesFrom(text, start.end()).stream())
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "select needs JSON, and this text has none that can be read; use grep or lines"));
    }

    private static Optional<JsonNode> valuesFrom(String text, int start) {
        ArrayNode values = Mappers.SHARED.createArrayNode();
        int end = start;
        try (JsonParser parser = Mappers.SHARED.createParser(text.substring(start))) {
            while (parser.nextToken() != null && parser.currentToken().isStructStart()) {
                values.add(Mappers.SHARED
                        .reader()
                        .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                        .without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                        .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                        .<JsonNode>readTree(parser));
                end = start + (int) parser.currentLocation().getCharOffset();
            }
        } catch (IOException _) {
            // What was read up to here counts, if it is all the JSON that the text has.
        }
        // A value from the middle of broken JSON, or the records before a broken one, would pass for the whole.
        boolean more = JSON_AFTER.matcher(text).region(end, text.length()).find();
        boolean inner = JSON_BEFORE.matcher(text).region(0, start).find();
        return values.isEmpty() || more || inner
                ? Optional.empty()
                : Optional.of(values.size() == 1 ? values.get(0) : values);
    }

    private static BadInputException tooLarge() {
        return new BadInputException("select makes more than 16 MB; select less");
    }
}
