package dev.kcp.plugins.contextbudget;

import java.time.Instant;

/**
 * A file, command or page whose text is in the context.
 *
 * @param folder where the agent was when it last used it
 */
record Source(String name, long tokens, long uses, String folder, Instant time) {
    Source plus(Source later) {
        return new Source(name, tokens + later.tokens, uses + later.uses, later.folder, later.time);
    }

    Source minus(long freed) {
        return new Source(name, tokens - freed, uses, folder, time);
    }
}
