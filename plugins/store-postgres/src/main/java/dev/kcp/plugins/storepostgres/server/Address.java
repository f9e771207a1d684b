package dev.kcp.plugins.storepostgres.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.config.Setting;
import java.net.InetAddress;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A database, and the role that connects to it. It never holds a password: the driver finds that in {@code ~/.pgpass}.
 *
 * @param role null for the name of the user's account
 * @param place such as {@code db.example.com:5432/kcp}
 * @param options those of TLS, with their question mark
 */
public record Address(@Nullable String role, String place, String options) {
    private static final String OPTION = "ssl(?:mode|rootcert|cert|key)=[^&\\s]+";
    private static final Pattern FORM =
            Pattern.compile("(?i:postgres(?:ql)?)://(?:((?:[^:@/\\s%+]|%\\p{XDigit}{2})+)@)?"
                    + "((?:[\\w.-]+|\\[[\\p{XDigit}:]+])(?::\\d{1,5})?/[\\w.%-]+)((?:\\?" + OPTION + "(?:&" + OPTION
                    + "){0,3})?)");

    /** Declares a key of {@code config.yaml} whose value is an address. */
    public static Setting<String> setting(String key, String description) {
        return Setting.matching(
                key,
                FORM,
                "must be like postgres://ROLE@HOST:5432/DATABASE, with the password in ~/.pgpass and not here",
                description);
    }

    /** Reads the value of such a setting. */
    public static Optional<Address> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches()
                ? Optional.of(new Address(
                        parts.group(1) == null ? null : URLDecoder.decode(parts.group(1), UTF_8),
                        parts.group(2),
                        parts.group(3)))
                : Optional.empty();
    }

    /** Whether the server is on this machine, going by the host as it is written, since DNS can be forged. */
    boolean isLoopback() {
        String host = place.replaceFirst("(:\\d+)?/.*", "");
        try {
            return host.equalsIgnoreCase("localhost")
                    || InetAddress.ofLiteral(host).isLoopbackAddress();
        } catch (IllegalArgumentException _) {
            return false;
        }
    }

    /** The URL, in the form that {@link #parse} reads back. */
    String url() {
        return "postgres://"
                + (role == null ? "" : URLEncoder.encode(role, UTF_8).replace("+", "%20") + "@") + place + options;
    }

    @Override
    public String toString() {
        return (role == null ? "" : role + "@") + place;
    }
}
