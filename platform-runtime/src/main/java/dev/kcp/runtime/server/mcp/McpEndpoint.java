package dev.kcp.runtime.server.mcp;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kcp.api.agent.McpDialect;
import dev.kcp.api.hook.Session;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.FaultLog;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.JsonLimits;
import dev.kcp.runtime.pipeline.OutputCutter;
import dev.kcp.runtime.pipeline.savings.Effect;
import dev.kcp.runtime.pipeline.savings.Meter;
import dev.kcp.runtime.plugin.tool.BoundTool;
import dev.kcp.runtime.server.maintenance.Maintenance;
import dev.kcp.runtime.server.tool.ShowTool;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The MCP server, on the SDK's stateless one: any request may come on any connection. It is made anew when the tools change. */
public final class McpEndpoint {
    private static final String CALLER = "caller";

    /** Receives the SDK's handler, which is all that a transport is needed for here. */
    private static final class Transport implements McpStatelessServerTransport {
        private @Nullable McpStatelessServerHandler handler;

        @Override
        public void setMcpHandler(McpStatelessServerHandler mcpHandler) {
            handler = mcpHandler;
        }

        @Override
        public Mono<Void> closeGracefully() {
            return Mono.empty();
        }

        @Override
        public List<String> protocolVersions() {
            return List.of(
                    ProtocolVersions.MCP_2024_11_05,
                    ProtocolVersions.MCP_2025_03_26,
                    ProtocolVersions.MCP_2025_06_18,
                    ProtocolVersions.MCP_2025_11_25);
        }
    }

    private final App app;
    private final Meter meter;
    private final Maintenance maintenance;
    private final McpCatalog catalog;
    private final FaultLog faults;
    private final ToolCalls calls;
    private final ObjectMapper mapper = new ObjectMapper(
            JsonFactory.builder().streamReadConstraints(JsonLimits.CONSTRAINTS).build());
    private final McpJsonMapper json = new JacksonMcpJsonMapper(mapper);
    /** All that a server is made from. */
    private record Offer(Map<String, BoundTool<?>> tools, String instructions, List<McpDialect> dialects) {}

    private record Use(boolean allTools, boolean forCall) {}

    private record Server(Offer offer, McpStatelessServerHandler handler) {}

    /** The tools that answer are more than those that are listed, and some clients have fewer of both. */
    private final Map<Use, Server> servers = new HashMap<>();

    public McpEndpoint(App app, Meter meter, Maintenance maintenance, McpCatalog catalog, OutputCutter cutter) {
        this.app = app;
        this.meter = meter;
        this.maintenance = maintenance;
        this.catalog = catalog;
        faults = cutter.faults();
        calls = new ToolCalls(catalog, meter, cutter);
    }

    /** Answers one JSON-RPC request, whose envelope the proxy has checked. */
    public byte[] answer(String line, Invocation caller) throws IOException {
        maintenance.refresh();
        JsonNode message = mapper.readTree(line.substring(line.indexOf('{')));
        String method = message.path("method").asText();
        Object id = mapper.treeToValue(message.path("id"), Object.class);
        var use = new Use(catalog.agents().takesAllTools(caller), method.equals("tools/call"));
        Offer offer = offer(use);
        Optional<JSONRPCError> error = RequestCheck.findError(
                method, message.path("params"), offer.tools().keySet());
        if (error.isPresent()) {
            return json.writeValueAsBytes(McpSchema.JSONRPCResponse.error(id, error.get()));
        }
        McpSchema.JSONRPCResponse response =
                handle(mapper.treeToValue(message, McpSchema.JSONRPCRequest.class), use, offer, caller);
        if (method.equals("tools/list") && !caller.isProbe()) {
            meter.add(Effect.of(new Session("", null, caller.folder(), null), "")
                    .adding(catalog.standingText(withheld(use))));
        }
        return json.writeValueAsBytes(response);
    }

