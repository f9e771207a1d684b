package dev.kcp.runtime.store;

import dev.kcp.api.hook.Session;
import dev.kcp.api.project.Project;
import dev.kcp.api.store.Capture;
import dev.kcp.api.store.Captures;
import dev.kcp.runtime.store.original.Originals;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Captures, which are originals with a name.
 *
 * @param inUse told each folder that something is kept for
 */
public record CaptureStore(Originals originals, StoragePolicy policy, Consumer<String> inUse, Runnable wakeIndexer)
        implements Captures {
    @Override
    public Optional<Capture> keep(Session session, Capture.Draft draft) {
        if (!policy.admits(session) || session.isReplay()) {
            return Optional.empty();
        }
        if (draft.text().isBlank()) {
            originals.retire(draft);
            wakeIndexer.run();
            return Optional.empty();
        }
        String id = originals.keep(session, draft);
        inUse.accept(session.folder().toString());
        wakeIndexer.run();
        return originals.captures(id).stream().map(Originals.Placed::capture).findFirst();
    }

    @Override
    public Optional<Capture> find(String idOrLabel, Path folder) {
        Project project = policy.projects().of(folder);
        return originals.captures(idOrLabel.strip()).stream()
                .min(Comparator.comparing(found -> !project.contains(found.folder())))
                .map(Originals.Placed::capture);
    }

    @Override
    public List<Capture> list(Path folder) {
        Project project = policy.projects().of(folder);
        return originals.captures().stream()
                .filter(found -> project.contains(found.folder()))
                .map(Originals.Placed::capture)
                .toList();
    }
}
