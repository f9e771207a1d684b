package dev.kcp.plugins.dashboard;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.PluginContext;
import dev.kcp.api.project.Project;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.api.transcript.SessionCatalog.About;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The stored sessions, the latest first. */
record SessionListView(PluginContext context) {
    private static final int PAGE_SIZE = 50;
    private static final int MAX_PROJECTS = 200;

    /** {@code offered} is whether any plugin keeps sessions. */
    record Listed(boolean offered, int total, int pages, List<About> items) {}

    Listed page(Request request) {
        String words = requireNonNullElse(request.q(), "").strip().toLowerCase(Locale.ROOT);
        List<About> sessions =
                list(request.project(context.projects()), requireNonNullElse(request.since(), Instant.EPOCH)).stream()
                        .filter(session ->
                                session.title().toLowerCase(Locale.ROOT).contains(words))
                        .toList();
        return new Listed(
                !context.services(SessionCatalog.class).isEmpty(),
                sessions.size(),
                Math.ceilDiv(sessions.size(), PAGE_SIZE),
                sessions.stream()
                        .skip((request.page() - 1L) * PAGE_SIZE)
                        .limit(PAGE_SIZE)
                        .toList());
    }

    /** The folders that were last worked in, to choose from. */
    List<String> projects() {
        return list(null, Instant.EPOCH).stream()
                .map(About::folder)
                .filter(folder -> !folder.isEmpty())
                .distinct()
                .limit(MAX_PROJECTS)
                .toList();
    }

    private List<About> list(@Nullable Project project, Instant since) {
        return context.services(SessionCatalog.class).stream()
                .findFirst()
                .map(catalog -> catalog.list(project, since))
                .orElse(List.of());
    }
}
