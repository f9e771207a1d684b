import org.jspecify.annotations.NullMarked;

/** Shows savings, sessions, cuts and health on a local page. */
@NullMarked
module dev.kcp.plugins.dashboard {
    requires dev.kcp.api;
    requires dev.kcp.support;
    requires org.commonmark;
    requires org.commonmark.ext.gfm.tables;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.dashboard.DashboardPlugin;
}
