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
    private String clientVersion = "";
    private String hookEvent = "";
    private int argumentsStart;
    private int argumentsEnd;

    private RpcMessage(byte[] line) {
        this.line = line;
    }

    static RpcMessage parse(byte[] line) throws IOException {
        var message = new RpcMessage(line);
        try (JsonParser parser = JSON.createParser(line)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new IOException("not a JSON object");
            }
            message.readFields(parser, "");
        }
        return message;
    }

    private void readFields(JsonParser parser, String prefix) throws IOException {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = prefix.concat(parser.currentName());
            parser.nextToken();
            switch (name) {
                case "id" -> id = asJson(parser);
                case "method" -> method = parser.getText();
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

    private static String asJson(JsonParser parser) throws IOException {
        return parser.currentToken().isNumeric()
                ? parser.getText()
                : parser.hasToken(JsonToken.VALUE_STRING) ? Messages.quote(parser.getText()) : "";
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

    String clientVersion() {
        return clientVersion;
    }

    String hookEvent() {
        return hookEvent;
    }
}
