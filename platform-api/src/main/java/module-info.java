import org.jspecify.annotations.NullMarked;

/** Everything that a kcp plugin compiles against. Start at {@link dev.kcp.api.Plugin}. */
@NullMarked
module dev.kcp.api {
    requires transitive org.jspecify;

    exports dev.kcp.api;
    exports dev.kcp.api.agent;
    exports dev.kcp.api.config;
    exports dev.kcp.api.file;
    exports dev.kcp.api.hook;
    exports dev.kcp.api.install;
    exports dev.kcp.api.job;
    exports dev.kcp.api.json;
    exports dev.kcp.api.monitor;
    exports dev.kcp.api.project;
    exports dev.kcp.api.search;
    exports dev.kcp.api.service;
    exports dev.kcp.api.store;
    exports dev.kcp.api.text;
    exports dev.kcp.api.tool;
    exports dev.kcp.api.transcript;
}
