package dev.kcp.runtime.pipeline.replay;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.runtime.base.token.Sample;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the cuts that would have cost a second read: those that hid a line which the agent went on to edit. */
final class ReadBacks {
    /** A read that was cut. */
    record Cut(String tool, Sample whole, Set<String> hidden) {}

    private final Map<String, Cut> cuts = new HashMap<>();
    private final Map<String, Set<String>> seen = new HashMap<>();

    /** Takes the file as it was read, and what was shown of it; nothing, if it was not changed. */
    void noteRead(ToolCall call, String whole, String shown) {
        String path = call.subject();
        Set<String> known = seen.computeIfAbsent(path, _ -> new HashSet<>());
        (shown.isEmpty() ? whole : shown).lines().forEach(line -> {
            known.add(line.strip());
            known.add(line.substring(line.indexOf(':') + 1).strip());
        });
        if (!shown.isEmpty()) {
            cuts.put(
                    path,
                    new Cut(
                            call.tool(),
                            Sample.of(whole),
                            whole.lines().map(String::strip).collect(Collectors.toSet())));
        }
    }

    /** The read that an edit of these passages would have had to repeat, if any. */
    Optional<Cut> causedBy(String path, List<String> passages) {
        Cut cut = cuts.get(path);
        Set<String> known = seen.getOrDefault(path, Set.of());
        boolean blind = cut != null
                && passages.stream()
                        .flatMap(String::lines)
                        .map(String::strip)
                        .anyMatch(line -> !line.isEmpty() && cut.hidden().contains(line) && !known.contains(line));
        if (cut == null || !blind) {
            return Optional.empty();
        }
        cuts.remove(path);
        known.addAll(cut.hidden());
        return Optional.of(cut);
    }
}
