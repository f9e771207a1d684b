package dev.kcp.runtime.plugin;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.kcp.api.Json;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Config;
import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.Session;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.project.Projects;
import dev.kcp.api.search.Index;
import dev.kcp.api.search.Search;
import dev.kcp.api.search.Visibility;
import dev.kcp.api.store.Captures;
import dev.kcp.api.store.Storage;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.runtime.base.JacksonJson;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.base.token.Tokenizer;
import dev.kcp.runtime.plugin.job.JobThread;
import dev.kcp.runtime.store.PluginStorage;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The context of one plugin.
 *
 * @param variables those that it declares, which it sees also while it starts
 */
record HostedContext(
        String id, HostServices host, List<String> variables, JsonMapper mapper, Map<String, JobThread> jobs)
        implements PluginContext {
    @Override
    public Path home() {
        return host.home().root();
    }

    @Override
    public Config config() {
        return new Config() {
            @Override
            public <T> T get(Setting<T> setting) {
                return host.config().get(setting);
            }

            @Override
            public Offer offer(String key, List<String> values) {
                return host.settings().get().stream()
                        .filter(setting -> setting.key().equals(key))
                        .findFirst()
                        .map(setting -> host.config().offer(setting, values))
                        .orElse(Offer.UNKNOWN);
            }

            @Override
            public void clear(Setting<List<String>> setting) {
                try {
                    host.config().set(setting, List.of());
                } catch (IOException e) {
                    throw new BadInputException(setting.key() + " cannot be emptied: " + Text.cause(e));
                }
            }
        };
    }

    @Override
    public Map<String, String> environment() {
        return host.environment().visibleWith(variables);
    }

    @Override
    public InstantSource clock() {
        return host.clock();
    }

    @Override
    public System.Logger log() {
        return System.getLogger(id);
    }

    @Override
    public Storage storage() {
        return new PluginStorage(id, host.home(), host.stores(), host.storagePolicy(), mapper);
    }

    @Override
    public Index index() {
        return host.index();
    }

    @Override
    public Search search() {
        return host.search();
    }

    @Override
    public Projects projects() {
        return host.projects();
    }

    @Override
    public String shorten(Session session, String command, String output, int exitCode) {
        return host.shortener().shorten(session, command, output, exitCode);
    }

    @Override
    public String preview(Session session, String command, String output, int exitCode) {
        return host.shortener().preview(session, command, output, exitCode);
    }

    @Override
    public Captures captures() {
        return host.captures();
    }

    @Override
    public long tokens(String text) {
        return Tokenizer.shared().count(Sample.of(text));
    }

    @Override
    public Permissions permissions(Caller caller) {
        return host.agents().permissions(caller);
    }

    @Override
    public Visibility visibility(Caller caller) {
        return host.visibilities().of(caller);
    }

    @Override
    public Json json() {
        return new JacksonJson(mapper);
    }

    @Override
    public <T> List<T> services(Class<T> type) {
        return host.plugins().get().servicesFor(id, type);
    }

    @Override
    public void wake(String job) {
        // Before the jobs are known there is nothing to wake, and each runs once at its start anyway.
        Optional.ofNullable(jobs.get(job)).ifPresent(JobThread::wake);
    }

    @Override
    public Monitor monitor() {
        return host.monitor();
    }

    @Override
    public URI visit(String site) {
        return host.visits().apply(site);
    }
}
