import org.jspecify.annotations.NullMarked;

/** What several plugins need: running a child with a time limit, and reading a user's file or one that grows. */
@NullMarked
module dev.kcp.support {
    requires dev.kcp.api;
    requires transitive org.jspecify;
    requires org.yaml.snakeyaml;

    exports dev.kcp.support;
}
