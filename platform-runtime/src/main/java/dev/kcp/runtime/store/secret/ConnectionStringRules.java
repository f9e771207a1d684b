package dev.kcp.runtime.store.secret;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds passwords that only their place marks: in URLs, database strings, {@code .pgpass} and SQL. */
final class ConnectionStringRules {
    private static final String USER_INFO =
            "(?:[^\\s:/\"'\\[]{0,200}+:(?!\\d{1,5}+[;?])(?:([^\\s/\"]{1,500})|(?!\\d*+/)([^\\s@\"]{1,200}+))|([A-Za-z0-9_-]{24,200}+))@";

    /** This is the value of a parameter in a URL that is itself the value of one, as after a sign-in. */
    private static final String IN_NESTED_URL =
            "(?<=(?i:token|password|secret|api_?key|signature)%3[Dd])((?:[\\w.~+-]|%(?!26|23)\\p{XDigit}{2}){6,2000}+)";

    private static final String SQL_STRING =
            "(?:N?\\\\?'((?:[^'\\n]|''(?=\\w)){1,500}?)\\\\?'(?!')|(?<=BY )\\\\?\"([^\"\\n]{1,500}?)\\\\?\")";

    /** A line of .pgpass goes on after its port with the database, the user and the password. */
    private static final String PGPASS =
            ":[\\w*.-]{1,63}+:[\\w*.@-]{1,63}+:((?:[^\\s:'\"\\\\]|\\\\[:\\\\]){3,200}+)(?=['\"\\\\\\r\\n]|\\z| +>)";

    private static final Pattern LOGIN =
            Pattern.compile("(?!.*(?://|jdbc:))" + Lines.PREFIX + "(?:\\w++=)?[\\w.-]++:(.++)");

    private static final int MAX_WORD = 120;

    private ConnectionStringRules() {}

    static List<Rule> rules() {
        return Rule.all(
                Rule.at(Rule.followedBy(USER_INFO), "://", ":\\/\\/"),
                Rule.at(Rule.followedBy(IN_NESTED_URL), "%3D", "%3d"),
                Rule.at(
                        Rule.followedBy("\\w{1,60}+/(?:\\\\?\"([^\"\\n]{1,100}?)\\\\?\"|([^\\s@]{1,100}+))@"),
                        "oracle:thin:",
                        "oracle:oci:",
                        "oracle://"),
                Rule.atAnyCase(
                        Rule.followedBy(
                                "(?:-\\w+ ){0,3}(?:userid=|target )?[\"']?\\w{1,60}+/([^\\s@\"'/]{1,100}+)(?=@|\\s|\\z)"),
                        "sqlplus ",
                        "expdp ",
                        "impdp ",
                        "sqlldr ",
                        "rman "),
                Rule.atAnyCase(Rule.followedBy("\\w{1,60}+/([^\\s@\"'/]{1,100}+)@\\S"), "connect ", "conn "),
                Rule.at(ConnectionStringRules::beforeAddress, "@tcp(", "@unix(", "@cloudsql("),
                Rule.at(
                        ConnectionStringRules::beforePort,
                        ":3306",
                        ":5432",
                        ":1433",
                        ":1521",
                        ":6379",
                        ":27017",
                        ":5672"),
                Rule.at(Rule.followedBy("(?<=:\\d\\d?43[23])" + PGPASS), "432", "433"),
                Rule.at(
                        Rule.followedBy("\\d{0,2}+" + PGPASS),
                        ":543",
                        ":544",
                        ":643",
                        ":654",
                        ":1543",
                        ":2506",
                        ":2625"),
                // Postfix keeps a relay's login after its address.
                Rule.at(Rule.followedBy("[ \\t]++[^\\s:]{1,100}+:([^\\s\"\\\\]{4,200}+)"), "]:587", "]:465"),
                Rule.at(Rule.followedBy(PGPASS.substring(1)), ":*:"),
                Rule.atAnyCase(
                        Rule.followedBy("(?i:by|with \\w+ (?:by|as)) (?i:password )?(?:" + SQL_STRING
                                + "|(?<=BY )([\\w#$!-]{4,100}+)(?=[; \\r\\n]|\\z))"),
                        "identified "));
    }

    /** The MySQL driver of Go puts the user and the password before {@code @tcp(host)}. */
    private static void beforeAddress(Scan scan, int at, int end) {
        int start = wordStart(scan, at);
        Matcher login = LOGIN.matcher(scan.text()).region(start, at);
        if (login.matches() && !Allowlist.isPlaceholder(login.group(1))) {
            scan.hide(login.start(1), at);
        }
    }

    /** A database's port marks a login and a host that no scheme precedes. */
    private static void beforePort(Scan scan, int at, int end) {
        int host = at;
        while (at - host < MAX_WORD
                && (Identifiers.isAlphanumeric(scan.at(host - 1)) || scan.isAnyOf(host - 1, ".-"))) {
            host--;
        }
        if (scan.at(host - 1) == '@') {
            beforeAddress(scan, host - 1, end);
        }
    }

    private static int wordStart(Scan scan, int end) {
        int start = end;
        while (end - start < MAX_WORD && !scan.isAnyOf(start - 1, " \t\n\"'`")) {
            start--;
        }
        return start;
    }
}
