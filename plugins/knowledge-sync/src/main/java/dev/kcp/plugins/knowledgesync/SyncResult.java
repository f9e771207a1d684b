package dev.kcp.plugins.knowledgesync;

import java.util.List;

/**
 * What one sync did, in files.
 *
 * @param withheld how many were left out by a Read rule, {@code privacy.exclude} or {@code kcp forget}
 * @param failure why the source as a whole could not be read; empty if it could
 */
record SyncResult(int added, int changed, int removed, int withheld, List<FileProblem> unreadable, String failure) {
    static SyncResult failed(String cause) {
        return new SyncResult(0, 0, 0, 0, List.of(), cause);
    }
}
