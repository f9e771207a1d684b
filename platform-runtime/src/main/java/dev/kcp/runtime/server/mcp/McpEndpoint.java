package dev.kcp.runtime.server.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kcp.api.hook.Session;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.JsonLimits;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.pipeline.savings.Effect;
import dev.kcp.runtime.plugin.tool.BoundTool;
import dev.kcp.runtime.plugin.tool.ToolException;
import dev.kcp.runtime.server.Platform;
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
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The MCP server, on the SDK's stateless one: any request may come on any connection. It is made anew when the tools change. */
public final class McpEndpoint {
    private static final String INSTRUCTIONS = """
            kcp shortens long command output and keeps the full text. A shortened result ends in a [kcp: ...] line with an id.
            kcp_show returns that text; its lines, grep and select arguments return only a part. That is cheaper than running the command again.
            kcp_search finds passages of past sessions, commands and
            output. It helps when the user refers to earlier work, or when a problem may have been solved before.
            kcp_hint gives a command's key flags and traps, in fewer words than --help.
            kcp_execute, kcp_execute_file and kcp_fetch_and_index store a large output, file or page for searching, and return a preview.""";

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

    private final Platform platform;
    private final McpJsonMapper json = new JacksonMcpJsonMapper(new ObjectMapper(
            JsonFactory.builder().streamReadConstraints(JsonLimits.CONSTRAINTS).build()));
    /** By the tools that each serves: those that are listed, and those that answer. */
    private final Map<Map<String, BoundTool<?>>, McpStatelessServerHandler> handlers = new HashMap<>();

    public McpEndpoint(Platform platform) {
        this.platform = platform;
    }

    /** Answers one JSON-RPC request. */
    public byte[] answer(String line, Invocation caller) throws IOException {
        platform.refresh();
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
            platform.meter()
                    .add(Effect.of(new Session("", null, caller.folder(), null), "")
                            .adding(standingText(platform)));
        }
        return json.writeValueAsBytes(requireNonNull(response));
    }

    /** What each session pays for this server: the instructions, the names, and the one schema that is always loaded. */
    public static String standingText(Platform platform) {
        return INSTRUCTIONS
                + McpTools.listed(platform).entrySet().stream()
                        .map(tool -> BoundTool.CLIENT_PREFIX
                                + tool.getKey()
                                + (tool.getKey().equals(ShowTool.NAME)
                                        ? tool.getValue().tool().description()
                                                + tool.getValue().schema()
                                        : ""))
                        .collect(joining());
    }

    private synchronized McpStatelessServerHandler handler(boolean forCall) {
        Map<String, BoundTool<?>> listed = McpTools.listed(platform);
        Map<String, BoundTool<?>> answering = McpTools.named(platform.tools(), true);
        handlers.keySet().removeIf(tools -> !tools.equals(listed) && !tools.equals(answering));
        return handlers.computeIfAbsent(forCall ? answering : listed, this::serve);
    }

    private McpStatelessServerHandler serve(Map<String, BoundTool<?>> tools) {
        var transport = new Transport();
        McpServer.sync(transport)
                .serverInfo("kcp", platform.app().version())
                .instructions(INSTRUCTIONS)
                .capabilities(McpSchema.ServerCapabilities.builder().tools(true).build())
                .jsonMapper(json)
                // Each tool checks its own arguments, with messages that name the fix.
                .jsonSchemaValidator((_, _) -> JsonSchemaValidator.ValidationResponse.asValid("{}"))
                .validateToolInputs(false)
                .immediateExecution(true)
                .tools(tools.entrySet().stream()
                        .map(tool -> specification(tool.getKey(), tool.getValue()))
                        .toList())
                .build();
        return requireNonNull(transport.handler);
    }

    private SyncToolSpecification specification(String name, BoundTool<?> bound) {
        McpSchema.Tool.Builder tool = McpSchema.Tool.builder(
                        name, json, bound.schema().toString())
                .description(bound.tool().description());
        if (bound.tool().isReadOnly()) {
            tool.annotations(
                    McpSchema.ToolAnnotations.builder().readOnlyHint(true).build());
        }
        if (name.equals(ShowTool.NAME)) {
            tool.meta(Map.of("anthropic/alwaysLoad", true, "anthropic/maxResultSizeChars", ShowTool.PAGE + 1_000));
        }
        return new SyncToolSpecification(
                tool.build(), (context, request) -> call(bound, (Invocation) context.get(CALLER), request));
    }

    private McpSchema.CallToolResult call(BoundTool<?> tool, Invocation caller, McpSchema.CallToolRequest request) {
        Object toolUseId = requireNonNullElse(request.meta(), Map.of()).get("claudecode/toolUseId");
        Session session = platform.hooks()
                .shaper()
                .recent()
                .sessionOf(String.valueOf(toolUseId))
                .orElseGet(caller::session);
        String text;
        boolean failed;
        try {
            Reply reply = tool.call(
                    Mappers.SHARED.valueToTree(requireNonNullElse(request.arguments(), Map.of())),
                    new Caller(session, caller.environment(), (_, _) -> {}, InputStream.nullInputStream(), true));
            text = reply.text() + (reply.note().isEmpty() ? "" : "\n[kcp: " + Text.oneLine(reply.note(), 1_000) + "]");
            failed = reply.failed();
        } catch (BadInputException | ToolException e) {
            // It may quote an argument, of any length.
            text = Text.oneLine(String.valueOf(e.getMessage()), 1_000);
            failed = true;
        }
        if (!caller.isProbe()) {
            platform.meter().add(Effect.of(session, request.name()).readingBack(Sample.of(text)));
        }
        return McpSchema.CallToolResult.builder()
                .addTextContent(text)
                .isError(failed)
                .build();
    }
}
