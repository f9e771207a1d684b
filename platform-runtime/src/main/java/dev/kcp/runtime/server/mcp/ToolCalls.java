package dev.kcp.runtime.server.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.service.ReplyListener;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.pipeline.OutputCutter;
import dev.kcp.runtime.pipeline.savings.Effect;
import dev.kcp.runtime.pipeline.savings.Meter;
import dev.kcp.runtime.plugin.tool.BoundTool;
import dev.kcp.runtime.plugin.tool.ToolException;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Answers {@code tools/call}. Whatever goes wrong in a tool is a result, which the model can act on. */
record ToolCalls(McpCatalog catalog, Meter meter, OutputCutter cutter) {
    McpSchema.CallToolResult call(BoundTool<?> tool, Invocation process, McpSchema.CallToolRequest request) {
        Map<String, Object> arguments = requireNonNullElse(request.arguments(), Map.of());
        Optional<Session> announced = announcedSession(request);
        Session session =
                announced.orElseGet(() -> catalog.agents().callerOf(process).session());
        var caller = new Caller(session, process.environment(), (_, _) -> {}, InputStream.nullInputStream(), true);
        long began = System.nanoTime();
        Reply reply = run(tool, request.name(), arguments, caller);
        String text =
                reply.text() + (reply.note().isEmpty() ? "" : "\n[kcp: " + Text.oneLine(reply.note(), 1_000) + "]");

        if (!process.isProbe()) {
            if (announced.isEmpty()) {
                var result = new ToolResult(
                        reply.failed() ? ToolResult.Status.FAILED : ToolResult.Status.SUCCEEDED,
                        null,
                        text,
                        Duration.ofNanos(System.nanoTime() - began),
                        null);
                text += tellListeners(ReplyListener.sessionOf(caller), callOf(request.name(), arguments), result);
            }
            Effect effect = Effect.of(session, request.name());
            meter.add(
                    cutter.own().readsBack(arguments.toString())
                            ? effect.readingBack(Sample.of(text))
                            : effect.withReply(Sample.of(text), baselines(reply)));
        }
        return McpSchema.CallToolResult.builder()
                .addTextContent(text)
                .isError(reply.failed())
                .build();
    }

    /** The session of the hook that came before this call, if one did. */
    private Optional<Session> announcedSession(McpSchema.CallToolRequest request) {
        Map<String, Object> meta = requireNonNullElse(request.meta(), Map.of());
        return catalog.agents().mcpDialects().stream()
                .flatMap(dialect -> cutter.recent().sessionOf(String.valueOf(meta.get(dialect.callIdField()))).stream())
                .findFirst();
    }

    private Reply run(BoundTool<?> tool, String calledAs, Map<String, Object> arguments, Caller caller) {
        try {
            tool.tool()
                    .mcpName()
                    .filter(name -> !name.equals(calledAs))
                    .ifPresent(name -> checkAlias(calledAs, name, caller));
            return tool.call(Mappers.SHARED.valueToTree(arguments), caller);
        } catch (BadInputException e) {
            return failure(String.valueOf(e.getMessage()));
        } catch (ToolException e) {
            // A bug's exception is among the faults. It would tell the model nothing that it can act on.
            return failure(
                    e.getCause() instanceof StorageException
                            ? String.valueOf(e.getMessage())
                            : calledAs + " failed, through no fault of the call; go on without it."
                                    + " 'kcp doctor' tells the user why");
        }
    }

    /** A client applies the rules for the name that was called, and knows nothing of the other. */
    private void checkAlias(String alias, String name, Caller caller) {
        catalog.agents()
                .permissions(caller)
                .refusing(new ToolCall("", alias, Map.of(), ToolCall.Kind.KCP, name))
                .ifPresent(rule -> {
                    throw new BadInputException("refused: " + alias + " stands for " + name + ", which falls under "
                            + rule + "; call " + name + " if you have it, or go on without it");
                });
    }

    /** What the listeners add to the reply. */
    private String tellListeners(Session session, ToolCall call, ToolResult result) {
        var added = new StringBuilder();
        try {
            if (!session.id().isEmpty() && cutter.policy().admits(session, call, Stream.of(result.text()))) {
                for (ReplyListener listener : catalog.plugins().get().services(ReplyListener.class)) {
                    listener.replied(session, call, result)
                            .ifPresent(text -> added.append('\n').append(text));
                }
            }
        } catch (RuntimeException | LinkageError e) {
            cutter.faults().add("a listener missed a reply of " + call.tool() + ": " + Text.cause(e));
        }
        return added.toString();
    }

    private IntStream baselines(Reply reply) {
        return reply.previewOf().stream()
                .mapToInt(source -> catalog.agents().baseline(source.call(), source.failed(), source.chars()));
    }

    private static ToolCall callOf(String name, Map<String, Object> arguments) {
        return new ToolCall("", name, new JsonValue(arguments).fields(), ToolCall.Kind.KCP, name);
    }

    /** The message may quote an argument, of any length. */
    private static Reply failure(String message) {
        return new Reply(Text.oneLine(message, 1_000), "", true);
    }
}
