package dev.kcp.runtime.store.secret;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Finds the openings of all rules in one pass, by a rolling hash of three characters that ignores letter case. */
final class RuleTable {
    private static final int BITS = 5;
    private static final int WINDOW = 3;
    private static final int SIZE = 1 << (BITS * WINDOW);

    /** For each hash this holds the number of its bucket, counted from 1, or 0 if no rule opens so. */
    private final short[] slots = new short[SIZE];

    private final List<List<Rule>> buckets = new ArrayList<>();

    RuleTable(List<List<Rule>> groups) {
        for (List<Rule> group : groups) {
            for (Rule rule : group) {
                int hash = hash(rule.opening(), 0);
                if (slots[hash] == 0) {
                    buckets.add(new ArrayList<>());
                    slots[hash] = (short) buckets.size();
                }
                buckets.get(slots[hash] - 1).add(rule);
            }
        }
    }

    /** The positions of all characters that belong to a secret. */
    BitSet find(String text) {
        var scan = new Scan(text);
        for (int at = nextCandidate(text, 0); at >= 0; at = nextCandidate(text, at + 1)) {
            tryRules(buckets.get(slots[hash(text, at)] - 1), scan, at);
        }
        return scan.hidden();
    }

    /** This loop calls no rule, so that the compiler keeps it tight. */
    private int nextCandidate(String text, int from) {
        if (from + WINDOW > text.length()) {
            return -1;
        }
        int hash = roll(roll(0, text.charAt(from)), text.charAt(from + 1));
        for (int at = from + 2; at < text.length(); at++) {
            hash = roll(hash, text.charAt(at));
            if (slots[hash] != 0) {
                return at - 2;
            }
        }
        return -1;
    }

    private static int hash(String text, int at) {
        return roll(roll(roll(0, text.charAt(at)), text.charAt(at + 1)), text.charAt(at + 2));
    }

    private static void tryRules(List<Rule> rules, Scan scan, int start) {
        for (int index = 0; index < rules.size(); index++) {
            Rule rule = rules.get(index);
            if (opensAt(rule, scan.text(), start) && !scan.hidden().get(start)) {
                rule.finder().find(scan, start, start + rule.opening().length());
            }
        }
    }

    /** This compares from the end, since the hash has nearly settled the start, and most candidates fail there. */
    private static boolean opensAt(Rule rule, String text, int start) {
        String opening = rule.opening();
        if (start < 0 || start + opening.length() > text.length()) {
            return false;
        }
        for (int at = opening.length() - 1; at >= 0; at--) {
            char c = text.charAt(start + at);
            if ((rule.ignoreCase() && Identifiers.isUpper(c) ? c - 'A' + 'a' : c) != opening.charAt(at)) {
                return false;
            }
        }
        return true;
    }

    private static int roll(int hash, char next) {
        return ((hash << BITS) | (next & ((1 << BITS) - 1))) & (SIZE - 1);
    }
}
