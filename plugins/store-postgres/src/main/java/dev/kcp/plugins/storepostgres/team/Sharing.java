package dev.kcp.plugins.storepostgres.team;

import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.Team;
import dev.kcp.api.service.Forgetter;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.service.Service;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.View;
import dev.kcp.plugins.storepostgres.corpus.HomeStore;
import dev.kcp.plugins.storepostgres.corpus.Schema;
import dev.kcp.plugins.storepostgres.server.KnownServers;
import dev.kcp.plugins.storepostgres.server.PerServer;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The settings, job, commands and services by which the plugin shares with a team. */
public final class Sharing implements AutoCloseable {
    private static final Setting<String> URL = KnownServers.Purpose.TEAM.setting();
    private static final Duration INTERVAL = Duration.ofSeconds(10);

    /** How long {@code kcp forget} waits for the server. */
    private static final Duration FORGET_TIMEOUT = Duration.ofSeconds(10);

    record NoArguments() {}

    record Member(String name, long machines, long documents) {}

    /** What {@code kcp team status} prints. */
    record Status(
            String server,
            List<String> projects,
            List<String> sources,
            long sessionsLeftOut,
            List<Member> members,
            List<String> problems) {}

    private final PluginContext context;
    private final FolderHistory history;
    private final PerServer<Pusher> pusher;

    /** Why the last push failed; empty if it did not. */
    private volatile String failure = "";

    /** Prepares sharing for the home that {@code identity} tells from the member's others. */
    public Sharing(PluginContext context, Supplier<String> identity, KnownServers copies) {
        this.context = context;
        history = new FolderHistory(context);
        PushCheckpoint.markColumns(context.storage());
        pusher = new PerServer<>(
                context.config(),
                URL,
                () -> Schema.TEAM,
                server -> new Pusher(context, new HomeStore(server, identity, context.json()), copies, history));
    }

    public List<Setting<?>> settings() {
        return List.of(URL, Shares.PROJECTS, Shares.SOURCES, Shares.INCLUDE_OLDER);
    }

    public Job job() {
        return new Job("push-to-team", INTERVAL, false, progress -> {
            try {
                Optional<Pusher> now = pusher.current();
                if (now.isPresent()) {
                    now.get().push(progress, true);
                }
                failure = "";
            } catch (StorageException e) {
                // A laptop is often away from its server, so this is told when asked for, and not logged as a fault.
                failure = String.valueOf(e.getMessage());
            }
        });
    }

    public List<Tool<?>> tools() {
        return List.of(
                Tool.of(
                                "Prints the script that sets a database up for a team, for psql.",
                                NoArguments.class,
                                (_, _) -> Reply.of(Schema.teamScript()).shownAs(new View.Verbatim(Schema.teamScript())))
                        .cli("team setup"),
                Tool.of("Shows what you share, and who else does.", NoArguments.class, (_, _) -> status())
                        .cli("team status"),
                Tool.of("Pushes what is due now, and waits for that.", NoArguments.class, (_, caller) -> push(caller))
                        .cli("team push"),
                Tool.of(
                                "Stops sharing, and removes all that your role has shared, from every machine.",
                                NoArguments.class,
                                (_, _) -> leave())
                        .cli("team leave"));
    }

    public List<Service<?>> services() {
        Forgetter forgetter = new Forgetter() {
            @Override
            public void prepare() {
                // Nothing needs preparing, since the next push removes whatever has left the archive.
            }

            @Override
            public Optional<String> finish() throws InterruptedException {
                return forget();
            }
        };
        return List.of(
                new Service<>(
                                Team.class,
                                new TeamSearch(context, () -> pusher.get().home()))
                        .onlyWith(URL),
                new Service<>(Forgetter.class, forgetter).onlyWith(URL),
                new Service<HealthCheck>(HealthCheck.class, _ -> check()).onlyWith(URL));
    }

    /** Makes the next push compare everything. Call it when the archive was restored or salvaged. */
    public void repair() throws InterruptedException {
        history.reopen();
        Optional<Pusher> now = pusher.current();
        if (now.isPresent()) {
            now.get().startOver();
        } else {
            PushCheckpoint.NONE.save(PushCheckpoint.table(context.storage()));
        }
    }

    @Override
    public void close() {
        pusher.close();
    }

    private Reply push(Caller caller) throws InterruptedException {
        context.index().gather();
        Pusher.Pushed pushed = pusher.get().checkAndPush(caller.progress());
        failure = "";
        List<String> mistakes = Shares.of(context, history).mistakes();
        return new Reply(
                lines(Stream.concat(
                        Stream.of("The server is up to date: " + Text.number(pushed.sent()) + " sent, "
                                + Text.number(pushed.removed()) + " removed."),
                        mistakes.stream())),
                pushed,
                !mistakes.isEmpty());
    }

