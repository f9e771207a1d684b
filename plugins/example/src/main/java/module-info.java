import org.jspecify.annotations.NullMarked;

/** Keeps notes, and shows each extension point once. */
@NullMarked
module dev.kcp.plugins.example {
    requires dev.kcp.api;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.example.ExamplePlugin;
}
