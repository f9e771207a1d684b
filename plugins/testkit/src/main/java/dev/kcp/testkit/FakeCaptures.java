package dev.kcp.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.project.Project;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Facet;
import dev.kcp.api.store.Capture;
import dev.kcp.api.store.Captures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Captures, as documents of the archive. They never expire. */
final class FakeCaptures implements Captures {
    private record Placed(Capture capture, String identity, String folder) {}

    private final PluginContext context;
    private final Archive archive;

    /** The newest first. The archive's lock guards it. */
    private final List<Placed> placed = new ArrayList<>();

    FakeCaptures(PluginContext context, Archive archive) {
        this.context = context;
        this.archive = archive;
    }

    @Override
    public Optional<Capture> keep(Session session, Capture.Draft draft) {
        synchronized (archive) {
            if (!archive.admits(session.id())) {
                return Optional.empty();
            }
            placed.stream()
                    .filter(earlier -> earlier.identity().equals(draft.identity()))
                    .forEach(
                            earlier -> archive.takeOutOfSearch(earlier.capture().id()));
            return draft.text().isBlank() ? Optional.empty() : Optional.of(add(session, draft));
        }
    }

    @Override
    public Optional<Capture> find(String idOrLabel, Path folder) {
        Project project = context.projects().of(folder);
        String wanted = idOrLabel.strip();
        synchronized (archive) {
            return placed.stream()
                    .filter(one -> archive.get(one.capture().id()).isPresent())
                    .filter(one -> one.capture().id().equals(wanted)
                            || one.capture().label().equalsIgnoreCase(wanted))
                    .min(Comparator.comparing(one -> !project.contains(one.folder())))
                    .map(Placed::capture);
        }
    }

    @Override
    public List<Capture> list(Path folder) {
        Project project = context.projects().of(folder);
        synchronized (archive) {
            Map<String, Document> searchable = archive.searchable();
            return placed.stream()
                    .filter(one -> project.contains(one.folder()))
                    .map(Placed::capture)
                    .filter(capture -> searchable.containsKey(capture.id()))
                    .toList();
        }
    }

    private Capture add(Session session, Capture.Draft draft) {
        String folder = session.folder().toString();
        var capture = new Capture(
                Archive.idOf(draft.identity(), draft.label(), folder, draft.text()),
                draft.collection(),
                draft.label(),
                draft.title(),
                context.clock().instant(),
                session.id(),
                draft.text().getBytes(UTF_8).length);
        var fields = new HashMap<>(draft.fields());
        fields.put(Document.SESSION_ID, session.id());
        archive.putOriginal(new Document(
                capture.id(),
                draft.collection(),
                draft.title(),
                draft.text(),
                capture.time(),
                folder,
                fields,
                "",
                Set.of(Facet.source(draft.label()))));
        placed.removeIf(earlier -> earlier.capture().id().equals(capture.id()));
        placed.addFirst(new Placed(capture, draft.identity(), folder));
        return capture;
    }
}
