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
    private static final Duration REVALIDATION_PERIOD = Duration.ofDays(14);

    /**
     * Where a page was stored.
     *
     * @param rest the id of the text beside its main content, if there is much of it
     */
    record Stored(Capture page, Optional<String> rest) {}

    private record Row(String capture, String rest, Instant checked, String metadata) {}

    private final PluginContext context;
    private final Database database;

    PageCache(PluginContext context) {
        this.context = context;
        database = context.storage().database("pages", PageCache.class, "tables-1.sql", "tables-2.sql");
    }

    /** Tells storage which columns hold ids. The plugin calls this at its start, since the cache is opened only at the first fetch. */
    static void markColumns(Storage storage) {
        storage.markNotUserText("web_fetch_pages", "request", "capture", "rest");
    }

    Optional<Page> find(String request) {
        return database
                .query(
                        "SELECT * FROM web_fetch_pages WHERE request = ?",
                        row -> new Row(
                                row.text("capture"),
                                row.text("rest"),
                                Instant.ofEpochMilli(row.number("checked")),
                                row.text("trail")),
                        digest(request))
                .stream()
                .findFirst()
                .flatMap(this::page);
    }

    /** Stores a page, and caches it if it is cacheable. Returns empty if nothing may be stored for the session's folder. */
    Optional<Stored> keep(Session session, String request, String label, Page page) {
        String url = context.storage().mask(page.url());
        Map<String, String> fields = Map.of("url", page.url(), "format", page.format());
        // A shared label names the newest capture, so the rest is stored before the page.
        // A blank rest takes an older one out of search.
        Optional<String> rest = context.captures()
                .keep(
                        session,
                        new Capture.Draft(
                                WebFetchPlugin.COLLECTION,
                                label,
                                "Rest of " + page.title(),
                                page.rest(),
                                "rest of " + url,
                                fields))
                .map(Capture::id);
        Optional<Stored> kept = context.captures()
                .keep(
                        session,
                        new Capture.Draft(WebFetchPlugin.COLLECTION, label, page.title(), page.text(), url, fields))
                .map(capture -> new Stored(capture, rest));
        Instant oldest = context.clock()
                .instant()
                .minus(REVALIDATION_PERIOD.plusHours(context.config().get(Settings.CACHE_TTL_HOURS)));
        if (!page.cacheable()) {
            database.write(transaction -> {
                transaction.update("DELETE FROM web_fetch_pages WHERE request = ?", digest(request));
            });
            return kept;
        }
        kept.ifPresent(stored -> database.write(transaction -> {
            transaction.update("DELETE FROM web_fetch_pages WHERE checked < ?", oldest.toEpochMilli());
            transaction.update(
                    "INSERT OR REPLACE INTO web_fetch_pages VALUES (?, ?, ?, ?, ?, ?, ?)",
                    digest(request),
                    new Database.Verbatim(stored.page().id()),
                    page.checked().toEpochMilli(),
                    session.id(),
                    session.folder().toString(),
                    context.json().write(page.metadata()),
                    new Database.Verbatim(rest.orElse("")));
        }));
        return kept;
    }

    private Optional<Page> page(Row row) {
        Page.Metadata metadata;
        try {
            metadata = context.json().read(row.metadata(), Page.Metadata.class);
        } catch (IllegalArgumentException _) {
            // Masking or kcp forget has changed the JSON, so the page is downloaded again.
            return Optional.empty();
        }
        Optional<String> rest = row.rest().isEmpty()
                ? Optional.of("")
                : context.index().get(row.rest()).map(stored -> stored.text());
        return context.index()
                .get(row.capture())
                .filter(_ -> rest.isPresent())
                .map(stored -> new Page(
                        stored.fields().getOrDefault("url", ""),
                        stored.title(),
                        stored.text(),
                        rest.orElseThrow(),
                        stored.fields().getOrDefault("format", ""),
                        metadata,
                        row.checked(),
                        Page.Source.CACHED,
                        true));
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
