import org.jspecify.annotations.NullMarked;

/** Writes sessions and search results as notes of an Obsidian vault. */
@NullMarked
module dev.kcp.plugins.obsidianexport {
    requires dev.kcp.api;
    requires dev.kcp.support;
    requires io.github.javadiffutils;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.obsidianexport.ObsidianExportPlugin;
}
