package dev.kcp.plugins.webfetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.store.Capture;
import dev.kcp.api.store.Database;
import dev.kcp.api.store.Storage;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;

/** Stores pages as captures, and finds them again by the URL that was asked for. A page expires with its capture. */
final class PageCache {
    /** How long a row outlasts its freshness, for the sake of revalidation. */
    private static final Duration STALE = Duration.ofDays(14);

    private record Row(String capture, Instant checked, String trail) {}

    private final PluginContext context;
    private final Database database;

    PageCache(PluginContext context) {
        this.context = context;
        database = context.storage().database("pages", PageCache.class, "tables-1.sql");
    }

    /** Call it at the plugin's start: the cache itself is opened only when it is needed. */
    static void markColumns(Storage storage) {
        storage.markNotUserText("web_fetch_pages", "request", "capture");
    }

    Optional<Page> find(String request) {
        return database
                .query(
                        "SELECT * FROM web_fetch_pages WHERE request = ?",
                        row -> new Row(
                                row.text("capture"), Instant.ofEpochMilli(row.number("checked")), row.text("trail")),
                        digest(request))
                .stream()
                .findFirst()
                .flatMap(this::page);
    }

    /** Empty if nothing may be stored for the session's folder. */
    Optional<Capture> keep(Session session, String request, String label, Page page) {
        Optional<Capture> kept = context.captures()
                .keep(
                        session,
                        new Capture.Draft(
                                WebFetchPlugin.COLLECTION,
                                label,
                                page.title(),
                                page.text(),
                                context.storage().mask(page.url()),
                                Map.of("url", page.url(), "format", page.format())));
        Instant oldest =
                context.clock().instant().minus(STALE.plusHours(context.config().get(Settings.CACHE_TTL_HOURS)));
        kept.ifPresent(capture -> database.write(transaction -> {
            transaction.update("DELETE FROM web_fetch_pages WHERE checked < ?", oldest.toEpochMilli());
            transaction.update(
                    "INSERT OR REPLACE INTO web_fetch_pages VALUES (?, ?, ?, ?, ?, ?)",
                    digest(request),
                    new Database.Verbatim(capture.id()),
                    page.checked().toEpochMilli(),
                    session.id(),
                    session.folder().toString(),
                    context.json().write(page.trail()));
        }));
        return kept;
    }

    private Optional<Page> page(Row row) {
        Page.Trail trail;
        try {
            trail = context.json().read(row.trail(), Page.Trail.class);
        } catch (IllegalArgumentException _) {
            // Masking or kcp forget has cut into it.
            return Optional.empty();
        }
        return context.index()
                .get(row.capture())
                .map(stored -> new Page(
                        stored.fields().getOrDefault("url", ""),
                        stored.title(),
                        stored.text(),
                        stored.fields().getOrDefault("format", ""),
                        trail,
                        row.checked(),
                        Page.Source.CACHED));
    }

    private static Database.Verbatim digest(String url) {
        try {
            return new Database.Verbatim(HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(url.getBytes(UTF_8))));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JDK has SHA-256", e);
        }
    }
}
