package dev.kcp.runtime.store.secret;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A text that is being searched, and the characters that the rules have hidden so far. */
final class Scan {
    /** No rule reads further than this from its opening. */
    static final int MAX_REACH = 60_000;

    private static final int MAX_CACHED_NAMES = 10_000;

    private final String text;
    private final BitSet hidden = new BitSet(0);
    private final Map<String, Optional<SecretName>> names = new HashMap<>();
    private int namesReadTo;

    Scan(String text) {
        this.text = text;
    }

    String text() {
        return text;
    }

    BitSet hidden() {
        return hidden;
    }

    /** Hides these characters, unless they begin with the mark of an earlier masking. */
    void hide(int start, int end) {
        if (start < end && !text.startsWith(Secrets.MARK, start)) {
            hidden.set(start, end);
        }
    }

    /** Hides the value if it is a secret under this name, and says whether it is. */
    boolean hideIfSecret(SecretName name, Candidate value, Syntax syntax) {
        boolean secret = ValueClassifier.isSecret(name, value.text(), value.quoted() ? syntax.inQuotes() : syntax);
        if (secret) {
            hide(value.start(), value.end(this));
        }
        return secret;
    }

    /** This is {@link SecretName#of} with a cache, because code repeats its names. */
    @Nullable
    SecretName name(String written) {
        if (names.size() > MAX_CACHED_NAMES) {
            names.clear();
        }
        return names.computeIfAbsent(written, _ -> Optional.ofNullable(SecretName.of(written)))
                .orElse(null);
    }

    /** A name may hold several keywords, so this tells whether the one at a position was dealt with. */
    boolean hasReadNameAt(int at) {
        return at < namesReadTo;
    }

    void readNameTo(int end) {
        namesReadTo = end;
    }

    /** The character at a position. Outside the text it is a line feed, so the text's ends act as those of a line. */
    char at(int index) {
        return index < 0 || index >= text.length() ? '\n' : text.charAt(index);
    }

    boolean isAnyOf(int index, String characters) {
        return characters.indexOf(at(index)) >= 0;
    }

    boolean has(int index, String prefix) {
        return text.startsWith(prefix, index);
    }

    /** The first position from {@code index} on that holds none of these characters, at most 200 further. */
    int skip(int index, String characters) {
        int end = index;
        while (end < text.length() && end - index < 200 && isAnyOf(end, characters)) {
            end++;
        }
        return end;
    }

    /** Whether the character stands within {@code length} of a position, in the same line. */
    boolean hasAhead(int index, int length, char wanted) {
        for (int ahead = index; ahead - index < length && at(ahead) != '\n'; ahead++) {
            if (at(ahead) == wanted) {
                return true;
            }
        }
        return false;
    }

    /** The match that begins exactly at a position. */
    @Nullable
    Matcher match(Pattern pattern, int index) {
        if (index > text.length()) {
            return null;
        }
        Matcher matcher = pattern.matcher(text)
                .useTransparentBounds(true)
                .region(index, Math.min(text.length(), index + MAX_REACH));
        return matcher.lookingAt() ? matcher : null;
    }

    /** Up to {@code length} characters before a position. */
    String before(int index, int length) {
        return text.substring(Math.max(0, index - length), index);
    }
}
