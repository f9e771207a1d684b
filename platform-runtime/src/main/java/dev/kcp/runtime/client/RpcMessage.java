package dev.kcp.runtime.client;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.kcp.runtime.base.JsonLimits;
import java.io.IOException;
import java.util.Arrays;

/** As much of a JSON-RPC message as the proxy needs to route it. Absent parts are empty. */
final class RpcMessage {
    private static final JsonFactory JSON =
            JsonFactory.builder().streamReadConstraints(JsonLimits.CONSTRAINTS).build();

    private final byte[] line;
    private String id = "";
    private String method = "";
    private String tool = "";
    private String cancelledId = "";
    private String protocolVersion = "";
    private String clientName = "";
    private String clientVersion = "";
    private String hookEvent = "";
    private String version = "";
    private boolean hasBadId;
    private boolean isResponse;
    private int argumentsStart;
    private int argumentsEnd;

    private RpcMessage(byte[] line) {
        this.line = line;
    }

    /** Throws if the line is not one JSON value. Whether that is a message, {@link #defect} says. */
    static RpcMessage parse(byte[] line) throws IOException {
        var message = new RpcMessage(line);
        try (JsonParser parser = JSON.createParser(line)) {
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                message.readFields(parser, "");
            } else {
                parser.skipChildren();
            }
            if (parser.nextToken() != null) {
                throw new IOException("more than one JSON value");
            }
        }
        return message;
    }

    private void readFields(JsonParser parser, String prefix) throws IOException {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = prefix.concat(parser.currentName());
            parser.nextToken();
            switch (name) {
                case "jsonrpc" -> version = string(parser);
                case "id" -> {
                    id = asJson(parser);
                    hasBadId = id.isEmpty();
                }
                case "result", "error" -> isResponse = true;
                case "method" -> method = string(parser);
                case "params.name" -> tool = parser.getText();
                case "params.requestId" -> cancelledId = asJson(parser);
                case "params.protocolVersion" -> protocolVersion = parser.getText();
                case "params.arguments" -> {
                    argumentsStart = (int) parser.currentTokenLocation().getByteOffset();
                    if (parser.isExpectedStartObjectToken()) {
                        readFields(parser, "params.arguments.");
                    }
                    argumentsEnd = (int) parser.skipChildren().currentLocation().getByteOffset();
                }
                case "params.arguments.hook_event_name" -> hookEvent = parser.getText();
                case "params.clientInfo.name" -> clientName = parser.getText();
                case "params.clientInfo.version" -> clientVersion = parser.getText();
                default -> {
                    if ((name.equals("params") || name.equals("params.clientInfo"))
                            && parser.isExpectedStartObjectToken()) {
                        readFields(parser, name.concat("."));
                    }
                }
            }
            parser.skipChildren();
        }
    }

    private static String string(JsonParser parser) throws IOException {
        return parser.hasToken(JsonToken.VALUE_STRING) ? parser.getText() : "";
    }

    /** An id as JSON; empty if the value cannot be one. */
    private static String asJson(JsonParser parser) throws IOException {
        return parser.hasToken(JsonToken.VALUE_NUMBER_INT)
                        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER
                ? parser.getText()
                : parser.hasToken(JsonToken.VALUE_STRING) ? Messages.quote(parser.getText()) : "";
    }

    /** Why this is no request, notification or response; empty if it is one. */
    String defect() {
        if (isResponse && method.isEmpty()) {
            return "";
        }
        if (!version.equals("2.0") || method.isEmpty()) {
            return "a message is one object, with \"jsonrpc\": \"2.0\" and the name of a method";
        }
        return hasBadId ? "an id is a string or a whole number" : "";
    }

    byte[] line() {
        return line;
    }

    /** The id as JSON; empty for a notification. */
    String id() {
        return id;
    }

    String method() {
        return method;
    }

    boolean isHook() {
        return !id.isEmpty() && method.equals("tools/call") && tool.equals("kcp_hook");
    }

    byte[] arguments() {
        return Arrays.copyOfRange(line, argumentsStart, argumentsEnd);
    }

    String cancelledId() {
        return cancelledId;
    }

    String protocolVersion() {
        return protocolVersion;
    }

    String clientName() {
        return clientName;
    }

    String clientVersion() {
        return clientVersion;
    }

    String hookEvent() {
        return hookEvent;
    }
}
