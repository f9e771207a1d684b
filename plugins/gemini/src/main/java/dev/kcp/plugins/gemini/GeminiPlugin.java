package dev.kcp.plugins.gemini;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.agent.Agent;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.install.Installer;
import dev.kcp.api.service.Service;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.plugins.gemini.client.GeminiFolders;
import dev.kcp.plugins.gemini.hook.HookRouter;
import dev.kcp.plugins.gemini.install.Registration;
import dev.kcp.plugins.gemini.transcript.GeminiReader;
import java.util.List;

/** All that kcp knows of Gemini CLI. */
public final class GeminiPlugin implements Plugin {
    private GeminiReader reader;

    @Override
    public void start(PluginContext context) {
        reader = new GeminiReader(context.json());
    }

    @Override
    public List<Service<?>> services() {
        return List.of(new Service<>(TranscriptReader.class, reader));
    }

    @Override
    public List<Agent> agents(AgentContext context) {
        return List.of(new GeminiAgent(context, new HookRouter()));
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
        return List.of(GeminiFolders.VARIABLE);
    }
}
