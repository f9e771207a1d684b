import org.jspecify.annotations.NullMarked;

/** Keeps folders and Obsidian vaults searchable, with their properties, tags and links. */
@NullMarked
module dev.kcp.plugins.knowledgesync {
    requires dev.kcp.api;
    requires dev.kcp.folders;
    requires org.commonmark;
    requires org.yaml.snakeyaml;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.knowledgesync.KnowledgeSyncPlugin;
}
