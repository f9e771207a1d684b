package dev.kcp.plugins.dashboard;

import dev.kcp.api.monitor.Monitor.ShownLine;
import java.util.ArrayList;
import java.util.List;

/**
 * Lines of an original beside the shown lines that stand in their place.
 *
 * @param same whether each shown line is from the line beside it
 * @param to the line after the last
 */
record Hunk(boolean same, int from, int to, List<ShownLine> shown) {
    /** Lays out all lines of both texts by the sources that were recorded. A line that is out of order stands where it was shown. */
    static List<Hunk> layOut(List<ShownLine> shown, int total) {
        var hunks = new ArrayList<Hunk>();
        int next = 1;
        int placed = 0;
        for (int at = 0; at < shown.size(); ) {
            int source = shown.get(at).source();
            int end = at + 1;
            if (source >= next && source <= total) {
                while (end < shown.size()
                        && shown.get(end).source() == source + end - at
                        && source + end - at <= total) {
                    end++;
                }
                if (source > next || at > placed) {
                    hunks.add(new Hunk(false, next, source, shown.subList(placed, at)));
                }
                next = source + end - at;
                placed = end;
                hunks.add(new Hunk(true, source, next, shown.subList(at, end)));
            }
            at = end;
        }
        if (next <= total || placed < shown.size()) {
            hunks.add(new Hunk(false, next, total + 1, shown.subList(placed, shown.size())));
        }
        return hunks;
    }
}
