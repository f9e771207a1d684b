package dev.kcp.runtime.pipeline.savings;

import dev.kcp.api.monitor.Bill;
import dev.kcp.api.transcript.Entry;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;

/** Prices a context from its entries alone, as for a session that ran without kcp. */
public final class EntryPricer {
    private EntryPricer() {}

    public static Bill price(List<Entry> entries) {
        var lines = new BillLines();
        var pricer = new ContextPricer(ContextPricer.Recorded.WITH_KCP, lines, Instant.MIN);
        var tools = new HashMap<String, String>();
        long lastSent = 0;
        boolean hasNote = false;
        for (Entry entry : entries) {
            switch (entry) {
                case Entry.Prompt prompt -> pricer.text(prompt.text().length());
                case Entry.Note note -> {
                    pricer.text(note.text().length());
                    hasNote = true;
                }
                case Entry.Call call -> tools.put(call.id(), call.tool().isEmpty() ? "shell commands" : call.tool());
                case Entry.Result result ->
                    pricer.result(
                            tools.getOrDefault(result.id(), "unknown calls"),
                            result.text().length(),
                            result.text().length());
                case Entry.Usage usage -> {
                    // A summary is recorded as a note, and the next request is smaller.
                    if (hasNote && usage.sent() < lastSent) {
                        pricer.summary();
                    }
                    pricer.request(usage);
                    lastSent = usage.sent();
                    hasNote = false;
                }
                default -> {
                    // What the model wrote is counted by its usage.
                }
            }
        }
        return lines.toBill();
    }
}
