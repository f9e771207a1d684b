package dev.kcp.runtime.plugin;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.agent.Agent;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.OwnedCollection;
import dev.kcp.api.service.Service;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.pf4j.Extension;
import org.pf4j.ExtensionPoint;
import org.pf4j.PluginWrapper;

/** The classes of the jars that {@link SampleJar} packs. A plugin cannot see the tests' class path, so it loads them from its jar. */
public final class Samples {
    static final String JOURNAL = "journal";

    private static final List<String> EVENTS = new ArrayList<>();
    private static Path journal;

    private Samples() {}

    /** Each jar has its own copy of the list. It is written to the home, once a part has been told where that is. */
    static synchronized void note(String event) {
        EVENTS.add(event);
        try {
            if (journal != null) {
                Files.write(journal, EVENTS);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static class Plain implements Plugin {
        @Override
        public void start(PluginContext context) {
            journal = context.home().resolve(JOURNAL);
            note("start " + name());
        }

        @Override
        public List<String> instructions() {
            return List.of(name());
        }

        @Override
        public List<Service<?>> services() {
            return List.of(new Service<>(String.class, name()));
        }

        @Override
        public void stop() {
            note("stop " + name());
        }

        String name() {
            return getClass().getName().replaceFirst(".*\\$", "");
        }
    }

    public static final class Other extends Plain {}

    public static final class Refusing extends Plain {
        @Override
        public List<Job> jobs() {
            throw new IllegalStateException("no licence");
        }
    }

    public static final class Confused extends Plain {
        @Override
        public List<Agent> agents(AgentContext context) {
            return List.of(new ConfusedAgent());
        }

        public static final class ConfusedAgent implements Agent {
            @Override
            public String name() {
                return "confused";
            }

            @Override
            public Optional<Hook> read(HookInput input) {
                return Optional.empty();
            }

            @Override
            public Optional<String> sessionIn(Map<String, String> environment) {
                throw new IllegalStateException("no idea");
            }
        }
    }

    public static final class BadTool extends Plain {
        public record Undescribed(Thread thread) {}

        @Override
        public List<Tool<?>> tools() {
            return List.of(
                    Tool.of("Fails.", Undescribed.class, (_, _) -> Reply.of("")).mcp("bad"));
        }
    }

    /** Says which of the host's libraries it can see. */
    public static final class Peeking extends Plain {
        @Override
        public List<String> instructions() {
            return Stream.of("org.pf4j.Plugin", "org.slf4j.Logger", "picocli.CommandLine", "dev.kcp.runtime.base.Home")
                    .filter(name -> {
                        try {
                            return Class.forName(name).getName().equals(name);
                        } catch (ClassNotFoundException _) {
                            return false;
                        }
                    })
                    .toList();
        }
    }

    /** Notes the variable that it declares, at its start, and whether its job finds the plugin published. */
    public static final class Declaring extends Plain {
        private PluginContext context;

        @Override
        public void start(PluginContext given) {
            super.start(given);
            context = given;
            note(given.environment().get("TEAM") + " " + given.environment().get("TOKEN"));
        }

        @Override
        public List<String> variables() {
            return List.of("TEAM");
        }

        @Override
        public List<OwnedCollection> collections() {
            return List.of(new OwnedCollection("calls", true), new OwnedCollection("memos", false));
        }

        @Override
        public List<Job> jobs() {
            return List.of(new Job(
                    "look", Duration.ofDays(1), false, _ -> note("job sees " + context.services(String.class))));
        }
    }

    public static final class LifeCycle extends org.pf4j.Plugin {
        @Override
        public void start() {
            log.info("starting");
            note("start LifeCycle");
        }

        @Override
        public void stop() {
            note("stop LifeCycle");
        }
    }

    public static final class Wrapped extends org.pf4j.Plugin implements Plugin {
        private final String id;

        @SuppressWarnings("deprecation")
        public Wrapped(PluginWrapper wrapper) {
            super(wrapper);
            id = wrapper.getPluginId() + " " + wrapper.getDescriptor().getVersion();
        }

        @Override
        public void start(PluginContext context) {
            journal = context.home().resolve(JOURNAL);
            note("start " + id);
        }

        @Override
        public List<String> variables() {
            return List.of("WRAPPED");
        }

        @Override
        public void stop() {
            note("stop Wrapped");
        }
    }

    @Extension(ordinal = 1)
    public static final class Sooner extends Plain implements ExtensionPoint {
        @Override
        public List<String> variables() {
            return List.of("SOONER");
        }
    }

    @Extension(ordinal = 2)
    public static final class Later extends Plain implements ExtensionPoint {}

    @Extension
    public static final class Foreign implements ExtensionPoint {}
}
