package dev.kcp.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.FaultLog;
import dev.kcp.runtime.base.Invocation;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.InstantSource;
import java.util.List;

/**
 * The thin clients. Starting a JVM is most of their cost, so they run on the class path with only jackson-core, and
 * nothing in this package may touch picocli, databind or SQLite.
 */
public final class ClientMain {
    /** The clients that wait for input, and so may still be running after an uninstall. */
    private static final List<String> LONG_RUNNING = List.of("mcp", "serve", "hook", "filter");

    private static final List<String> TAKE_AGENT = List.of("hook", "mcp", "serve");

    private final DaemonLink link;
    private final boolean carriesHooks;
    private final FaultLog faults;
    private final OutputStream out = new FileOutputStream(FileDescriptor.out);

    private ClientMain(Invocation invocation) {
        link = new DaemonLink(invocation, App.current());
        carriesHooks = invocation.variable(Invocation.CARRIES_HOOKS).isPresent();
        faults = new FaultLog(invocation.home(), InstantSource.system());
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Invocation invocation = withAgent(Invocation.current(), List.of(arguments));
        var client = new ClientMain(invocation);
        if (invocation.variable("KCP_RECORD").isPresent()) {
            client.warmUp();
        }
        // Nothing is buffered, and exit() would first set up logging, which takes a tenth of a client's life.
        Runtime.getRuntime().halt(client.run(List.of(arguments), new FileInputStream(FileDescriptor.in)));
    }

    /** The daemon learns of {@code --agent NAME} as it does of the caller's variables. */
    private static Invocation withAgent(Invocation invocation, List<String> words) {
        for (int at = 1; at < words.size() && TAKE_AGENT.contains(words.getFirst()); at++) {
            if (words.get(at).startsWith("--agent=")) {
                return invocation.with(Invocation.AGENT, words.get(at).substring("--agent=".length()));
            }
            if (words.get(at - 1).equals("--agent")) {
                return invocation.with(Invocation.AGENT, words.get(at));
            }
        }
        return invocation;
    }

    private int run(List<String> words, InputStream in) throws IOException, InterruptedException {
        boolean help = words.contains("--help") || words.contains("-h");
        String command = words.isEmpty() || help ? "" : words.getFirst();
        if (LONG_RUNNING.contains(command)) {
            ProgramFiles.holdOpen();
        }
        if (command.equals("hook") && !words.contains("--trace")) {
            new HookClient(new HookRelay(link, faults), words.contains("--persistent")).run(in, out);
        } else if ((command.equals("mcp") || command.equals("serve"))
                && String.join(" ", words).matches("\\w+( --agent[ =][\\w-]+)?")) {
            new McpProxy(link, new HookRelay(link, faults), out, carriesHooks).run(in);
        } else {
            var client = new CommandClient(link, new FileOutputStream(FileDescriptor.err));
            return command.equals("filter") ? FilterClient.run(client, words, in, out) : client.run(words, in, out);
        }
        return 0;
    }

    /** The start-up cache holds only what the one recorded run has used, so that run plays the other clients too. */
    private void warmUp() throws IOException, InterruptedException {
        run(List.of("hook"), new ByteArrayInputStream("{\"hook_event_name\": \"Stop\", \"n\": 1}".getBytes(UTF_8)));
        run(List.of("filter", "--command", "true"), InputStream.nullInputStream());

        run(List.of("stats"), InputStream.nullInputStream());
    }
}
