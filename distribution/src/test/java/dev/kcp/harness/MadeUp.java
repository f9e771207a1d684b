package dev.kcp.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Makes secrets, each for one named way into kcp, and recognises them again. A secret repeats a short mark, so that it
 * is also found in lower case, as a stem, or cut short.
 */
public final class MadeUp {
    private static final Pattern MARK = Pattern.compile("zqx(\\d{4})w");

    private final List<String> ways = new ArrayList<>();
    private final Map<String, String> witnesses = new TreeMap<>();

    /** One word, which fits in an id, a label, a path or a URL. */
    public String token(String way) {
        return "ghp_" + mark(way + ", as a token").repeat(5).substring(0, 35);
    }

    /** One word that is known for a secret only in capitals. */
    public String key(String way) {
        return "AKIA" + mark(way + ", as a key in capitals").repeat(2).toUpperCase(Locale.ROOT);
    }

    /** Known for a secret only by the name before it. */
    public String password(String way) {
        return "Pw" + mark(way);
    }

    /** Both words, with a dash between them. */
    public String word(String way) {
        return key(way) + "-" + token(way);
    }

    /** A line with a secret of each kind, which a shell could run. */
    public String line(String way) {
        return "PGPASSWORD=" + password(way + ", assigned") + " true " + token(way) + " " + key(way) + " --password "
                + password(way + ", as an option") + " postgres://app:" + password(way + ", in a URL") + "@db/shop";
    }

    /** That line, and the kinds that take lines of their own. */
    public String text(String way) {
        return line(way) + "\nAuthorization: Bearer " + password(way + ", as a header") + "\n{\"api_key\": \""
                + password(way + ", in JSON") + "\"}\nsecret: |\n  " + password(way + ", as a YAML block")
                + "\n\033[1mpassword\033[0m=" + password(way + ", after a colour code")
                + "\n-----BEGIN PRIVATE KEY-----\n"
                + (mark(way + ", as a private key").repeat(8) + "\n").repeat(3)
                + "-----END PRIVATE KEY-----\n";
    }

    /** Four lines of nothing but tokens, so shifted that a cut at any length goes through a token in one of them. */
    public List<String> packed(String way, int chars) {
        String tokens = (token(way + ", where it is cut") + " ").repeat(chars / 40);
        return IntStream.range(0, 4)
                .mapToObj(shift -> "x".repeat(1 + 10 * shift) + " " + tokens + "y".repeat(31 - 10 * shift))
                .toList();
    }

    /** A harmless word to send beside the secrets, which must be stored: it shows that this way in was really taken. */
    public String witness(String way) {
        return witnesses.computeIfAbsent(way, _ -> "seen" + (1_000 + witnesses.size()) + "w");
    }

    /** For each way whose secret is in some of these texts, their names. */
    public Map<String, Set<String>> leaks(Map<String, String> texts) {
        var leaks = new TreeMap<String, Set<String>>();
        texts.forEach((place, text) -> MARK.matcher(text)
                .results()
                .map(found -> ways.get(Integer.parseInt(found.group(1))))
                .forEach(way -> leaks.computeIfAbsent(way, _ -> new TreeSet<>()).add(place)));
        return leaks;
    }

    /** The ways whose witness is in none of these texts. */
    public List<String> untaken(Map<String, String> texts) {
        return witnesses.keySet().stream()
                .filter(way -> texts.values().stream().noneMatch(text -> text.contains(witnesses.get(way))))
                .toList();
    }

    private String mark(String way) {
        if (!ways.contains(way)) {
            ways.add(way);
        }
        return String.format(Locale.ROOT, "zqx%04dw", ways.indexOf(way));
    }
}
