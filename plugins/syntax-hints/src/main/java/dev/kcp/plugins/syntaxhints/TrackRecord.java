package dev.kcp.plugins.syntaxhints;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.store.Database;
import dev.kcp.manifests.Command;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;

/** Notes which bundled commands this user's agent calls rightly, and which it has got wrong or had to look up. */
final class TrackRecord {
    static final String JOB = "write-track-record";

    /** How a command went in a session. */
    record Use(String sessionId, String folder, String key, boolean mistaken) {}

    /** What is needed of a call, without its output. */
    private record Call(Session session, List<Command> commands, boolean failed, Optional<Match> mistaken) {
        Call(ShellRun run, Optional<Mistake> mistake) {
            this(run.session(), run.commands(), run.failed(), mistake.flatMap(Mistake::match));
        }
    }

    private record Noticed(Call call, Instant time) {}

    /** A hint arrives with the result, so each session's first call shows what the agent knows without one. */
    private static final int MIN_SESSIONS = 3;

    private static final Duration CACHE_TIME = Duration.ofSeconds(10);
    private static final int MAX_REMEMBERED = 10_000;
    private static final int MAX_NOTICED = 500;

    private static final List<String> MIGRATIONS = List.of("""
            -- A row with an empty key says that the session's transcript has been read.
            CREATE TABLE syntax_hints_uses (
                manifest_key TEXT NOT NULL, session_id TEXT NOT NULL, project TEXT NOT NULL, mistaken INTEGER NOT NULL,
                PRIMARY KEY (manifest_key, session_id)) WITHOUT ROWID;
            """);

    private final PluginContext context;
    private final ManifestLibrary manifests;
    private final Database database;
    private final BlockingQueue<Noticed> noticed = new LinkedBlockingQueue<>(MAX_NOTICED);
    private final Map<Use, Instant> queued = new HashMap<>();

    /** Spares the archive a write for each call. */
    private final Set<Use> noted = new HashSet<>();

    /** Spares each hook a query. It is cleared at a write, and expires because {@code kcp forget} changes the table too. */
    private final Map<String, Boolean> mastered = new ConcurrentHashMap<>();

    private volatile Instant masteredUntil = Instant.MIN;

    TrackRecord(PluginContext context, ManifestLibrary manifests) {
        this.context = context;
        this.manifests = manifests;
        context.storage().markNotUserText("syntax_hints_uses", "manifest_key");
        database = context.storage().database("track-record", MIGRATIONS);
    }

    /** Whether the agent has always got this command right. A user's or a project's own manifest says what no model knows. */
    boolean isMastered(Match match) {
        Instant now = context.clock().instant();
        if (now.isAfter(masteredUntil)) {
            mastered.clear();
            masteredUntil = now.plus(CACHE_TIME);
        }
        return match.origin() == Match.Origin.BUNDLED && mastered.computeIfAbsent(match.key(), this::readMastered);
    }

    private boolean readMastered(String key) {
        return !database.query(
                        "SELECT count(*) FROM syntax_hints_uses WHERE manifest_key = ? HAVING count(*) >= ? AND NOT max(mistaken)",
                        _ -> true,
                        new Database.Verbatim(key),
                        MIN_SESSIONS)
                .isEmpty();
    }

    /** On the hook's path, so it only queues. */
    void notice(ShellRun run, Optional<Mistake> mistake) {
        if (!run.session().id().isEmpty()
                && noticed.offer(
                        new Noticed(new Call(run, mistake), context.clock().instant()))) {
            context.wake(JOB);
        }
    }

    List<Use> usesIn(ShellRun run, Optional<Mistake> mistake) {
        return usesIn(new Call(run, mistake));
    }

    /** A failure that is no mistake, such as a failing test, says nothing either way. */
    private List<Use> usesIn(Call call) {
        Session session = call.session();
        var uses = new ArrayList<Use>();
        call.mistaken().flatMap(match -> use(session, match, true)).ifPresent(uses::add);
        for (Command command : call.commands()) {
            Optional<Command> lookedUp = command.helpTopic();
            if (lookedUp.isPresent() || (!call.failed() && !command.isVersionQuery())) {
                manifests
                        .find(lookedUp.orElse(command), session.folder())
                        .flatMap(match -> use(session, match, lookedUp.isPresent()))
                        .ifPresent(uses::add);
            }
        }
        return uses;
    }

    /** Writes what is queued. If the archive is busy, it stays queued. */
    synchronized void flush() {
        if (noted.size() > MAX_REMEMBERED) {
            noted.clear();
        }
        for (Noticed next = noticed.poll(); next != null; next = noticed.poll()) {
            for (Use use : usesIn(next.call())) {
                if (queued.size() < MAX_REMEMBERED && noted.add(use)) {
                    queued.put(use, next.time());
                }
            }
        }
        if (!queued.isEmpty()) {
            database.write(transaction -> queued.forEach((use, time) -> store(use, time, transaction)));
            queued.clear();
            mastered.clear();
        }
    }

    boolean hasRead(String sessionId) {
        return !database.query(
                        "SELECT 1 FROM syntax_hints_uses WHERE manifest_key = '' AND session_id = ?",
                        _ -> true,
                        sessionId)
                .isEmpty();
    }

    /** Stores the uses in a past session, and that it has been read. */
    void addPast(Session session, Instant time, Set<Use> uses) {
        database.write(transaction -> {
            uses.forEach(use -> store(use, time, transaction));
            store(new Use(session.id(), session.folder().toString(), "", false), time, transaction);
        });
        mastered.clear();
    }

    private void store(Use use, Instant time, Database.Transaction transaction) {
        if (context.storage().mayKeep(use.sessionId(), use.folder(), time)) {
            transaction.update(
                    "INSERT INTO syntax_hints_uses VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET mistaken = mistaken OR ?4",
                    new Database.Verbatim(use.key()),
                    use.sessionId(),
                    use.folder(),
                    use.mistaken());
        }
    }

    private static Optional<Use> use(Session session, Match match, boolean mistaken) {
        return match.origin() == Match.Origin.BUNDLED
                ? Optional.of(new Use(session.id(), session.folder().toString(), match.key(), mistaken))
                : Optional.empty();
    }
}