    /** The SDK words its errors with exceptions, so none is passed on. */
    private McpSchema.JSONRPCResponse handle(
            McpSchema.JSONRPCRequest request, Use use, Offer offer, Invocation caller) {
        String cause;
        try {
            McpSchema.JSONRPCResponse response = requireNonNull(handler(use, offer)
                    .handleRequest(McpTransportContext.create(Map.of(CALLER, caller)), request)
                    .block());
            if (response.error() == null) {
                return response;
            }
            cause = response.error().message();
        } catch (RuntimeException e) {
            cause = Text.cause(e);
        }
        if (request.method().equals("initialize")) {
            return error(
                    request,
                    McpSchema.ErrorCodes.INVALID_PARAMS,
                    "Invalid params: capabilities and clientInfo must be objects as the specification has them");
        }
        // A request that the client has cancelled ends here too.
        if (!Thread.currentThread().isInterrupted()) {
            faults.add("the MCP request " + request.method() + " failed: " + cause);
        }
        return error(request, McpSchema.ErrorCodes.INTERNAL_ERROR, "Internal error; 'kcp doctor' says why");
    }

    private static McpSchema.JSONRPCResponse error(McpSchema.JSONRPCRequest request, int code, String message) {
        return McpSchema.JSONRPCResponse.error(request.id(), new JSONRPCError(code, message, null));
    }

    private synchronized McpStatelessServerHandler handler(Use use, Offer offer) {
        Server server = servers.get(use);
        if (server != null && server.offer().equals(offer)) {
            return server.handler();
        }
        // An outdated server would keep an unloaded plugin's classes alive.
        servers.entrySet().removeIf(other -> !other.getValue().offer().equals(offer(other.getKey())));
        McpStatelessServerHandler handler = serve(offer);
        servers.put(use, new Server(offer, handler));
        return handler;
    }

    private Set<String> withheld(Use use) {
        return use.allTools() ? Set.of() : catalog.reachingBeyond(app.readOnlyTools());
    }

    private Offer offer(Use use) {
        Set<String> withheld = withheld(use);
        Map<String, BoundTool<?>> tools = use.forCall() ? catalog.callable() : catalog.listed();
        tools.keySet().removeAll(withheld);
        return new Offer(tools, catalog.instructions(withheld), catalog.agents().mcpDialects());
    }

    private McpStatelessServerHandler serve(Offer offer) {
        var transport = new Transport();
        var annotations = new Annotations(app.readOnlyTools());
        McpServer.sync(transport)
                .serverInfo("kcp", app.version())
                .instructions(offer.instructions())
                .capabilities(McpSchema.ServerCapabilities.builder().tools(true).build())
                .jsonMapper(json)
                // Each tool checks its own arguments, with messages that name the fix.
                .jsonSchemaValidator((_, _) -> JsonSchemaValidator.ValidationResponse.asValid("{}"))
                .validateToolInputs(false)
                .immediateExecution(true)
                .tools(offer.tools().entrySet().stream()
                        .map(tool -> specification(tool.getKey(), tool.getValue(), annotations, offer.dialects()))
                        .toList())
                .build();
        return requireNonNull(transport.handler);
    }

    private SyncToolSpecification specification(
            String name, BoundTool<?> bound, Annotations annotations, List<McpDialect> dialects) {
        McpSchema.Tool.Builder tool = McpSchema.Tool.builder(
                        name, json, bound.schema().toString())
                .description(bound.tool().description())
                .annotations(annotations.of(bound.tool(), name));
        if (name.equals(ShowTool.NAME)) {
            var meta = new TreeMap<String, Object>();
            for (McpDialect dialect : dialects) {
                meta.put(dialect.alwaysLoadField(), true);
                meta.put(dialect.maxResultField(), ShowTool.PAGE + 1_000);
            }
            meta.remove("");
            tool.meta(meta);
        }
        return new SyncToolSpecification(
                tool.build(), (context, request) -> calls.call(bound, (Invocation) context.get(CALLER), request));
    }
}
