package dev.kcp.runtime.secret;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The name before an {@code =} or {@code :}, where it says that a secret follows.
 *
 * @param start where it begins in the text
 * @param name in lower case, without separators
 */
record SecretName(int start, String name, Kind kind, boolean inUrl) {
    enum Kind {
        /** Its value is always a secret. */
        CERTAIN,
        /** It also occurs in ordinary output, as in "Unexpected token: }". The value has to look the part. */
        LIKELY,
        /** Its value is a secret, and may hold spaces. */
        HEADER
    }

    private static final Map<Kind, List<String>> ENDINGS = new EnumMap<>(Map.of(
            Kind.CERTAIN,
                    List.of(
                            "password",
                            "passwd",
                            "passphrase",
                            "pwd",
                            "secret",
                            "apikey",
                            "accesskey",
                            "secretkey",
                            "privatekey",
                            "accountkey",
                            "signingkey",
                            "encryptionkey",
                            "masterkey",
                            "secretkeybase",
                            "clientkeydata",
                            "authtoken",
                            "accesstoken",
                            "sshpass"),
            Kind.LIKELY, List.of("token", "credential", "credentials", "auth", "signature"),
            Kind.HEADER, List.of("authorization", "cookie")));

    /** With these end all the names above; most separators in a log are dismissed by this alone. */
    private static final String LAST_LETTERS = "detyansehlgDETYANSEHLG";

    private static final int LONGEST = 64;
    private static final Pattern PASS = Pattern.compile("(?i).*[_.-]pass|(?-i:pass|.*[a-z]Pass)");

    /** As in Kubernetes and ECS, where a variable is a {@code name} field followed by a {@code value} field. */
    private static final Pattern NAME_FIELD = Pattern.compile("(?i:name)\"?: *\"?([\\w.-]++)\"?,?[\\s+-]*+\"?$");

    static @Nullable SecretName before(String text, int separator, boolean colon) {
        int end = separator;
        while (end > 0 && separator - end < 40 && " \t\"'\\]*`".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        if (end < 3 || LAST_LETTERS.indexOf(text.charAt(end - 1)) < 0) {
            return null;
        }
        int start = end;
        while (start > 0 && end - start < LONGEST && isNamePart(text.charAt(start - 1))) {
            start--;
        }
        String written = text.substring(start, end);
        if (colon && written.equalsIgnoreCase("value")) {
            Matcher field = NAME_FIELD.matcher(text).region(Math.max(0, start - 2 * LONGEST), start);
            written = field.find() ? field.group(1) : written;
        }
        char before = start == 0 ? ' ' : text.charAt(start - 1);
        String name = written.toLowerCase(Locale.ROOT)
                .replace("_", "")
                .replace("-", "")
                .replace(".", "");
        boolean inUrl = before == '?' || before == '&';
        boolean pass = name.endsWith("pass") && PASS.matcher(written).matches() && !(colon && name.equals("pass"));
        Kind byEnding = kindOf(name);
        Kind named = byEnding == null && written.endsWith("_KEY") ? Kind.LIKELY : byEnding;
        Kind kind = pass || (inUrl && (name.equals("sig") || name.equals("key"))) ? Kind.CERTAIN : named;
        // Such as "/etc/passwd: Permission denied".
        boolean file = colon && before == '/';
        return kind == null || file ? null : new SecretName(start, name, kind, inUrl);
    }

    private static @Nullable Kind kindOf(String name) {
        for (Map.Entry<Kind, List<String>> endings : ENDINGS.entrySet()) {
            for (String ending : endings.getValue()) {
                if (name.endsWith(ending)) {
                    return endings.getKey();
                }
            }
        }
        return null;
    }

    private static boolean isNamePart(char c) {
        return c < 128 && (Character.isLetterOrDigit(c) || c == '_' || c == '-' || c == '.');
    }
}
