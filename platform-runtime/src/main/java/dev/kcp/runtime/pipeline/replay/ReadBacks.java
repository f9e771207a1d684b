package dev.kcp.runtime.pipeline.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.runtime.base.token.Sample;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the cuts that would have cost a second Read: those of which the agent went on to edit a hidden line. */
final class ReadBacks {
    private record Cut(Sample whole, Set<String> hidden) {}

    private final Map<String, Cut> cuts = new HashMap<>();
    private final Map<String, Set<String>> seen = new HashMap<>();

    /** Takes the file as it was read, and what was shown of it; nothing, if it was not changed. */
    void noteRead(String path, String whole, String shown) {
        Set<String> known = seen.computeIfAbsent(path, _ -> new HashSet<>());
        (shown.isEmpty() ? whole : shown).lines().forEach(line -> {
            known.add(line.strip());
            known.add(line.substring(line.indexOf(':') + 1).strip());
        });
        if (!shown.isEmpty()) {
            cuts.put(
                    path,
                    new Cut(Sample.of(whole), whole.lines().map(String::strip).collect(Collectors.toSet())));
        }
    }

    /** The file that an edit would first have needed whole, if any. */
    Optional<Sample> causedBy(JsonNode input) {
        String path = input.path("file_path").asText();
        Cut cut = cuts.get(path);
        Set<String> known = seen.getOrDefault(path, Set.of());
        boolean blind = cut != null
                && input.findValuesAsText("old_string").stream()
                        .flatMap(String::lines)
                        .map(String::strip)
                        .anyMatch(line -> !line.isEmpty() && cut.hidden().contains(line) && !known.contains(line));
        if (cut == null || !blind) {
            return Optional.empty();
        }
        cuts.remove(path);
        known.addAll(cut.hidden());
        return Optional.of(cut.whole());
    }
}
