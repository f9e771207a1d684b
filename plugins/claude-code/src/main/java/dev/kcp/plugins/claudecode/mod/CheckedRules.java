package dev.kcp.plugins.claudecode.mod;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.tool.Permissions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** kcp's own reading of the rules, and for a single call also the client's verdict. Either one refuses. */
public record CheckedRules(Permissions own, Verdicts verdicts, Session session) implements Permissions {
    @Override
    public Optional<Rule> refusing(ToolCall call) {
        return own.refusing(call).or(() -> verdicts.refusing(session, call));
    }

    @Override
    public List<Rule> refusing(String tool) {
        return own.refusing(tool);
    }

    @Override
    public List<Rule> refusing(ToolCall.Kind kind) {
        return own.refusing(kind);
    }

    @Override
    public boolean refusesReadAsWritten(Path file) {
        return own.refusesReadAsWritten(file);
    }

    @Override
    public Optional<Rule> refusingRead(Path file) {
        return own.refusingRead(file);
    }

    @Override
    public Optional<String> sandbox() {
        return own.sandbox();
    }
}
