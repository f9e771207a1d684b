import org.jspecify.annotations.NullMarked;

/** Runs plugins. It exports nothing: plugins and the runtime meet only through {@code dev.kcp.api}. */
@NullMarked
module dev.kcp.runtime {
    requires dev.kcp.api;
    requires com.fasterxml.jackson.databind;
    requires com.fasterxml.jackson.dataformat.yaml;
    requires info.picocli;
    requires io.modelcontextprotocol.sdk.mcp.core;
    requires io.modelcontextprotocol.sdk.mcp.json.jackson2;
    requires java.logging;
    requires java.sql;
    requires jdk.httpserver;
    requires jmespath.core;
    requires jmespath.jackson;
    requires jtokkit;
    requires org.apache.opennlp.tools;
    requires org.pf4j;
    requires org.reactivestreams;
    requires org.xerial.sqlitejdbc;
    requires org.yaml.snakeyaml;
    requires re2j;
    requires reactor.core;

    // The MCP SDK is an automatic module, and so cannot require these for itself.
    requires com.networknt.schema;
    requires java.net.http;
    requires org.slf4j;

    opens dev.kcp.runtime.store.backup to
            com.fasterxml.jackson.databind;
    opens dev.kcp.runtime.store.mask to
            com.fasterxml.jackson.databind;
    opens dev.kcp.runtime.store.sqlite to
            com.fasterxml.jackson.databind;
    opens dev.kcp.runtime.store.usage to
            com.fasterxml.jackson.databind;
    opens dev.kcp.runtime.server.cli to
            info.picocli,
            com.fasterxml.jackson.databind;
    opens dev.kcp.runtime.pipeline to
            com.fasterxml.jackson.databind;
    opens dev.kcp.runtime.pipeline.savings to
            com.fasterxml.jackson.databind;
    opens dev.kcp.runtime.server.tool to
            com.fasterxml.jackson.databind;

    uses dev.kcp.api.Plugin;

    provides org.slf4j.spi.SLF4JServiceProvider with
            dev.kcp.runtime.plugin.PluginLogs;
}
