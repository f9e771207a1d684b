package dev.kcp.plugins.codex;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.agent.Agent;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.install.Installer;
import dev.kcp.api.service.Service;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.plugins.codex.client.CodexFolders;
import dev.kcp.plugins.codex.install.Registration;
import dev.kcp.plugins.codex.transcript.CodexReader;
import java.util.List;

/** All that kcp knows of Codex CLI. */
public final class CodexPlugin implements Plugin {
    private CodexReader reader;

    @Override
    public void start(PluginContext context) {
        reader = new CodexReader(context.json());
    }

    @Override
    public List<Service<?>> services() {
        return List.of(new Service<>(TranscriptReader.class, reader));
    }

    @Override
    public List<Agent> agents(AgentContext context) {
        return List.of(new CodexAgent(context));
    }

    @Override
    public List<Installer> installers() {
        return List.of(new Registration());
    }

    @Override
    public List<OwnedFile> files() {
        return List.of(Registration.RECEIPTS);
    }

    @Override
    public List<String> variables() {
        return List.of(CodexFolders.VARIABLE);
    }
}
