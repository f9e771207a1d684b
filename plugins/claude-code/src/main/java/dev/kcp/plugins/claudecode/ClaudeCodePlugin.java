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
import dev.kcp.plugins.claudecode.hook.HeldOutputs;
import dev.kcp.plugins.claudecode.hook.HookSettings;
import dev.kcp.plugins.claudecode.install.Registration;
import dev.kcp.plugins.claudecode.mod.Verdicts;
import dev.kcp.plugins.claudecode.transcript.ClaudeContextReader;
import dev.kcp.plugins.claudecode.transcript.ClaudeReader;
import dev.kcp.plugins.claudecode.transcript.TranscriptParser;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that kcp knows of Claude Code. */
public final class ClaudeCodePlugin implements Plugin {
    private final HeldOutputs held = new HeldOutputs(InstantSource.system());
    private TranscriptParser transcripts;
    private volatile @Nullable PluginContext running;

    @Override
    public void start(PluginContext context) {
        transcripts = new TranscriptParser(context.json());
        running = context;
    }

    @Override
    public void stop() {
        running = null;
        held.close();
    }

    @Override
    public List<Service<?>> services() {
        return List.of(
                new Service<>(TranscriptReader.class, new ClaudeReader(transcripts)),
                new Service<>(ContextReader.class, new ClaudeContextReader(transcripts)));
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(HookSettings.SHORTEN_FAILURES, HookSettings.STATUS_LINE, HookSettings.DEFER_TOOLS);
    }

    @Override
    public List<Agent> agents(AgentContext context) {
        InstantSource clock = InstantSource.system();
        var verdicts = new Verdicts(clock);
        return List.of(new ClaudeCodeAgent(
                context, new HookRouter(context, () -> Optional.ofNullable(running), held, verdicts, clock), verdicts));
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
