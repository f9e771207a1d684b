package dev.kcp.plugins.claudecode;

import dev.kcp.api.agent.Agent;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.agent.Checkup;
import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.agent.McpDialect;
import dev.kcp.api.agent.Recordings;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.install.Finding;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.plugins.claudecode.client.ToolNames;
import dev.kcp.plugins.claudecode.doctor.HookProbe;
import dev.kcp.plugins.claudecode.doctor.SessionCheck;
import dev.kcp.plugins.claudecode.hook.Baseline;
import dev.kcp.plugins.claudecode.install.Registration;
import dev.kcp.plugins.claudecode.mod.CheckedRules;
import dev.kcp.plugins.claudecode.mod.Verdicts;
import dev.kcp.plugins.claudecode.permission.ClientRules;
import dev.kcp.plugins.claudecode.transcript.ClaudeRecordings;
import dev.kcp.plugins.claudecode.transcript.TranscriptParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Claude Code, in the terms of the agent SPI. */
record ClaudeCodeAgent(AgentContext context, HookRouter hooks, Verdicts verdicts) implements Agent {
    @Override
    public String name() {
        return Registration.AGENT;
    }

    @Override
    public Optional<Hook> read(HookInput input) throws InterruptedException {
        return hooks.read(input);
    }

    @Override
    public Optional<String> sessionIn(Map<String, String> environment) {
        String id = environment.getOrDefault("CLAUDE_CODE_SESSION_ID", "");
        return id.isEmpty() && environment.getOrDefault("CLAUDECODE", "").isEmpty()
                ? Optional.empty()
                : Optional.of(id);
    }

    @Override
    public String worktreeFolder() {
        return ".claude/worktrees";
    }

    @Override
    public OptionalInt baseline(ToolCall call, boolean failed, long chars) {
        return OptionalInt.of(Baseline.of(call, failed, chars));
    }

    @Override
    public Optional<Permissions> permissions(Caller caller) {
        return Optional.of(new CheckedRules(
                new ClientRules(caller, context.projects(), context.json()), verdicts, caller.session()));
    }

    @Override
    public Optional<McpDialect> mcp() {
        return Optional.of(new McpDialect(
                ToolNames.KCP_PREFIX,
                "claudecode/toolUseId",
                "anthropic/alwaysLoad",
                "anthropic/maxResultSizeChars",
                "claude-code",
                true));
    }

    @Override
    public Optional<Recordings> recordings() {
        return Optional.of(new ClaudeRecordings(context));
    }

    @Override
    public List<Finding> examine(Checkup checkup) throws IOException {
        var findings = new ArrayList<Finding>();
        Optional<Checkup.Probe> probe = checkup.probe();
        if (probe.isPresent()) {
            findings.addAll(new HookProbe(context, checkup.installation().caller(), probe.get()).run());
        }
        findings.addAll(new SessionCheck(checkup, new TranscriptParser(context.json()), context.config()).run());
        return findings;
    }
}
