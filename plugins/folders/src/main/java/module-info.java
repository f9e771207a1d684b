import org.jspecify.annotations.NullMarked;

/** Finds the files of a folder that are worth indexing, and reads them. */
@NullMarked
module dev.kcp.folders {
    requires dev.kcp.api;
    requires dev.kcp.support;
    requires transitive org.jspecify;
    requires org.eclipse.jgit;
    requires org.yaml.snakeyaml;

    exports dev.kcp.folders;
}
