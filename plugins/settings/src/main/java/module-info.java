import org.jspecify.annotations.NullMarked;

/** Edits a user's JSON settings so that nothing else changes, and undoes the edit. */
@NullMarked
module dev.kcp.settings {
    requires transitive com.fasterxml.jackson.databind;
    requires transitive dev.kcp.api;
    requires dev.kcp.support;
    requires transitive org.jspecify;

    exports dev.kcp.settings;
}
