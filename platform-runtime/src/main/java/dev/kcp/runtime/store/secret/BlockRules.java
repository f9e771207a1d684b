package dev.kcp.runtime.store.secret;

import dev.kcp.runtime.store.secret.SecretName.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds secrets in the lines below a key: YAML blocks and lists, here-documents, and the data of a Kubernetes Secret. */
final class BlockRules {
    private static final int MAX_LINE = 20_000;
    private static final int MAX_KIND_DISTANCE = 1_500;

    private static final Pattern SCALAR = Pattern.compile("[|>][+-]?\\d? *+(?=" + Lines.BREAK + ")");
    private static final Pattern HERE_DOCUMENT = Pattern.compile("(?:<<[-~]?['\"]?[A-Z]{2,20}+['\"]?)" + Lines.GAP);
    private static final Pattern DATA = Pattern.compile("(?:\\\\{0,3}\")?: *+(?:(\\{)|(?=" + Lines.BREAK + "))");
    private static final Pattern ENTRY = Pattern.compile("([\\w.-]{1,253}+): ++");
    private static final Pattern JSON_ENTRY =
            Pattern.compile(",?" + Lines.GAP + "\\\\{0,3}\"[\\w.-]{1,253}+\\\\{0,3}\": *+(?=[\\\\\"])");
    private static final Pattern KIND = Pattern.compile("kind[\\\\\"]*+: *+[\\\\\"']*+(\\w+)");
    private static final Pattern NEXT_KIND = Pattern.compile(
            "}?,?" + Lines.GAP + "}?,?" + Lines.GAP + "(?:immutable: true" + Lines.GAP + ")?[\\\\\"]*+" + KIND);

    private BlockRules() {}

    static List<Rule> rules() {
        return Rule.at(BlockRules::secretData, "data:", "data\"", "data\\\"", "stringData");
    }

    /** Deals with a value on the lines after {@code |}, {@code >} or {@code <<EOF}, and says whether one begins here. */
    static boolean scalar(Scan scan, SecretName name, int nameStart, int at) {
        if (scan.has(at, "<<")) {
            Matcher here = scan.match(HERE_DOCUMENT, at);
            if (here != null) {
                scan.hideIfSecret(name, Candidate.read(scan, here.end()), Syntax.CODE);
            }
            return true;
        }
        Matcher scalar = scan.isAnyOf(at, "|>") ? scan.match(SCALAR, at) : null;
        if (scalar == null) {
            return false;
        }
        int indent = Lines.indent(scan, nameStart);
        int first = indent < 0 ? -1 : deeperLine(scan, scalar.end(), indent);
        if (first >= 0 && !scan.has(first, "-----")) {
            Candidate line = Candidate.between(scan, first, Lines.end(scan, first, 300));
            if (ValueClassifier.isSecret(name, line.text(), Syntax.LITERAL)) {
                scan.hide(first, blockEnd(scan, first, indent));
            }
        }
        return true;
    }

    /** Hides the items of a YAML list below the name, or a lone word on the next line. */
    static void below(Scan scan, SecretName name, int nameStart, int lineEnd) {
        int indent = Lines.indent(scan, nameStart);
        int at = deeperLine(scan, lineEnd, Math.max(indent, 0) - 1);
        if (at >= 0 && !scan.has(at, "- ")) {
            Candidate word = Candidate.read(scan, at);
            if (Lines.isEnd(scan, word.after())
                    && Identifiers.isRandom(word.text())
                    && !word.text().matches(".*[=:].+[^=]")) {
                scan.hideIfSecret(name, word, Syntax.CODE);
            }
        }
        while (indent >= 0 && at >= 0 && at - lineEnd < MAX_LINE && scan.has(at, "- ")) {
            Candidate item = Candidate.read(scan, at + 2);
            if (!Lines.isEnd(scan, item.after()) || item.text().endsWith(":")) {
                return;
            }
            // The "secrets" of a Compose service are names.
            if (!name.endsWith("secrets") || Identifiers.isRandom(item.text())) {
                scan.hideIfSecret(name, item, name.kind() == Kind.CERTAIN ? Syntax.SETTING : Syntax.CODE);
            }
            at = deeperLine(scan, item.after(), indent - 1);
        }
    }

    /** Every value of a Secret is one, whatever its name. kubectl prints the kind after the data, and people before it. */
    private static void secretData(Scan scan, int start, int end) {
        Matcher data = Identifiers.isAlphanumeric(scan.at(start - 1)) && !scan.has(start - 2, "\\n")
                ? null
                : scan.match(DATA, scan.at(start) == 'd' ? start + "data".length() : end);
        if (data == null) {
            return;
        }
        var values = new ArrayList<Candidate>();
        int after =
                data.start(1) >= 0 ? jsonValues(scan, data.end(), values) : yamlValues(scan, start, data.end(), values);
        if (!values.isEmpty() && (scan.at(start) == 's' || isSecret(scan, start, after))) {
            for (Candidate value : values) {
                if (!Allowlist.isPlaceholder(value.text().lines().findFirst().orElse(""))) {
                    scan.hide(value.start(), value.end(scan));
                }
            }
        }
    }

    private static int jsonValues(Scan scan, int from, List<Candidate> values) {
        int at = from;
        for (Matcher entry; at - from < MAX_LINE && (entry = scan.match(JSON_ENTRY, at)) != null; ) {
            Candidate value = Candidate.read(scan, entry.end());
            values.add(value);
            at = value.end(scan) + value.quote().length();
        }
        return at;
    }

    private static int yamlValues(Scan scan, int keyStart, int from, List<Candidate> values) {
        int indent = Lines.indent(scan, keyStart);
        int end = from;
        for (int at; indent >= 0 && end - from < MAX_LINE && (at = deeperLine(scan, end, indent)) >= 0; ) {
            Matcher entry = scan.match(ENTRY, at);
            end = Lines.end(scan, at, MAX_LINE);
            if (entry == null) {
                if (scan.at(at) == '#') {
                    continue;
                }
                break;
            }
            int column = Lines.indent(scan, at);
            int first = scan.match(SCALAR, entry.end()) == null ? -1 : deeperLine(scan, end, column);
            if (first >= 0) {
                end = blockEnd(scan, first, column);
            }
            values.add(first >= 0 ? Candidate.between(scan, first, end) : Candidate.read(scan, entry.end()));
        }
        return end;
    }

    private static boolean isSecret(Scan scan, int start, int after) {
        Matcher next = scan.match(NEXT_KIND, after);
        if (next != null) {
            return next.group(1).equals("Secret");
        }
        String before = scan.before(start, MAX_KIND_DISTANCE);
        if (!before.contains("Secret")) {
            return false;
        }
        Matcher kind = KIND.matcher(before);
        return kind.find(Math.max(0, before.lastIndexOf("kind")))
                && kind.group(1).equals("Secret");
    }

    private static int blockEnd(Scan scan, int first, int indent) {
        int end = first;
        for (int at = first; at >= 0 && end - first < MAX_LINE; at = deeperLine(scan, end, indent)) {
            end = Lines.end(scan, at, MAX_LINE);
        }
        return end;
    }

    /** Where the text of the line after {@code lineEnd} begins, if it is indented by more than {@code indent}; else -1. */
    private static int deeperLine(Scan scan, int lineEnd, int indent) {
        int next = Lines.next(scan, lineEnd);
        if (next < 0) {
            return -1;
        }
        int margin = Lines.afterPrefix(scan, next);
        int text = scan.skip(margin, " \t");
        return text - margin > indent && !Lines.isEnd(scan, text) ? text : -1;
    }
}
