package dev.kcp.runtime.store.secret;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.kcp.api.store.Storage;
import dev.kcp.runtime.base.Regexes;
import dev.kcp.runtime.base.Unescaped;
import java.util.BitSet;
import java.util.List;

/** The kinds of secret that a team has added, as RE2 patterns, which take linear time whatever they are. */
public final class CustomPatterns {
    public static final CustomPatterns NONE = new CustomPatterns(List.of());

    private final List<Pattern> patterns;

    /** Takes patterns that have passed {@link Regexes#checkMaskPattern}. */
    public CustomPatterns(List<String> regexes) {
        patterns = regexes.stream()
                .distinct()
                .map(regex -> Pattern.compile(regex, Pattern.MULTILINE))
                .toList();
    }

    public boolean isEmpty() {
        return patterns.isEmpty();
    }

    /** Colour codes hide nothing, line numbers stay, and masking twice changes nothing. */
    public String mask(String text) {
        if (patterns.isEmpty()) {
            return text;
        }
        Unescaped plain = Unescaped.withoutColours(text);
        return plain.redact(find(plain.text()), Storage.MASKED);
    }

    private BitSet find(String text) {
        var secret = new BitSet();
        for (Pattern pattern : patterns) {
            int group = Math.min(1, pattern.groupCount());
            for (Matcher match = pattern.matcher(text); match.find(); ) {
                // In an alternative without the group, the whole match is the secret.
                int part = match.start(group) < 0 ? 0 : group;
                secret.set(match.start(part), match.end(part));
            }
        }
        for (String mark : secret.isEmpty() ? List.<String>of() : List.of(Storage.MASKED, Storage.FORGOTTEN)) {
            for (int at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
                secret.clear(at, at + mark.length());
            }
        }
        return secret;
    }
}
