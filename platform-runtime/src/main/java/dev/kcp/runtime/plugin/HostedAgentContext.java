package dev.kcp.runtime.plugin;

import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.config.Config;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.project.Projects;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.FaultLog;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.JacksonJson;
import dev.kcp.runtime.base.Mappers;
import java.nio.file.Files;
import java.nio.file.Path;

/** The context of every agent. */
public record HostedAgentContext(Home folder, App app, Config config, Projects projects, FaultLog faults)
        implements AgentContext {
    @Override
    public Path home() {
        return folder.root();
    }

    @Override
    public Path launcher() {
        return Files.exists(folder.launcher()) ? folder.launcher() : app.launcher();
    }

    @Override
    public JsonValue.Parser json() {
        return text -> new JacksonJson(Mappers.SHARED).parse(text);
    }

    @Override
    public void fault(String what) {
        faults.add(what);
    }
}
