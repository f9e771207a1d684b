package dev.kcp.api.monitor;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Savings in estimated tokens, counted as {@code kcp stats} counts them.
 *
 * @param sessionShare the net saving as a share of whole sessions; null if no session's size is known
 * @param byDay the oldest first, named as in {@code 2026-03-01}; a day without work is left out
 * @param byCommand the Bash calls, by the names of a {@link dev.kcp.api.service.CommandCatalog}
 * @param bill what that means for all requests. The other figures count each token once. Since 1.1
 * @apiNote Stable.
 * @since 1.0
 */
public record Balance(
        Tally total,
        @Nullable Double sessionShare,
        List<Tally> byDay,
        List<Tally> byTool,
        List<Tally> byCommand,
        Bill bill) {
    /** A balance with an empty bill. */
    public Balance(
            Tally total, @Nullable Double sessionShare, List<Tally> byDay, List<Tally> byTool, List<Tally> byCommand) {
        this(total, sessionShare, byDay, byTool, byCommand, Bill.EMPTY);
    }

    /**
     * The figures of a day, a tool or a command.
     *
     * @param results tool results that passed through
     * @param cuts those of them that kcp changed
     * @param baseline what the client would have shown of them without kcp
     * @param net what was removed, less what kcp added and what the model read back; negative for a cost
     */
    public record Tally(
            String name, long results, long cuts, long baseline, long removed, long added, long readBack, long net) {}
}
