package dev.kcp.runtime.server.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kcp.api.agent.McpDialect;
import dev.kcp.api.hook.Session;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.JsonLimits;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.pipeline.OutputCutter;
import dev.kcp.runtime.pipeline.savings.Effect;
import dev.kcp.runtime.pipeline.savings.Meter;
import dev.kcp.runtime.plugin.tool.BoundTool;
import dev.kcp.runtime.plugin.tool.ToolException;
import dev.kcp.runtime.server.maintenance.Maintenance;
import dev.kcp.runtime.server.tool.ShowTool;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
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
    private final OutputCutter cutter;
    private final McpJsonMapper json = new JacksonMcpJsonMapper(new ObjectMapper(
            JsonFactory.builder().streamReadConstraints(JsonLimits.CONSTRAINTS).build()));
    /** All that a server is made from. */
    private record Offer(Map<String, BoundTool<?>> tools, String instructions, List<McpDialect> dialects) {}

    /** One for the tools that are listed, and one for those that answer. */
    private final Map<Offer, McpStatelessServerHandler> handlers = new HashMap<>();

    public McpEndpoint(App app, Meter meter, Maintenance maintenance, McpCatalog catalog, OutputCutter cutter) {
        this.app = app;
        this.meter = meter;
        this.maintenance = maintenance;
        this.catalog = catalog;
        this.cutter = cutter;
    }

    /** Answers one JSON-RPC request. */
    public byte[] answer(String line, Invocation caller) throws IOException {
        maintenance.refresh();
        McpSchema.JSONRPCRequest request = json.readValue(line, McpSchema.JSONRPCRequest.class);
        McpSchema.JSONRPCResponse response;
        try {
            response = handler(request.method().equals("tools/call"))
                    .handleRequest(McpTransportContext.create(Map.of(CALLER, caller)), request)
                    .block();
        } catch (RuntimeException e) {
            response = McpSchema.JSONRPCResponse.error(
                    request.id(),
                    e instanceof McpError known
                            ? known.getJsonRpcError()
                            : new McpSchema.JSONRPCResponse.JSONRPCError(
                                    McpSchema.ErrorCodes.INVALID_PARAMS, Text.cause(e), null));
        }
        if (request.method().equals("tools/list") && !caller.isProbe()) {
            meter.add(
                    Effect.of(new Session("", null, caller.folder(), null), "").adding(catalog.standingText()));
        }
        return json.writeValueAsBytes(requireNonNull(response));
    }

    private synchronized McpStatelessServerHandler handler(boolean forCall) {
        var listed = new Offer(
                catalog.listed(), catalog.instructions(), catalog.agents().mcpDialects());
        var callable = new Offer(catalog.callable(), listed.instructions(), listed.dialects());
        handlers.keySet().removeIf(offer -> !offer.equals(listed) && !offer.equals(callable));
        return handlers.computeIfAbsent(forCall ? callable : listed, this::serve);
    }

    private McpStatelessServerHandler serve(Offer offer) {
        var transport = new Transport();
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
                        .map(tool -> specification(tool.getKey(), tool.getValue(), offer.dialects()))
                        .toList())
                .build();
        return requireNonNull(transport.handler);
    }

    private SyncToolSpecification specification(String name, BoundTool<?> bound, List<McpDialect> dialects) {
        McpSchema.Tool.Builder tool = McpSchema.Tool.builder(
                        name, json, bound.schema().toString())
                .description(bound.tool().description());
        if (bound.tool().isReadOnly()) {
            tool.annotations(
                    McpSchema.ToolAnnotations.builder().readOnlyHint(true).build());
        }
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
                tool.build(), (context, request) -> call(bound, (Invocation) context.get(CALLER), request));
    }

    private McpSchema.CallToolResult call(BoundTool<?> tool, Invocation caller, McpSchema.CallToolRequest request) {
        Map<String, Object> meta = requireNonNullElse(request.meta(), Map.of());
        Session session = catalog.agents().mcpDialects().stream()
                .flatMap(dialect -> cutter.recent().sessionOf(String.valueOf(meta.get(dialect.callIdField()))).stream())
                .findFirst()
                .orElseGet(() -> catalog.agents().callerOf(caller).session());
        String text;
        boolean failed;
        IntStream baselines = IntStream.empty();
        try {
            Reply reply = tool.call(
                    Mappers.SHARED.valueToTree(requireNonNullElse(request.arguments(), Map.of())),
                    new Caller(session, caller.environment(), (_, _) -> {}, InputStream.nullInputStream(), true));
            text = reply.text() + (reply.note().isEmpty() ? "" : "\n[kcp: " + Text.oneLine(reply.note(), 1_000) + "]");
            failed = reply.failed();
            baselines = reply.previewOf().stream()
                    .mapToInt(one -> catalog.agents().baseline(one.call(), one.failed(), one.chars()));
        } catch (BadInputException | ToolException e) {
            // It may quote an argument, of any length.
            text = Text.oneLine(String.valueOf(e.getMessage()), 1_000);
            failed = true;
        }
        if (!caller.isProbe()) {
            Effect effect = Effect.of(session, request.name());
            meter.add(
                    cutter.own().readsBack(String.valueOf(request.arguments()))
                            ? effect.readingBack(Sample.of(text))
                            : effect.withReply(Sample.of(text), baselines));
        }
        return McpSchema.CallToolResult.builder()
                .addTextContent(text)
                .isError(failed)
                .build();
    }
}
