import org.jspecify.annotations.NullMarked;

/** What several plugins need: running a child with a time limit, reading a user's file or one that grows, and an agent's hooks. */
@NullMarked
module dev.kcp.support {
    requires transitive dev.kcp.api;
    requires transitive org.jspecify;
    requires org.yaml.snakeyaml;

    exports dev.kcp.support;
}
