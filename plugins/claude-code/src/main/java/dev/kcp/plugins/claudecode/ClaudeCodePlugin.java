package dev.kcp.plugins.claudecode;

import dev.kcp.api.Plugin;
import dev.kcp.api.agent.Agent;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.install.Installer;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.plugins.claudecode.hook.HookReader;
import dev.kcp.plugins.claudecode.hook.Trap;
import dev.kcp.plugins.claudecode.install.Registration;
import java.util.List;

/** All that kcp knows of Claude Code. */
public final class ClaudeCodePlugin implements Plugin {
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
