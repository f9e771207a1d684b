package dev.kcp.plugins.knowledgesync;

import java.util.List;

/**
 * What one sync did, in files.
 *
 * @param withheld by a Read rule, {@code privacy.exclude} or {@code kcp forget}
 * @param failure why the source as a whole could not be read; empty if it could
 */
record Report(int added, int changed, int removed, int withheld, List<Problem> unreadable, String failure) {
    static Report failed(String cause) {
        return new Report(0, 0, 0, 0, List.of(), cause);
    }
}
