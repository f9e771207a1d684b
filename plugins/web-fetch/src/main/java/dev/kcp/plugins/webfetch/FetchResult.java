package dev.kcp.plugins.webfetch;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of a page, as {@code --json} prints it.
 *
 * @param id null if nothing may be stored for the caller's folder
 * @param source {@code downloaded}, {@code cached} or {@code revalidated}
 * @param rest the id of the text outside its main content; null if there is little of it, or it may not be stored
 * @param text the whole text, if it was asked for
 * @param linked the pages that were reached from it
 * @param notes which of its links were left out, and why
 */
record FetchResult(
        @Nullable String id,
        String label,
        String url,
        String title,
        String source,
        int lines,
        @Nullable String rest,
        @Nullable String text,
        List<FetchResult> linked,
        List<String> notes) {

    FetchResult with(List<FetchResult> reached, List<String> leftOut) {
        return new FetchResult(id, label, url, title, source, lines, rest, text, reached, leftOut);
    }
}
