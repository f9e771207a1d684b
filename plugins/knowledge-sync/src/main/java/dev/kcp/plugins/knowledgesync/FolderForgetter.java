package dev.kcp.plugins.knowledgesync;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.service.Forgetter;
import dev.kcp.api.store.Storage;
import java.util.Optional;
import java.util.stream.Stream;

/** Does the part of {@code kcp forget} that deleting rows and scrubbing text leave undone. */
record FolderForgetter(Storage storage, Sources sources, Keeper keeper) implements Forgetter {
    @Override
    public void prepare() {
        keeper.dropForgotten();
    }

    @Override
    public Optional<String> finish() {
        keeper.dropForgotten();
        String lines = sources.all().stream()
                .filter(source -> Stream.of(
                                source.label(),
                                source.folder().toString(),
                                source.link(),
                                source.glob(),
                                source.guard())
                        .anyMatch(text -> !storage.withoutForgotten(text).equals(text)))
                .map(source -> "the label, path or glob of the registered folder " + source.folder()
                        + " has forgotten text, which kcp keeps in order to reach it; to drop that too, run: kcp knowledge remove "
                        + source.label())
                .collect(joining("\n"));
        return lines.isEmpty() ? Optional.empty() : Optional.of(lines);
    }
}
