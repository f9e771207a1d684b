package dev.kcp.plugins.syntaxhints;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.hook.Session;
import dev.kcp.manifests.ManifestFile;

/**
 * Something that a context was told.
 *
 * @param key the manifest, or the program if it has none
 * @param topic what is not told twice in one context, among hints of this kind
 */
record Hint(Session session, Kind kind, String key, String topic, int chars) {
    enum Kind {
        BLOCK,
        USAGE_ERROR,
        PROJECT
    }

    /** The key by which a context is given a hint only once. It is a digest, since it may hold what the agent typed. */
    String mark() {
        return kind + " " + ManifestFile.digest((session.agentId() + " " + topic).getBytes(UTF_8));
    }

    String agent() {
        return requireNonNullElse(session.agentId(), "");
    }

    /** Whether it counts against the cap. What the agent asked for, or printed itself, has no characters and does not. */
    boolean counts() {
        return chars > 0 && kind != Kind.PROJECT;
    }
}
