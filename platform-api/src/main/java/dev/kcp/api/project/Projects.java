package dev.kcp.api.project;

import java.nio.file.Path;

/**
 * Tells which project a folder belongs to. It reads {@code .git}, and never runs a program.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface Projects {
    /** The project of an absolute folder, which need not exist any more. A checkout is known once it has a document. */
    Project of(Path folder);

    /**
     * The project that a user named: that of an existing path, or else the stored ones with that path or name.
     *
     * @param given a path, which may begin with {@code ~}, or the last name of a project's folder
     * @param folder where a relative path starts
     * @throws dev.kcp.api.tool.BadInputException if there is none; the message has the nearest names
     * @since 1.1
     */
    default Project named(String given, Path folder) {
        return of(folder.resolve(given).normalize());
    }

    /**
     * The project of a folder or, if that neither exists nor is stored, the stored ones with its last name.
     *
     * @throws dev.kcp.api.tool.BadInputException if there is none
     */
    default Project named(Path folder) {
        return of(folder);
    }
}
