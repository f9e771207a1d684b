package dev.kcp.plugins.gemini.client;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.json.JsonValue;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the content of a message or a result, and takes out what the client has wrapped it in or added to it. */
public final class Content {
    /** The client escapes the brackets in a hook's context, so a block holds none. */
    private static final Pattern LEADING_CONTEXT = Pattern.compile(
            "\\A(?:\\s*+(?:<hook_context>[^<]*+</hook_context>|<(session_context|loaded_context)>.*?</\\1>))++\\s*",
            Pattern.DOTALL);

    private static final Pattern UNTRUSTED = Pattern.compile("<untrusted_context(?: source=\"[\\w-]*\")?>\n");
    private static final String UNTRUSTED_END = "\n</untrusted_context>";

    private Content() {}

    /** Content is a string, a part, or a list of either. */
    public static List<JsonValue> parts(JsonValue content) {
        return content.isArray() ? content.items() : List.of(content);
    }

    /** The text of those parts that have any. */
    public static String text(JsonValue content) {
        return texts(content).collect(joining("\n"));
    }

    /** What the person wrote in a user's message; empty if the client or a hook wrote all of it. */
    public static String prompt(JsonValue content) {
        return texts(content)
                .map(text -> LEADING_CONTEXT.matcher(text).replaceFirst(""))
                .filter(text -> !text.isBlank())
                .collect(joining("\n"));
    }

    /** What a tool returned, without the hooks' context after it and the tags that mark it as untrusted. */
    public static String output(String result) {
        int context = result.endsWith("</hook_context>") ? result.lastIndexOf("\n\n<hook_context>") : -1;
        String text = context < 0 ? result : result.substring(0, context);
        String trimmed = text.stripTrailing();
        return trimmed.endsWith(UNTRUSTED_END)
                ? UNTRUSTED
                        .matcher(trimmed.substring(0, trimmed.length() - UNTRUSTED_END.length()))
                        .replaceFirst("")
                : text;
    }

    private static Stream<String> texts(JsonValue content) {
        return parts(content).stream()
                .filter(part -> !part.get("thought").isTrue())
                .flatMap(part -> part.string().or(() -> part.get("text").string()).stream());
    }
}
