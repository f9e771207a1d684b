import org.jspecify.annotations.NullMarked;

/** Runs commands and reads files into the index, and shows only a preview. */
@NullMarked
module dev.kcp.plugins.capture {
    requires dev.kcp.api;
    requires dev.kcp.folders;
    requires dev.kcp.support;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.capture.CapturePlugin;
}
