import org.jspecify.annotations.NullMarked;

/** Brings in what kcp-memory, kcp-commands and bpcontext stored. */
@NullMarked
module dev.kcp.plugins.legacyimport {
    requires dev.kcp.api;
    requires dev.kcp.manifests;
    requires dev.kcp.support;
    requires org.tomlj;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.legacyimport.LegacyImportPlugin;
}
