package dev.kcp.plugins.legacyimport;

import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.support.UserText;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/**
 * What bpcontext's {@code config.toml} says.
 *
 * @param settings by {@code section.name} in lower case; a value is a list of one, unless it is an array
 */
record BpcontextConfig(Map<String, List<String>> settings, List<BpcontextSource> sources) {
    static final BpcontextConfig NONE = new BpcontextConfig(Map.of(), List.of());

    private static final int MAX_FILE_BYTES = 256 << 10;

    static BpcontextConfig read(Path file) {
        Map<String, Object> entries = entries(parse(file));
        Object listed = entries.remove("knowledge.sources");
        var settings = new TreeMap<String, List<String>>();
        entries.forEach((key, value) -> settings.put(key, texts(value)));
        return new BpcontextConfig(
                settings, items(listed).stream().map(item -> source(item, file)).toList());
    }

    private static TomlTable parse(Path file) {
        try {
            if (Files.size(file) > MAX_FILE_BYTES) {
                throw refusal(file, "it is over 256 KB");
            }
            TomlParseResult result = Toml.parse(UserText.decode(Files.readAllBytes(file)));
            if (result.hasErrors()) {
                TomlParseError error = result.errors().getFirst();
                throw refusal(file, "line " + error.position().line() + " is not TOML (" + error.getMessage() + ")");
            }
            return result;
        } catch (CharacterCodingException _) {
            throw refusal(file, "it is not UTF-8 text");
        } catch (IOException e) {
            throw refusal(file, "it cannot be read (" + Text.cause(e) + ")");
        }
    }

    private static BpcontextSource source(Object item, Path file) {
        if (!(item instanceof TomlTable table)) {
            throw refusal(file, "each of knowledge.sources must be a table with a label and a path");
        }
        Map<String, Object> fields = entries(table);
        Function<String, String> field = name -> String.join(",", texts(fields.get(name)));
        return new BpcontextSource(
                field.apply("label"), field.apply("path"), field.apply("glob"), texts(fields.get("enrichments")));
    }

    private static Map<String, Object> entries(TomlTable table) {
        var entries = new HashMap<String, Object>();
        table.dottedEntrySet().forEach(entry -> entries.put(entry.getKey().toLowerCase(Locale.ROOT), entry.getValue()));
        return entries;
    }

    private static List<Object> items(@Nullable Object value) {
        return switch (value) {
            case null -> List.of();
            case TomlArray array -> array.toList();
            default -> List.of(value);
        };
    }

    private static List<String> texts(@Nullable Object value) {
        return items(value).stream()
                .map(item -> item instanceof Double number && Double.isFinite(number)
                        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                        : item.toString())
                .toList();
    }

    private static BadInputException refusal(Path file, String cause) {
        return new BadInputException(file + ": " + cause + "; mend it, or name what else to import with --from");
    }
}
