package dev.kcp.plugins.claudecode;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.agent.Agent;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.install.Installer;
import dev.kcp.api.service.Service;
import dev.kcp.api.transcript.ContextReader;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.plugins.claudecode.hook.HookReader;
import dev.kcp.plugins.claudecode.hook.Trap;
import dev.kcp.plugins.claudecode.install.Registration;
import dev.kcp.plugins.claudecode.transcript.ClaudeContextReader;
import dev.kcp.plugins.claudecode.transcript.ClaudeReader;
import dev.kcp.plugins.claudecode.transcript.TranscriptParser;
import java.util.List;

/** All that kcp knows of Claude Code. */
public final class ClaudeCodePlugin implements Plugin {
    private TranscriptParser transcripts;

    @Override
    public void start(PluginContext context) {
        transcripts = new TranscriptParser(context.json());
    }

    @Override
    public List<Service<?>> services() {
        return List.of(
                new Service<>(TranscriptReader.class, new ClaudeReader(transcripts)),
                new Service<>(ContextReader.class, new ClaudeContextReader(transcripts)));
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Trap.ENABLED);
    }

    @Override
    public List<Agent> agents(AgentContext context) {
        return List.of(new ClaudeCodeAgent(context, new HookReader(context)));
    }

    @Override
    public List<Installer> installers() {
        return List.of(new Registration());
    }

    @Override
    public List<OwnedFile> files() {
        return Registration.FILES;
    }

    @Override
    public List<String> variables() {
        return List.of(ClientFolders.VARIABLE);
    }
}