    private Reply leave() throws InterruptedException {
        Pusher joined = pusher.get();
        var lines = new ArrayList<String>();
        // Sharing stops first, or the next push would send it all again.
        for (Setting<List<String>> shared : List.of(Shares.PROJECTS, Shares.SOURCES, Shares.INCLUDE_OLDER)) {
            List<String> names = context.config().get(shared);
            if (!names.isEmpty()) {
                context.config().clear(shared);
                lines.add("Emptied " + shared.key() + ", which had: " + String.join(", ", names));
            }
        }
        var gone = new Pusher.Pushed(0, joined.leave());
        lines.add("The server has nothing of yours now: " + Text.count(gone.removed(), "document") + " removed.");
        lines.add("Another machine of yours that still shares will push again; run this there too.");
        return new Reply(lines(lines.stream()), gone);
    }

    private static String shareOf(Member member) {
        return String.format(
                Locale.ROOT,
                "%,10d %s from %s",
                member.documents,
                member.documents == 1 ? "document" : "documents",
                member.name);
    }

    private Reply status() {
        HomeStore home = pusher.get().home();
        Shares shares = Shares.of(context, history);
        var status = new Status(
                home.server().address().toString(),
                shares.checkouts().tops().stream().map(Path::toString).toList(),
                shares.sources().stream().sorted().toList(),
                shares.countLeftOut(),
                members(home),
                Stream.concat(
                                shares.warnings().stream(),
                                Stream.of(failure)
                                        .filter(Predicate.not(String::isEmpty))
                                        .map(why -> "the last push failed: " + why))
                        .toList());
        Function<List<String>, String> listed = names -> names.isEmpty() ? "none" : String.join(", ", names);
        return new Reply(
                lines(Stream.of(
                                Stream.of(
                                        "Server: " + status.server,
                                        "Shared projects: " + listed.apply(status.projects),
                                        "Shared sources: " + listed.apply(status.sources)),
                                Stream.of(status.sessionsLeftOut)
                                        .filter(count -> count > 0)
                                        .map(Sharing::leftOut),
                                status.members.stream().map(Sharing::shareOf),
                                status.problems.stream())
                        .flatMap(Function.identity())),
                status,
                !shares.mistakes().isEmpty());
    }

    private static String leftOut(long sessions) {
        return "Left out: " + Text.count(sessions, "session")
                + " that may be another project's, from before a checkout was in its folder, or from a"
                + " repository or a deleted folder below it. If a checkout's older sessions are all its own, list it in "
                + Shares.INCLUDE_OLDER.key() + ".";
    }

    private static List<Member> members(HomeStore home) {
        home.key();
        return home.server()
                .read(sql -> sql.query(
                        "SELECT member, count(*), sum((SELECT count(*) FROM documents WHERE home = h.key)) FROM homes h GROUP BY member ORDER BY member",
                        row -> new Member(row.getString(1), row.getLong(2), row.getLong(3))));
    }

    private List<HealthCheck.Fault> check() {
        Shares shares = Shares.of(context, history);
        var faults = new ArrayList<HealthCheck.Fault>();
        shares.warnings()
                .forEach(warning -> faults.add(
                        shares.mistakes().contains(warning)
                                ? new HealthCheck.Fault(warning, "Edit config.yaml")
                                : HealthCheck.Fault.notice(warning)));
        String why = failure;
        try {
            pusher.get().home().mark("");
        } catch (StorageException e) {
            why = String.valueOf(e.getMessage());
        }
        if (!why.isEmpty()) {
            faults.add(new HealthCheck.Fault(
                    "nothing reaches your team just now: " + why,
                    "Nothing is lost, and pushing resumes by itself; 'kcp team push' tries now"));
        }
        return faults;
    }

    private Optional<String> forget() throws InterruptedException {
        var pushing = new FutureTask<>(() -> pusher.get().push((_, _) -> {}, false));
        Thread.ofVirtual().name("team-forget").start(pushing);
        try {
            pushing.get(FORGET_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
            return Optional.empty();
        } catch (ExecutionException | TimeoutException _) {
            return Optional.of(
                    "if it was shared, your team's server still has it; kcp removes it there as soon as it can, and 'kcp team push' confirms that");
        } finally {
            pushing.cancel(true);
        }
    }

    private static String lines(Stream<String> lines) {
        return lines.collect(Collectors.joining("\n"));
    }
}
