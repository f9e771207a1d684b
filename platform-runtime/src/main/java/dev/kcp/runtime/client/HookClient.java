package dev.kcp.runtime.client;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.JsonLimits;
import dev.kcp.runtime.client.wire.Frame;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;

/** {@code kcp hook}: answers each JSON payload on standard input with one line. */
record HookClient(HookRelay relay, boolean persistent) {
    private static final byte[] NOTHING = {'{', '}'};

    void run(InputStream in, OutputStream out) {
        try (JsonParser parser = Messages.JSON.createParser(in)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                var payload = new ByteArrayOutputStream();
                String event = copy(parser, payload);
                Optional<Frame> reply = relay.ask(
                        Frame.Kind.HOOK,
                        persistent ? HookTimeouts.ofPersistent(event) : HookTimeouts.ofCommand(event),
                        payload.toByteArray());
                Messages.writeLine(out, reply.isPresent() ? reply.get().bytes(0) : NOTHING);
            }
        } catch (StreamConstraintsException | OutOfMemoryError _) {
            relay.fault("a hook's payload was passed through: it is " + JsonLimits.WORDS);
            giveUp(in, out);
        } catch (IOException e) {
            relay.fault("kcp hook could not read its payload: "
                    + (e instanceof JsonProcessingException ? "it is not JSON" : Text.cause(e)));
            giveUp(in, out);
        }
    }

    /** Copies one value, and returns the event that it names. */
    private static String copy(JsonParser parser, ByteArrayOutputStream payload) throws IOException {
        String event = "";
        try (JsonGenerator copy = Messages.JSON.createGenerator(payload)) {
            do {
                if (parser.hasToken(JsonToken.VALUE_STRING)
                        && parser.getParsingContext().getNestingDepth() == 1
                        && "hook_event_name".equals(parser.currentName())) {
                    event = parser.getText();
                }
                copy.copyCurrentEventExact(parser);
                if (payload.size() > JsonLimits.MAX_BYTES) {
                    throw new StreamConstraintsException(JsonLimits.WORDS);
                }
            } while (!parser.getParsingContext().inRoot() && parser.nextToken() != null);
        }
        return event;
    }

    /** After text that is not JSON, there is no telling where the next payload begins. The writer may still finish. */
    private static void giveUp(InputStream in, OutputStream out) {
        try {
            Messages.writeLine(out, NOTHING);
            in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException _) {
            // The caller has gone.
        }
    }
}
