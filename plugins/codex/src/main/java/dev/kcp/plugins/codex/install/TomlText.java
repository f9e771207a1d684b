package dev.kcp.plugins.codex.install;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/**
 * The client's configuration, edited as text so that all but kcp's server stays byte for byte. Patterns only propose an
 * edit: it is taken if the parser finds every other value as it was.
 */
record TomlText(String text) {
    static final List<String> SERVER = List.of("mcp_servers", "kcp");

    private static final String BOM = "\uFEFF";
    private static final Pattern HEADER = Pattern.compile("(?m)(?:^|(?<=\\A\\uFEFF))[ \\t]*\\[.*");
    private static final Pattern OWN_HEADER =
            Pattern.compile("\\s*\\[\\s*([\"']?)mcp_servers\\1\\s*\\.\\s*([\"']?)kcp\\2\\s*[.\\]]");
    private static final Pattern INLINE_SERVERS = Pattern.compile("mcp_servers[\"']?\\s*=\\s*\\{");
    private static final Pattern INLINE_KEY = Pattern.compile(",? ?kcp\\s*=\\s*\\{");

    TomlParseResult parse() {
        return Toml.parse(text.startsWith(BOM) ? text.substring(1) : text);
    }

    /**
     * Adds the server, as a table at the end, or else inside an inline {@code mcp_servers}.
     *
     * @param pairs its keys and values, each on one line
     * @return empty if neither is possible
     */
    Optional<TomlText> withServer(List<String> pairs) {
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        String table = "[mcp_servers.kcp]" + newline + String.join(newline, pairs);
        int end = beforeNewline(text.length());
        TomlText appended = isStart(text.length())
                ? new TomlText(text + table + newline)
                : splice(end, end, newline + newline + table);
        String member = " kcp = { " + String.join(", ", pairs) + " }";
        Stream<TomlText> inline = INLINE_SERVERS
                .matcher(text)
                .results()
                .flatMap(open -> Stream.of(member, member + ",").map(added -> splice(open.end(), open.end(), added)));
        return Stream.concat(Stream.of(appended), inline)
                .filter(edited -> keepsTheRest(edited) && edited.parse().contains(SERVER))
                .findFirst();
    }

    /** Removes the server, also where the client has since added keys or tables to it. Empty if that is not possible. */
    Optional<TomlText> withoutServer() {
        return Stream.concat(
                        Stream.of(withoutTables()),
                        INLINE_KEY.matcher(text).results().flatMap(this::withoutMember))
                .filter(edited -> keepsTheRest(edited) && !edited.parse().contains(SERVER))
                .findFirst();
    }

    /** A basic string. */
    static String quote(String value) {
        return value.chars()
                .mapToObj(c -> c == '"' || c == '\\'
                        ? "\\" + (char) c
                        : Character.isISOControl(c) ? "\\u%04x".formatted(c) : String.valueOf((char) c))
                .collect(Collectors.joining("", "\"", "\""));
    }

    private TomlText withoutTables() {
        List<MatchResult> headers = HEADER.matcher(text).results().toList();
        TomlText edited = this;
        for (MatchResult header : headers.reversed()) {
            if (OWN_HEADER.matcher(header.group()).lookingAt() && beginsStatement(header.start())) {
                edited = edited.withoutTableAt(header.start());
            }
        }
        return edited;
    }

    /** The comments after a table's last key belong to what follows. One blank line before it goes with it. */
    private TomlText withoutTableAt(int start) {
        int next = HEADER.matcher(text)
                .results()
                .mapToInt(MatchResult::start)
                .filter(at -> at > start && beginsStatement(at))
                .findFirst()
                .orElse(text.length());
        int end = Pattern.compile("(?m)^[ \\t]*[^#\\s].*")
                .matcher(text)
                .region(start, next)
                .results()
                .mapToInt(MatchResult::end)
                .max()
                .orElse(next);
        return isStart(start)
                ? splice(start, text.startsWith("\r\n", end) ? end + 2 : Math.min(end + 1, text.length()), "")
                : splice(beforeNewline(beforeNewline(start)), end, "");
    }

    /** Any later brace may be the one that closes the member. */
    private Stream<TomlText> withoutMember(MatchResult key) {
        return Pattern.compile("}")
                .matcher(text)
                .region(key.end(), text.length())
                .results()
                .flatMap(close ->
                        text.startsWith(",", close.end()) && !key.group().startsWith(",")
                                ? Stream.of(splice(key.start(), close.end() + 1, ""))
                                : Stream.of(splice(key.start(), close.end(), "")));
    }

    /** False inside a string or an array of several lines. */
    private boolean beginsStatement(int offset) {
        return !new TomlText(text.substring(0, offset)).parse().hasErrors();
    }

    private boolean keepsTheRest(TomlText edited) {
        TomlParseResult after = edited.parse();
        return !after.hasErrors() && rest(after).equals(rest(parse()));
    }

    private static Map<String, Object> rest(TomlTable root) {
        Map<String, Object> values = plain(root);
        if (root.get(SERVER.subList(0, 1)) instanceof TomlTable servers) {
            Map<String, Object> others = plain(servers);
            others.remove(SERVER.getLast());
            values.compute(SERVER.getFirst(), (_, _) -> others.isEmpty() ? null : others);
        }
        return values;
    }

    /** The parser's tables and arrays compare by identity. */
    private static Map<String, Object> plain(TomlTable table) {
        var values = new HashMap<String, Object>();
        table.entrySet().forEach(entry -> values.put(entry.getKey(), plainValue(entry.getValue())));
        return values;
    }

    private static Object plainValue(Object value) {
        if (value instanceof TomlArray array) {
            var items = new ArrayList<Object>();
            array.toList().forEach(item -> items.add(plainValue(item)));
            return items;
        }
        return value instanceof TomlTable table ? plain(table) : value;
    }

    private boolean isStart(int offset) {
        return offset == (text.startsWith(BOM) ? 1 : 0);
    }

    private int beforeNewline(int offset) {
        return text.startsWith("\r\n", offset - 2)
                ? offset - 2
                : text.startsWith("\n", offset - 1) ? offset - 1 : offset;
    }

    private TomlText splice(int start, int end, String replacement) {
        return new TomlText(text.substring(0, start) + replacement + text.substring(end));
    }
}
