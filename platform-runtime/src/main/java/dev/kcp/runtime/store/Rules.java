package dev.kcp.runtime.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Facet;
import dev.kcp.api.store.Storage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises what was forgotten. */
public final class Rules {

    /** What a file's lines begin with when an agent reads it. */
    private static final Pattern LINE_NUMBER = Pattern.compile("(?m)^(?:= )? *+\\d{1,9}[\\t→]");

    /** A value that is only an id must keep naming its session, whichever few digits are forgotten. */
    private static final Pattern ID = Pattern.compile("[0-9a-f]{8}[-0-9a-f]{0,32}(?::\\d+)?");

    private static final int SHORTEST_ID = 8;

    private static final Pattern CUT = Pattern.compile("…|\\.{3}");
    private static final int SHORTEST_START = 8;

    private final Set<String> sessions = new HashSet<>();
    private final Map<String, Long> projects = new HashMap<>();
    private final List<Rule> texts = new ArrayList<>();

    public Rules(List<Rule> rules) {
        for (Rule rule : rules) {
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
    Optional<Long> forgottenAt(String folder) {
        Long latest = null;
        for (int end = folder.length(); end > 0 && !projects.isEmpty(); end = folder.lastIndexOf('/', end - 1)) {
            Long at = projects.get(Digests.of(folder.substring(0, end)));
            if (at != null && (latest == null || at > latest)) {
                latest = at;
            }
        }
        return Optional.ofNullable(latest);
    }

    boolean hasText() {
        return !texts.isEmpty();
    }

    /** Whether a document holds forgotten text anywhere. */
    boolean appearIn(Document document) {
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
        if (texts.isEmpty()) {
            return text;
        }
        String scrubbed = scrub(text, text);
        return scrubbed.indexOf('\t') < 0 && scrubbed.indexOf('→') < 0
                ? scrubbed
                : scrub(
                        scrubbed,
                        LINE_NUMBER
                                .matcher(scrubbed)
                                .replaceAll(number -> " ".repeat(number.group().length())));
    }

    /** Takes what to search in place of the text, of the same length. */
    private String scrub(String text, String searched) {
        String plain = Plain.of(searched);
        boolean isId = ID.matcher(text).matches();
        var covered = new BitSet();
        for (Rule rule : texts) {
            if (!isId || rule.length() >= SHORTEST_ID) {
                find(rule, plain, covered);
                findCutShort(rule, plain, covered);
            }
        }
        if (covered.isEmpty()) {
            return text;
        }
        var scrubbed = new StringBuilder(text.length());
        for (int at = 0, place = -1; at < text.length(); at++) {
            boolean counts = Plain.counts(searched, at);
            char c = text.charAt(at);
            place += counts ? 1 : 0;
            if (!covered.get(place)) {
                scrubbed.append(c);
            } else if (counts && (place == 0 || !covered.get(place - 1))) {
                scrubbed.append(Storage.FORGOTTEN);
            } else if (c == '\n' || (!counts && !Plain.isAccent(c) && scrubbed.charAt(scrubbed.length() - 1) != ']')) {
                scrubbed.append(c);
            }
        }
        return scrubbed.toString();
    }

    /** The same for bytes, which stay exact unless they hold forgotten text. */
    byte[] scrub(byte[] bytes) {
        String text = hasText() ? new String(bytes, UTF_8) : "";
        String scrubbed = scrub(text);
        return scrubbed.equals(text) ? bytes : scrubbed.getBytes(UTF_8);
    }

    private static void find(Rule rule, String plain, BitSet covered) {
        int length = rule.length();
        int leaving = 1;
        int hash = 0;
        for (int at = 0; at < plain.length(); at++) {
            hash = hash * Rule.BASE + plain.charAt(at);
            if (at < length) {
                leaving *= Rule.BASE;
            } else {
                hash -= leaving * plain.charAt(at - length);
            }
            int start = at + 1 - length;
            if (hash == rule.probe()
                    && start >= 0
                    && Digests.of(plain.substring(start, at + 1)).equals(rule.digest())) {
                covered.set(start, at + 1);
            }
        }
    }

    /** Finds the start of the text where a title or a preview breaks off in it. Later ones are scrubbed before they are cut. */
    private static void findCutShort(Rule rule, String plain, BitSet covered) {
        for (Matcher cut = CUT.matcher(plain); !rule.plain().isEmpty() && cut.find(); ) {
            for (int length = Math.min(cut.start(), rule.length()); length >= SHORTEST_START; length--) {
                if (plain.regionMatches(cut.start() - length, rule.plain(), 0, length)) {
                    covered.set(cut.start() - length, cut.start());
                    break;
                }
            }
        }
    }
}
