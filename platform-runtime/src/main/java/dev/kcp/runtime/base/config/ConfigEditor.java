package dev.kcp.runtime.base.config;

import static java.util.stream.Collectors.joining;

import dev.kcp.runtime.base.Mappers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Sets one key in the text of {@code config.yaml}, leaving the user's comments and layout as they are. */
final class ConfigEditor {
    private static final Pattern PLAIN = Pattern.compile("(?!(?i:null)$)[\\w/][\\w./=+-]*");

    private ConfigEditor() {}

    /** The new text; empty if the file is laid out in a way that such an edit would break. */
    static Optional<String> set(ConfigText config, String key, List<String> values, boolean asList) {
        String items = values.stream()
                .map(value -> PLAIN.matcher(value).matches() ? value : Mappers.write(value))
                .collect(joining(", "));
        String edited = splice(config, key, asList ? "[" + items + "]" : items);
        Map<String, List<String>> wanted = values(config);
        wanted.put(key, values);
        return Optional.of(edited)
                .filter(text -> values(ConfigParser.parse(text)).equals(wanted));
    }

    private static String splice(ConfigText config, String key, String value) {
        String text = config.text();
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        ConfigText.Entry entry = config.entries().get(key);
        if (entry != null) {
            return text.substring(0, entry.keyEnd()) + ": " + value + text.substring(entry.end());
        }
        String section = ConfigText.section(key);
        String field = key.substring(section.length() + 1) + ": " + value;
        ConfigText.Entry parent = config.entries().get(section);
        if (parent == null) {
            return text + (text.isEmpty() || text.endsWith("\n") ? "" : newline) + section + ":" + newline + "  "
                    + field + newline;
        }
        Optional<ConfigText.Entry> sibling = config.entries().values().stream()
                .filter(other -> other.key().startsWith(section + ".") && other.keyStart() > parent.keyStart())
                .findFirst();
        String lead = sibling.map(
                        other -> text.substring(text.lastIndexOf('\n', other.keyStart()) + 1, other.keyStart()))
                .orElse("  ");
        if (!lead.isBlank()) {
            int at = sibling.orElseThrow().keyStart();
            return text.substring(0, at) + field + ", " + text.substring(at);
        }
        int lineEnd = text.indexOf(newline, parent.keyEnd());
        int at = lineEnd < 0 ? text.length() : lineEnd;
        return text.substring(0, at) + newline + (lead.isEmpty() ? "  " : lead) + field + text.substring(at);
    }

    private static Map<String, List<String>> values(ConfigText config) {
        return config.entries().values().stream()
                .filter(entry -> entry.shape() == ConfigText.Shape.VALUES)
                .collect(Collectors.toMap(
                        ConfigText.Entry::key, ConfigText.Entry::values, (first, _) -> first, HashMap::new));
    }
}
