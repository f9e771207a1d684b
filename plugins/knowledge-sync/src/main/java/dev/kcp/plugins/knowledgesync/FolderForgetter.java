package dev.kcp.plugins.knowledgesync;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.service.Forgetter;
import dev.kcp.api.store.Storage;
import java.util.Optional;
import java.util.stream.Stream;

/** Does the part of {@code kcp forget} that deleting rows and scrubbing text leave undone. */
record FolderForgetter(Storage storage, SourceTable sources, SyncScheduler scheduler) implements Forgetter {
    @Override
    public void prepare() {
        scheduler.purgeForgotten();
    }

    @Override
    public Optional<String> finish() {
        scheduler.purgeForgotten();
        String lines = sources.all().stream()
                .filter(source -> Stream.of(
                                source.label(),
                                source.folder().toString(),
                                source.link(),
                                source.glob(),
                                source.rulesFolder())
                        .anyMatch(text -> !storage.withoutForgotten(text).equals(text)))
                .map(source -> "the label, path or glob of the registered folder " + source.folder()
                        + " has forgotten text, which kcp keeps in order to reach it; to drop that too, run: kcp knowledge remove "
                        + source.label())
                .collect(joining("\n"));
        return lines.isEmpty() ? Optional.empty() : Optional.of(lines);
    }
}
