package dev.kcp.api.config;

import java.util.Map;

/**
 * A {@linkplain dev.kcp.api.service.Service service} that names keys which users may know from another program or an
 * earlier version. kcp still reports such a key as a mistake, and says what to do instead.
 *
 * @param advice by the old key in lower case: the end of the message, such as "use capture.head_ratio"
 * @apiNote Experimental.
 * @since 1.1
 */
public record FormerKeys(Map<String, String> advice) {
    /** Keeps an unmodifiable copy. */
    public FormerKeys {
        advice = Map.copyOf(advice);
    }
}
