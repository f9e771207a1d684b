package dev.kcp.runtime.server.mcp;

import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INVALID_PARAMS;
import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.METHOD_NOT_FOUND;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.api.text.Text;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse.JSONRPCError;
import java.util.Optional;
import java.util.Set;

/** Finds the protocol error in a request before the SDK does, whose messages quote its exceptions. */
final class RequestCheck {
    private static final Set<String> METHODS = Set.of("initialize", "ping", "tools/list", "tools/call");

    private RequestCheck() {}

    /** The values of a tool's arguments are not checked here: a mistake in those is a result, for the model to read. */
    static Optional<JSONRPCError> findError(String method, JsonNode params, Set<String> tools) {
        if (!METHODS.contains(method)) {
            return Optional.of(
                    new JSONRPCError(METHOD_NOT_FOUND, "Method not found: " + Text.oneLine(method, 80), null));
        }
        if (!isObjectOrAbsent(params) || !isObjectOrAbsent(params.path("_meta"))) {
            return invalid("params, and its _meta, must be objects");
        }
        return switch (method) {
            case "initialize" ->
                params.path("protocolVersion").isTextual()
                        ? Optional.empty()
                        : invalid("protocolVersion must be a string, such as \"2025-11-25\"");
            case "tools/list" ->
                params.path("cursor").asText("").isEmpty()
                        ? Optional.empty()
                        : invalid("the list has one page, so leave out the cursor");
            case "tools/call" -> findErrorInCall(params, tools);
            default -> Optional.empty();
        };
    }

    private static Optional<JSONRPCError> findErrorInCall(JsonNode params, Set<String> tools) {
        JsonNode name = params.path("name");
        if (!name.isTextual()) {
            return invalid("name must be the name of a tool");
        }
        if (!tools.contains(name.textValue())) {
            return Optional.of(new JSONRPCError(
                    INVALID_PARAMS,
                    "Unknown tool: " + Text.oneLine(name.textValue(), 80) + "; tools/list has the names",
                    null));
        }
        return isObjectOrAbsent(params.path("arguments")) ? Optional.empty() : invalid("arguments must be an object");
    }

    private static boolean isObjectOrAbsent(JsonNode value) {
        return value.isObject() || value.isMissingNode() || value.isNull();
    }

    private static Optional<JSONRPCError> invalid(String cause) {
        return Optional.of(new JSONRPCError(INVALID_PARAMS, "Invalid params: " + cause, null));
    }
}
