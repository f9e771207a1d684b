package dev.kcp.runtime.store.sqlite;

import dev.kcp.runtime.store.secret.Secrets;

/** An SQL argument that is bound as it is. Plugins cannot make one. */
public record RawArgument(Object value) {
    /** An id, which must still be found if the user has kcp forget a word in it. */
    public static RawArgument name(String id) {
        return new RawArgument(Secrets.mask(id));
    }
}
