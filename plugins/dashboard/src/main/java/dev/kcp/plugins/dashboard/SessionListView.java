package dev.kcp.plugins.dashboard;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.PluginContext;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.api.transcript.SessionCatalog.About;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The stored sessions, the latest first. */
record SessionListView(PluginContext context) {
    private static final int PAGE_SIZE = 50;
    private static final int MAX_PROJECTS = 200;

    /** {@code offered} is whether any plugin keeps sessions. */
    record Listed(boolean offered, long total, long pages, List<About> items) {}

    Listed page(Request request) {
        return catalog()
                .map(catalog -> catalog.page(
                        request.project(context.projects()),
                        requireNonNullElse(request.since(), Instant.EPOCH),
                        requireNonNullElse(request.q(), "").strip(),
                        (request.page() - 1L) * PAGE_SIZE,
                        PAGE_SIZE))
                .map(found -> new Listed(true, found.total(), Math.ceilDiv(found.total(), PAGE_SIZE), found.sessions()))
                .orElse(new Listed(false, 0, 0, List.of()));
    }

    /** The folders that were last worked in, to choose from. */
    List<String> projects() {
        return catalog().map(catalog -> catalog.folders(MAX_PROJECTS)).orElse(List.of());
    }

    private Optional<SessionCatalog> catalog() {
        return context.services(SessionCatalog.class).stream().findFirst();
    }
}
