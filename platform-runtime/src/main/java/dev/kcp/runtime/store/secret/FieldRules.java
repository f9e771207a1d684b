package dev.kcp.runtime.store.secret;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a value that stands apart from its name: in an XML element, in a sibling field, or in a nested object. */
final class FieldRules {
    private static final String QUOTE = "(?:\\\\{0,3}[\"'])?";
    private static final String VALUE_FIELD =
            QUOTE + "(?i:(?:android:|parameter|output|option|string|default|secret|current)?_?value|default|result|val)"
                    + QUOTE + " *+(?:=>|[:=]) *+";

    /** Another field with a short value, such as {@code "type": "string",}, but none that begins the next pair. */
    private static final String OTHER_FIELD = QUOTE + "(?!(?i:name|key)\\b)[\\w:-]{1,30}?" + QUOTE
            + " *+[:=] *+(?:\\\\{0,3}\"[^\"\\n]{0,200}+\"|[\\w.()-]{1,40}+),?" + Lines.GAP;

    private static final Pattern NAME_FIELD = Pattern.compile(
            "(?i)(?:name|key|id|label|variable)[\\\\\"']{0,4} {0,20}(?:=>|[:=]) {0,2}[\\\\\"']{0,4}[\\w/:-]{0,80}+\\z");
    private static final Pattern SIBLING =
            Pattern.compile(",?" + Lines.GAP + "(?:" + OTHER_FIELD + "){0,3}?" + VALUE_FIELD);
    private static final Pattern NESTED =
            Pattern.compile("\\{?" + Lines.GAP + "(?:" + OTHER_FIELD + "){0,4}?" + VALUE_FIELD);

    private static final String CONTENT = Lines.GAP
            + "(?:<(?:[Vv]alue|string|[\\w-]+-value)>)?(?:<!\\[CDATA\\[([^\\n]{1,500}?)]]>|([^<\\n]{1,4000}?))"
            + Lines.GAP + "</";
    private static final String ATTRIBUTES = "(?: [\\w:-]{1,40}+=\\\\?\"[^\"\\n]{0,200}+\"){0,4}+>";
    private static final Pattern ELEMENT = Pattern.compile(ATTRIBUTES + CONTENT);
    private static final Pattern NEXT_ELEMENT = Pattern.compile("</(?:[Kk]ey|[Nn]ame|[\\w-]{1,20}-name|td|th)>"
            + Lines.GAP + "<(?:string|[Vv]alue|[\\w-]{1,20}-value|td)>" + CONTENT);

    private FieldRules() {}

    /** The name is that of an element, or the text of one such as {@code <key>} in a property list. */
    static void element(Scan scan, SecretName name, int start, int end) {
        if (scan.has(end, "</")) {
            hideContent(scan, name, scan.match(NEXT_ELEMENT, end));
        } else if (!hideContent(scan, name, scan.match(ELEMENT, end)) && scan.at(start - 1) == '<') {
            hideValue(scan, name, scan.match(SIBLING, end));
        }
    }

    /** Deals with a name that is the value of a {@code name} or {@code key} field, and says whether it found a value. */
    static boolean pair(Scan scan, SecretName name, int start, int after) {
        if (!scan.isAnyOf(after, ",> \r\n\\") || !followsSeparator(scan, start)) {
            return false;
        }
        Matcher sibling = scan.match(SIBLING, after);
        Matcher element = sibling == null && scan.isAnyOf(after - 1, "\"'") ? scan.match(ELEMENT, after) : null;
        if ((sibling == null && element == null)
                || !NAME_FIELD.matcher(scan.before(start, 110)).find()) {
            return false;
        }
        hideValue(scan, name, sibling);
        // The text of a label or a button is for people, whatever its id says.
        if (!scan.before(start, 5).contains("id=")) {
            hideContent(scan, name, element);
        }
        return true;
    }

    /** The name is that of an object with a {@code value} or {@code default} field, as in Terraform. */
    static void nested(Scan scan, SecretName name, int at) {
        hideValue(scan, name, scan.match(NESTED, at));
    }

    private static boolean followsSeparator(Scan scan, int start) {
        int at = start - 1;
        while (start - at < 6 && scan.isAnyOf(at, " \"'\\")) {
            at--;
        }
        return scan.isAnyOf(at, ":=>/");
    }

    private static void hideValue(Scan scan, SecretName name, @Nullable Matcher field) {
        if (field != null) {
            Candidate value = Candidate.read(scan, field.end());
            scan.hideIfSecret(
                    name, value, scan.isAnyOf(value.after(), ", ") && !value.quoted() ? Syntax.CODE : Syntax.LINE);
        }
    }

    private static boolean hideContent(Scan scan, SecretName name, @Nullable Matcher element) {
        if (element == null) {
            return false;
        }
        int group = element.start(1) >= 0 ? 1 : 2;
        return scan.hideIfSecret(
                name, Candidate.between(scan, element.start(group), element.end(group)), Syntax.LITERAL);
    }
}
