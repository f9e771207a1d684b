package dev.kcp.runtime.store.secret;

import dev.kcp.runtime.store.secret.SecretName.Kind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the value after a name and its {@code =} or {@code :}: in variables, fields, URL parameters and headers. */
final class AssignmentRules {
    private static final int MAX_LINE = 300;

    /** The type between a name and its value, as in {@code password: str = "x"}. */
    private static final Pattern TYPE = Pattern.compile("[&\\[\\w][\\w\\[\\]<>?'&|.; ]{0,40}? = ");

    private static final Pattern LINE_END =
            Pattern.compile("[ \\t]*+(?:" + Lines.BREAK + "|\\z|(?<=[ \\t])[#;]|\"[,}\\]])");
    private static final Pattern CLOSING_LINE = Pattern.compile(Lines.GAP + "[})\\]]");
    private static final Pattern CONTINUED = Pattern.compile(Lines.GAP + "(?=\\\\?[\"'][^\"'\\n]{1,200}+[\"'](?! ?:))");
    private static final Pattern DEFAULT =
            Pattern.compile("[\\w.]{1,60}+(?:\\[[\"']\\w+[\"']]|\\([\"']\\w+[\"']\\))? (?:\\|\\||\\?\\?|\\?:|or) ");
    private static final Pattern SHELL_DEFAULT = Pattern.compile(":?[-=]?+([^\\s{}$?]{1,200}+)}");
    private static final Pattern LINE_NUMBER = Pattern.compile("\\d{1,5}+(?![\\w!@#$%])");

    private static final Pattern CALL = Pattern.compile("[a-zA-Z_.]++[(\\[]");

    private AssignmentRules() {}

    static void find(Scan scan, SecretName name, int nameStart, int separator) {
        if (scan.has(nameStart - 2, "${")) {
            Matcher fallback = scan.match(SHELL_DEFAULT, separator);
            if (fallback != null) {
                scan.hideIfSecret(name, Candidate.between(scan, fallback.start(1), fallback.end(1)), Syntax.SETTING);
            }
            return;
        }
        if (scan.has(separator, ":: ") && scan.at(separator - 1) != ' ') {
            // LDIF marks a value in Base64 so.
            scan.hideIfSecret(name, Candidate.read(scan, separator + 3), Syntax.CODE);
            return;
        }
        boolean colon = scan.at(separator) == ':' && scan.at(separator + 1) != '=';
        int after = scan.at(separator) == '=' || colon ? separator + 1 : scan.skip(separator + 1, "|") + 1;
        after += scan.has(separator, "=>") ? 1 : 0;
        // A name in bold type ends so in Markdown.
        after += colon && scan.has(after, "** ") ? 2 : 0;
        boolean tight = after == separator + 1 && !scan.isAnyOf(separator - 1, " \t") && !scan.isAnyOf(after, " \t");
        // These are a path of modules, a test's result, "/etc/passwd: Permission denied", and a test with its line.
        if (colon
                && (scan.at(after) == ':'
                        || name.text().equals("PASS")
                        || (scan.at(nameStart - 1) == '/'
                                && scan.at(nameStart - 2) != ' '
                                && scan.at(separator - 1) != '"'
                                && !scan.has(nameStart - 2, "//"))
                        || (tight && scan.at(separator - 1) != '"' && scan.match(LINE_NUMBER, after) != null))) {
            return;
        }
        int start = scan.skip(after, " \t");
        if (scan.has(start, Secrets.MARK)) {
            return;
        }
        Matcher type = colon && start > after && scan.hasAhead(start, 44, '=') ? scan.match(TYPE, start) : null;
        start = type == null ? start : type.end();
        if (!colon
                && start > after
                && !scan.isAnyOf(separator - 1, " \t")
                && SecretName.isUpperCase(name.text())
                && !scan.isAnyOf(start, "\"'")) {
            // The shell reads "PASSWORD= command" as an empty value.
            scan.hideIfSecret(name, Candidate.read(scan, start), Syntax.CODE);
            return;
        }
        Candidate value = Candidate.read(scan, start);
        if (HeaderRules.find(scan, name, value)) {
            return;
        }
        if (value.quoted()) {
            boolean setting = tight && !colon && SecretName.isUpperCase(name.text());
            Syntax syntax = setting
                    ? Syntax.SETTING
                    : scan.has(nameStart - 3, "? \"") || scan.has(nameStart - 2, "? ")
                            ? Syntax.ARGUMENT
                            : Syntax.LITERAL;
            // In a shell, backticks hold a command.
            if (!(tight && value.quote().equals("`"))) {
                scan.hideIfSecret(name, value, syntax);
            }
            // A plan of Terraform gives the old value and the new.
            if (scan.has(value.after(), " -> ")) {
                scan.hideIfSecret(name, Candidate.read(scan, value.after() + 4), syntax);
            }
        } else if (!structure(scan, name, nameStart, value, colon)) {
            word(scan, name, nameStart, value, colon, tight);
        }
    }

