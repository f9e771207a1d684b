package dev.kcp.api.service;

/**
 * A {@link Service} for a plugin that can make its part of the archive again, from files that it has read before.
 *
 * @apiNote Stable.
 * @since 1.0
 */
@FunctionalInterface
public interface Repairer {
    /**
     * Called after a damaged archive was salvaged or a backup was restored. Any of the plugin's rows and documents may be
     * missing or {@linkplain dev.kcp.api.search.Document#FROM_SNAPSHOT older} than the others, so it should drop its record of what it has read, and wake the job that reads. It has a minute, and is called
     * again if the daemon is killed meanwhile.
     */
    void repair() throws Exception;
}
