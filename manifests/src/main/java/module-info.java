import org.jspecify.annotations.NullMarked;

/** Loads command manifests, and finds the commands in a shell line. */
@NullMarked
module dev.kcp.manifests {
    requires dev.kcp.api;
    requires dev.kcp.support;
    requires transitive org.jspecify;
    requires org.yaml.snakeyaml;
    requires re2j;

    exports dev.kcp.manifests;
}
