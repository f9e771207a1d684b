package dev.kcp.runtime.store.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kcp.api.store.Storage;
import dev.kcp.runtime.base.Unescaped;
import java.util.List;

/**
 * Masks secrets. Every store, log and file that kcp writes for a plugin calls this first.
 *
 * <p>It runs on the hook's path, so it makes one pass and tries a rule only where its opening stands. No rule looks
 * further than 64 KB. Masking twice changes nothing, and line numbers stay as they were.
 */
public final class Secrets {
    /** What stands in place of a secret. */
    public static final String MARK = Storage.MASKED;

    private static final RuleTable RULES = new RuleTable(List.of(
            TokenRules.rules(),
            PrivateKeyRules.rules(),
            ConnectionStringRules.rules(),
            CommandRules.rules(),
            CallRules.rules(),
            BlockRules.rules(),
            KeywordRules.rules()));

    private Secrets() {}

    /** The text without its secrets; the same instance if it has none. */
    public static String mask(String text) {
        // A colour code between a name and its value would hide the secret from the rules.
        Unescaped plain = Unescaped.withoutColours(text);
        return plain.redact(RULES.find(plain.text()), MARK);
    }

    /** Masks bytes, which stay exact also where they are not UTF-8, because Latin-1 maps each byte to a character. */
    public static byte[] mask(byte[] bytes) {
        String text = new String(bytes, ISO_8859_1);
        String masked = mask(text);
        return masked.equals(text) ? bytes : masked.getBytes(ISO_8859_1);
    }

    /** Whether the whole value of a field, as in JSON, is a secret by the field's name and its own look. */
    public static boolean isSecretField(String name, String value) {
        SecretName secretName = SecretName.of(name.replace(' ', '_'));
        return secretName != null
                && (ValueClassifier.isSecret(secretName, value, Syntax.LITERAL)
                        || HeaderRules.holdsSecret(secretName, value));
    }
}
