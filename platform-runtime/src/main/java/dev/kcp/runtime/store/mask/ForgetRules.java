package dev.kcp.runtime.store.mask;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Facet;
import dev.kcp.runtime.base.Digests;
import dev.kcp.runtime.store.path.PathVariants;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Recognises what was forgotten. */
public final class ForgetRules {

    private final Set<String> sessions = new HashSet<>();
    private final Map<String, Long> projects = new HashMap<>();
    private final List<ForgetRule> texts = new ArrayList<>();

    public ForgetRules(List<ForgetRule> rules) {
        for (ForgetRule rule : rules) {
            switch (rule.kind()) {
                case SESSION -> sessions.add(rule.digest());
                case PROJECT -> projects.merge(rule.digest(), rule.time(), Math::max);
                case TEXT -> texts.add(rule);
            }
        }
    }

    public boolean coversSession(String id) {
        return !sessions.isEmpty() && sessions.contains(Digests.of(id));
    }

    /** Whether the folder, or one above it, was forgotten after that time. */
    public boolean coversFolder(String folder, Instant time) {
        return forgottenAt(folder)
                .filter(at -> !time.isAfter(Instant.ofEpochMilli(at)))
                .isPresent();
    }

    /** When the folder, or one above it, was last forgotten, in epoch milliseconds. */
    public Optional<Long> forgottenAt(String folder) {
        return Stream.of(folder, PathVariants.composed(folder))
                .distinct()
                .flatMap(spelling -> forgottenAsWritten(spelling).stream())
                .max(Long::compare);
    }

    private Optional<Long> forgottenAsWritten(String folder) {
        Long latest = null;
        for (int end = folder.length(); end > 0 && !projects.isEmpty(); end = folder.lastIndexOf('/', end - 1)) {
            Long at = projects.get(Digests.of(folder.substring(0, end)));
            if (at != null && (latest == null || at > latest)) {
                latest = at;
            }
        }
        return Optional.ofNullable(latest);
    }

    public boolean hasText() {
        return !texts.isEmpty();
    }

    /** Whether a document holds forgotten text anywhere. */
    public boolean appearIn(Document document) {
        return hasText()
                && Stream.of(
                                Stream.of(document.title(), document.project(), document.text()),
                                document.fields().values().stream(),
                                document.facets().stream().map(Facet::value))
                        .flatMap(Function.identity())
                        .anyMatch(text -> !scrub(text).equals(text));
    }

    /** The text with a mark in place of each forgotten part. Line numbers stay as they were. */
    public String scrub(String text) {
        return new ForgottenText(texts).scrub(text);
    }

    /** Scrubs bytes, which stay exact unless they hold forgotten text. */
    public byte[] scrub(byte[] bytes) {
        String text = hasText() ? new String(bytes, UTF_8) : "";
        String scrubbed = scrub(text);
        return scrubbed.equals(text) ? bytes : scrubbed.getBytes(UTF_8);
    }
}
