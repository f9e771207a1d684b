package dev.kcp.plugins.claudecode.hook;

import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.PreToolUse;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** Reads the payloads of live sessions, and keeps the trap's books. */
public final class HookReader {
    private final AgentContext context;
    private final RunningCommands running = new RunningCommands();

    public HookReader(AgentContext context) {
        this.context = context;
    }

    /** Empty if the payload is not in the client's shape. */
    public Optional<Hook> read(HookInput input) {
        try {
            if (input.channel() == HookInput.Channel.SHELL) {
                return trapped(input.payload());
            }
            return input.payload().get("hook_event_name").string().map(_ -> hook(input));
        } catch (InvalidPathException e) {
            throw new BadInputException("it has a bad path: " + e.getReason());
        }
    }

    private Hook hook(HookInput input) {
        Payload payload = input.channel() == HookInput.Channel.MCP
                ? Payload.ofArguments(input.payload(), context.json())
                : new Payload(input.payload());
        Hook hook = payload.toHook(
                payload.session(input.caller().folder()), new OutputFiles(ClientFolders.projects(input.caller())));
        if (input.channel() != HookInput.Channel.TRACE) {
            switch (hook.event()) {
                case SessionStart _ -> armTrap(input.caller());
                case PreToolUse before -> running.begin(before.session(), before.call());
                case PostToolUse after ->
                    running.end(after.call(), payload.response().backgroundTask());
                case PostToolUseFailure after -> running.end(after.call(), Optional.empty());
                case null, default -> {
                    // The trap has no use for the other events.
                }
            }
        }
        return hook;
    }

    /** Only a call that a hook announced is touched. The reply is the text to put in its output file. */
    private Optional<Hook> trapped(JsonValue payload) {
        Path output = Path.of(payload.get("output").text());
        return running.in(payload.get("script").text(), output)
                .filter(_ -> context.config().get(Trap.ENABLED))
                .map(command -> Trap.hook(
                        command.session(),
                        new Hook.Output(
                                command.call(),
                                "",
                                output,
                                (int) payload.get("exit_code").number(),
                                0,
                                "")));
    }

    private void armTrap(Caller caller) {
        Optional<String> environmentFile = caller.variable("CLAUDE_ENV_FILE");
        try {
            if (environmentFile.isPresent() && context.config().get(Trap.ENABLED)) {
                Trap.arm(caller.folder().resolve(environmentFile.get()), context.home(), context.launcher());
            }
        } catch (IOException e) {
            context.fault("failing commands stay whole in this session: " + Text.cause(e));
        }
    }
}
