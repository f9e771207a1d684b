package dev.kcp.runtime.store.mask;

import dev.kcp.api.store.Storage;
import dev.kcp.runtime.base.Digests;
import dev.kcp.runtime.base.Unescaped;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds forgotten text however a tool has printed it, and takes it out. */
record ForgottenText(List<ForgetRule> rules) {
    /** What a file's lines begin with when an agent reads it. */
    private static final Pattern LINE_NUMBER = Pattern.compile("(?m)^(?:= )? *+\\d{1,9}[\\t→]");

    /** A value that is only an id must keep naming its session, whichever few digits are forgotten. */
    static final Pattern ID = Pattern.compile("[0-9a-f]{8}[-0-9a-f]{0,32}(?::\\d+)?");

    private static final int MIN_ID_CHARS = 8;
    private static final Pattern CUT = Pattern.compile("…|\\.{3}");
    private static final int MIN_START_CHARS = 8;

    /** Enough for a colour code in JSON that is itself a string in JSON. */
    private static final int MAX_ESCAPE_LAYERS = 3;

    /** Where a mark goes, and which characters go. */
    private record Found(BitSet starts, BitSet dropped) {}

    String scrub(String text) {
        if (rules.isEmpty()) {
            return text;
        }
        Found found = find(text, 0);
        if (found.starts().isEmpty()) {
            return text;
        }
        var scrubbed = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            if (found.starts().get(at) && (at == 0 || !found.dropped().get(at - 1))) {
                scrubbed.append(Storage.FORGOTTEN);
            }
            if (!found.dropped().get(at)) {
                scrubbed.append(text.charAt(at));
            }
        }
        return scrubbed.toString();
    }

    private Found find(String text, int layer) {
        var found = new Found(new BitSet(), new BitSet());
        findAsWritten(text, found);
        if (text.indexOf('\t') >= 0 || text.indexOf('→') >= 0) {
            findAsWritten(
                    LINE_NUMBER
                            .matcher(text)
                            .replaceAll(number -> " ".repeat(number.group().length())),
                    found);
        }
        if (layer < MAX_ESCAPE_LAYERS) {
            Unescaped.of(text).ifPresent(inner -> {
                Found inside = find(inner.text(), layer + 1);
                inside.starts().stream().map(inner::start).forEach(found.starts()::set);
                inside.dropped().stream().forEach(at -> found.dropped().set(inner.start(at), inner.end(at)));
            });
        }
        return found;
    }

    /** Line ends and the indentation after them stay, so that line numbers and blocks do. */
    private void findAsWritten(String text, Found found) {
        String plain = NormalizedText.of(text);
        boolean isId = ID.matcher(text).matches();
        var covered = new BitSet();
        for (ForgetRule rule : rules) {
            if (!isId || rule.length() >= MIN_ID_CHARS) {
                findWhole(rule, plain, covered);
                findCutShort(rule, plain, covered);
            }
        }
        boolean indenting = false;
        for (int at = 0, place = -1; at < text.length() && place < covered.length(); at++) {
            boolean counts = NormalizedText.counts(text, at);
            place += counts ? 1 : 0;
            indenting = text.charAt(at) == '\n' || (indenting && !counts);
            if (covered.get(place)) {
                if (counts && (place == 0 || !covered.get(place - 1))) {
                    found.starts().set(at);
                }
                if (!indenting) {
                    found.dropped().set(at);
                }
            }
        }
    }

    /** Rabin-Karp: the rolling hash spares most places a digest. */
    private static void findWhole(ForgetRule rule, String plain, BitSet covered) {
        int length = rule.length();
        int leaving = 1;
        int hash = 0;
        for (int at = 0; at < plain.length(); at++) {
            hash = hash * ForgetRule.BASE + plain.charAt(at);
            if (at < length) {
                leaving *= ForgetRule.BASE;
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

    /**
     * Finds a prefix of the text that ends in an ellipsis, as in a truncated title. Only stored titles need it: new
     * ones are scrubbed before they are truncated.
     */
    private static void findCutShort(ForgetRule rule, String plain, BitSet covered) {
        for (Matcher cut = CUT.matcher(plain); !rule.plain().isEmpty() && cut.find(); ) {
            for (int length = Math.min(cut.start(), rule.length()); length >= MIN_START_CHARS; length--) {
                if (plain.regionMatches(cut.start() - length, rule.plain(), 0, length)) {
                    covered.set(cut.start() - length, cut.start());
                    break;
                }
            }
        }
    }
}
