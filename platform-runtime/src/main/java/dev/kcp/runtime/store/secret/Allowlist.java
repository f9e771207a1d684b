package dev.kcp.runtime.store.secret;

import java.util.regex.Pattern;

/** The values that are no secret under any name. */
final class Allowlist {
    /** The pattern recurses on repeated groups, so a longer value could overflow the stack. */
    private static final int MAX_PLACEHOLDER = 500;

    /** These are variables of shells and templates, formats, blanks to fill in, and what a tool has masked. */
    private static final Pattern PLACEHOLDER = Pattern.compile(
            "(?s)\\[(?:masked|forgotten).*|.*(?:\\$\\{|\\{\\{|#\\{|<%|\\*{3}).*"
                    + "|\\\\?\\$\\(.*|\\\\?\\$(?:[A-Z_][A-Z0-9_]*|\\d|(?:env:)?[A-Za-z_.]+\\d?(?:(?:->|\\[).*)?)|\\(\\(.*"
                    + "|%(?:\\(\\w+\\))?[-+#.\\d]*[a-z@](?:\\\\n)?|%[\\w():]+%|@[A-Za-z_.]+@|__[A-Za-z_]+__|\\$?\\{[\\w.!:\\[\\]()]{0,60}}?"
                    + "|<[A-Za-z][A-Za-z0-9 _.:|/-]*>?|[\\[(][A-Za-z _-]+[\\])]?|[^A-Za-z0-9\\u00c0-\\uffff]*|.{0,12}(?:\\.\\.\\.|\u2026|\u00e2\u0080\u00a6)"
                    + "|(?:\u00e2\u0080\u00a2|\u2022)+|(?i:(?:[a-z]{1,8}[_-]){0,2}x{3,}(?:[_-]x+)*|(?:your|insert|enter|replace)[_ -].*"
                    + "|.*[_-]here|redacted|masked|hidden|filtered|placeholder|(?-i:PASSWORD|TOKEN|SECRET|PASS)|todo|tbd|n/a|true|false|null|none|nil|undefined|yes|no|on|off)");

    /** These are paths, URLs and references to a store of secrets. */
    private static final Pattern LOCATION = Pattern.compile(
            "(?s)(?:~|\\.{1,2})/.*|/[a-z.][\\w.-]*(?:/[\\w.@-]*)+|/(?:[a-z]{2,10}|Users/.*)|[A-Z]:[\\\\/].*|[a-z][a-z0-9+]*://.*"
                    + "|id=.*|(?:arn|vault|file|env|classpath|ref|urn):.*|projects/.*"
                    + "|[\\w./-]+\\.(?:pem|key|json|txt|crt|p12|jks|ya?ml|env|pub|js|ts|py|html|go|java)(?::\\d+)*");

    /** These are regular expressions, escaped text, rules of validation, and what stands in brackets. */
    private static final Pattern NOTATION = Pattern.compile(
            "(?s)(?:\\^?\\[[^\\]]*-|\\(\\?|\\^[(\\\\]|&amp;).*|.*\\\\u[1-9A-F]\\p{XDigit}{3}.*|.*\\\\u00[C-F].*|[a-z_]{3,}(?::[\\w,]+)?(?:\\|[a-z_]{3,}(?::[\\w,]+)?){1,9}|\\([\\w.,~+-]*\\)?");

    /** These are algorithms, types, versions, amounts and dates, which mix letters and digits as passwords do. */
    private static final Pattern STANDARD = Pattern.compile(
            "(?i)(?:sha|md|aes|rsa|hs|rs|es|utf|base|u?int|[uif]|float|x|oauth|pbkdf|argon|ed|pkcs|ipv|https?|tlsv?|v|bytes|secp|iso|win"
                    + "|scram-sha|PBEWith[A-Za-z]+|hmac-?sha|ntlmv?|krb|ec|arg|param|str|val|var|pkcs#)[-_]?\\d{1,3}(?:[._-]\\w+|[a-z]{0,2}|519|And\\w+)"
                    + "|0x\\p{XDigit}{1,16}L?|v?\\d+(?:\\.[\\dx]+)+\\S*|[~^<>=]+ ?\\d.*|\\d{1,4}(?:ms|[smhd]|px|kb|mb)|\\d{4}-\\d\\d-\\d\\d.*");

    private Allowlist() {}

    static boolean matches(String value) {
        return isPlaceholder(value)
                || LOCATION.matcher(value).matches()
                || NOTATION.matcher(value).matches()
                // The body of a key has its own rule, which keeps the first and the last line.
                || value.startsWith("-----")
                || (value.length() < 26 && STANDARD.matcher(value).matches() && !value.endsWith("123"));
    }

    static boolean isPlaceholder(String value) {
        return value.length() <= MAX_PLACEHOLDER
                && PLACEHOLDER.matcher(value).matches()
                && !(value.startsWith("{") && Identifiers.isRandom(value));
    }
}
