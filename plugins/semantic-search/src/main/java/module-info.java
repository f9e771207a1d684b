import org.jspecify.annotations.NullMarked;

/** Finds passages by their meaning, with a model that runs on this machine. */
@NullMarked
module dev.kcp.plugins.semanticsearch {
    requires com.microsoft.onnxruntime;
    requires dev.kcp.api;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.semanticsearch.SemanticSearchPlugin;
}
