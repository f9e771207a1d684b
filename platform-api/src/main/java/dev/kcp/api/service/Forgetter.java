package dev.kcp.api.service;

import java.util.Optional;

/**
 * A {@link Service} for a plugin whose state needs more than {@code kcp forget} does by itself, which {@link
 * dev.kcp.api.store.Storage#database} describes.
 *
 * @apiNote Stable.
 * @since 1.0
 */
@FunctionalInterface
public interface Forgetter {
    /**
     * Called once {@link dev.kcp.api.store.Storage#mayKeep} refuses what is to be forgotten, and before that is deleted.
     * It has a minute, and is called again if the deletion is cut short.
     */
    void prepare() throws Exception;

    /**
     * Called when it is deleted from kcp's own files, for a plugin that keeps a copy elsewhere. It has a minute, and is not called again.
     *
     * @return a line for the user about each copy that is still there, or that was changed
     */
    default Optional<String> finish() throws Exception {
        return Optional.empty();
    }
}