    /** Deals with a value that opens a block, a list, an object or a call, and says whether it did. */
    private static boolean structure(Scan scan, SecretName name, int nameStart, Candidate value, boolean colon) {
        int start = value.start();
        if (Lines.isEnd(scan, start)) {
            Matcher continued = scan.match(CONTINUED, start);
            if (continued != null) {
                scan.hideIfSecret(name, Candidate.read(scan, continued.end()), Syntax.ARGUMENT);
            } else if (colon) {
                BlockRules.below(scan, name, nameStart, start);
                FieldRules.nested(scan, name, start);
            }
            return true;
        }
        if (BlockRules.scalar(scan, name, nameStart, start)) {
            return true;
        }
        if (scan.at(start) == '{' && (scan.isAnyOf(start + 1, " \"'\\") || Lines.isEnd(scan, start + 1))) {
            FieldRules.nested(scan, name, start);
            return true;
        }
        Matcher fallback = scan.isAnyOf(scan.skip(value.after(), "\"')] "), "|?o[(")
                        || value.text().endsWith("[")
                        || value.text().endsWith("(")
                ? scan.match(DEFAULT, start)
                : null;
        if (fallback != null) {
            Candidate literal = Candidate.read(scan, fallback.end());
            return !literal.quoted() || scan.hideIfSecret(name, literal, Syntax.LITERAL);
        }
        return (value.text().indexOf('(') >= 0
                        || value.text().indexOf('[') >= 0
                        || value.text().equals("new"))
                && CallRules.assigned(scan, name, start);
    }

    private static void word(Scan scan, SecretName name, int nameStart, Candidate value, boolean colon, boolean tight) {
        int end = value.after();
        boolean listed = scan.isAnyOf(end, ",)");
        if (tight && !colon) {
            boolean marked =
                    scan.isAnyOf(nameStart - 1, "?&;:/") || scan.at(nameStart) == '-' || scan.has(nameStart - 2, "; ");
            boolean setting = marked
                    || (!listed && SecretName.isUpperCase(name.text()))
                    || (scan.at(end) == ';' && Character.isLetter(scan.at(end + 1)));
            if (setting) {
                if (scan.at(value.start()) == '{'
                        && scan.has(end, "};")
                        && !value.text().matches("[{A-Za-z_.]*\\d?")) {
                    // ODBC quotes a value with braces.
                    scan.hideIfSecret(name, Candidate.between(scan, value.start() + 1, end), Syntax.SETTING);
                    return;
                }
                boolean inUrl = scan.isAnyOf(nameStart - 1, "?&")
                        && (name.text().equals("key") || name.text().equals("sig"));
                boolean call = CALL.matcher(value.text()).lookingAt();
                if (!name.text().endsWith("PWD") || scan.at(nameStart - 1) == ';' || scan.at(value.start()) != '/') {
                    scan.hideIfSecret(
                            inUrl ? new SecretName(name.text(), name.words(), Kind.LIKELY) : name,
                            value,
                            call ? Syntax.CODE : Syntax.SETTING);
                }
                return;
            }
        }
        if (!colon && !tight && scan.at(end) == ';') {
            // This is a statement, so a bare word in it is a variable.
            return;
        }
        if (name.kind() != Kind.CERTAIN && !name.endsWith("mnemonic")) {
            scan.hideIfSecret(name, value, Syntax.CODE);
            return;
        }
        int indent = Lines.indent(scan, nameStart);
        boolean member = name.text().startsWith("self.") || name.text().startsWith("this.");
        // Code is indented and INI files are not, while YAML is told by its colon.
        boolean inFile = !member && (colon ? indent >= 0 : indent == 0);
        boolean last = scan.match(LINE_END, end) != null;
        if (inFile && !last && scan.at(end) == ' ') {
            int lineEnd = Lines.end(scan, end, MAX_LINE);
            if (scan.hideIfSecret(name, Candidate.between(scan, value.start(), lineEnd), Syntax.LINE)) {
                return;
            }
        }
        // A word in a command line or in the connection string of libpq is followed by a blank, a quote or nothing.
        boolean inCommand = tight
                && !colon
                && !member
                && indent < 0
                && !listed
                && !scan.isAnyOf(nameStart - 1, "(,")
                && !scan.has(nameStart - 2, ", ");
        boolean plain = inCommand || (inFile && last && scan.match(CLOSING_LINE, end) == null);
        scan.hideIfSecret(
                name,
                value,
                plain || (last && ValueClassifier.isCommonPassword(value.text())) ? Syntax.LINE : Syntax.CODE);
    }
}
