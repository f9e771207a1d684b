package dev.kcp.runtime.pipeline;

import dev.kcp.api.text.Text;
import dev.kcp.runtime.store.large.RawOutput;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The line that ends changed output: how much is missing, and the way back. It names the tool first, since the
 * command asks for permission and fails under the client's sandbox.
 */
public final class Footer {
    private static final Pattern LAST_LINE =
            Pattern.compile("\\[kcp: [^\\n]* kcp show (o[0-9a-f]{12})[^\\n\\]]*]\\s*$");
    private static final int LONGEST = 300;

    private Footer() {}

    static String append(String shown, RawOutput original, boolean isPartial, String id) {
        String change = shown.length() < original.chars()
                ? size(original.lines(), original.chars()) + " cut to " + size(RawOutput.linesIn(shown), shown.length())
                        + (isPartial ? ". As it arrived:" : ". Full text:")
                : "changed by a plugin. Original:";
        return shown + (shown.endsWith("\n") ? "" : "\n") + "[kcp: " + change + " " + wayBack(id) + "]";
    }

    static String wayBack(String id) {
        return "the tool kcp_show, or kcp show " + id;
    }

    /** The id of the original, if the text ends in a footer. */
    public static Optional<String> idIn(String text) {
        if (text.indexOf("kcp_show", text.length() - LONGEST) < 0) {
            return Optional.empty();
        }
        Matcher footer = LAST_LINE.matcher(text).region(Math.max(0, text.length() - LONGEST), text.length());
        return footer.find() ? Optional.of(footer.group(1)) : Optional.empty();
    }

    private static String size(long lines, long chars) {
        return Text.count(lines, "line") + " (" + Text.number(chars) + " chars)";
    }
}
