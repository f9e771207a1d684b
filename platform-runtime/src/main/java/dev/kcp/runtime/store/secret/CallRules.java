package dev.kcp.runtime.store.secret;

import dev.kcp.runtime.store.secret.SecretName.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds secrets among the arguments of setters, constructors and other calls. */
final class CallRules {
    private static final int MAX_ARGUMENTS = 8;

    private static final Pattern GAP = Pattern.compile(Lines.GAP
            + "(?:\\[]byte\\(|\\w{1,20}: ?(?=[\"'])|new \\w+\\((?=\")|(?:aws\\.String|Some|String::from)\\()?");

    private static final Pattern DEFAULT_OR_GAP = Pattern.compile("(?: type=str,)? ?default ?= ?|" + GAP);

    /** The rest of an argument, which may hold one level of brackets. */
    private static final Pattern REST =
            Pattern.compile("(?:[^,()\\[\\]{};\\n]|[(\\[{][^()\\[\\]{}\\n]{0,100}+[)\\]}]){0,100}+,");

    private static final Pattern CALLEE =
            Pattern.compile("(?:new |&|\\[])?((?:[A-Za-z_][A-Za-z0-9_.:]{0,60}+)?)[(\\[](?=[\\s\"'\\\\]|b[\"'])");

    /** These turn a literal into a value of another type, where other functions would look one up. */
    private static final Set<String> WRAPPERS = Identifiers.setOf(
            "str string secret some from of new byte bytes encode decode just text sensitive ptr buffer");

    private static final Set<String> ACTIONS = Identifiers.setOf("set with use add put");

    private CallRules() {}

    static List<Rule> rules() {
        return Rule.all(
                Rule.at(
                        argument(1, 2),
                        "login(",
                        "Login(",
                        "authenticate(",
                        "signIn(",
                        "simple_bind_s(",
                        "basic(",
                        ".bind_s(",
                        "Basic(",
                        "simpleBind("),
                Rule.at(
                        argument(2, 3),
                        "getConnection(",
                        "mysqli(",
                        "mysqli_connect(",
                        "mysql_connect(",
                        "new PDO(",
                        "DBI->connect(",
                        "PlainAuth(",
                        "ldap_bind(",
                        "ftp_login(",
                        "DataSource(",
                        "FTP(",
                        "Sequelize(",
                        "Sql.newInstance(",
                        "MySQLdb.connect("),
                Rule.at(
                        argument(1, 2),
                        "jwt.sign(",
                        "jwt.verify(",
                        "jwt.encode(",
                        "jwt.decode(",
                        "JWT.encode(",
                        "JWT.decode(",
                        "createHmac(",
                        "WiFi.begin("),
                Rule.at(argument(2, 3), "create_superuser(", "create_user("),
                Rule.at(argument(1, 2), "tore.load(", "ks.load(", "X509Certificate2("),
                Rule.at(
                        Rule.followedBy("\\\\?[\"'][\\w.@-]{1,60}+:([^\\s\"'\\\\]{3,100}+)"),
                        "btoa(",
                        "b64encode(b",
                        "base64_encode("),
                Rule.at(
                        argument(0, 1),
                        "SecretKeySpec(",
                        "Fernet(",
                        "HMAC256(",
                        "HMAC512(",
                        "hmac.new(",
                        "hmacShaKeyFor(",
                        "hashpw(",
                        "bcrypt.hash(",
                        "hashSync(",
                        "cookieParser(",
                        "NewCookieStore(",
                        "Encoder.encode(",
                        "Encoder().encode("));
    }

    /** The call's own name has a keyword, as in {@code setPassword("x")} or {@code new BasicAuth("me", "x")}. */
    static void named(Scan scan, SecretName name, int bracket) {
        List<Candidate> arguments = arguments(scan, bracket + 1);
        if (arguments.stream().noneMatch(Candidate::quoted)) {
            return;
        }
        String method = name.text().substring(name.text().lastIndexOf('.') + 1);
        SecretName own = SecretName.of(method);
        boolean holder = method.matches(
                        ".*(?:[Cc]redentials?|[Aa]uth|Authentication|Authenticator|Password)(?:Provider|Token)?(?:\\.(?:create|of|basic|new))?")
                || name.text().matches(".*(?:Credentials?|AuthTokens?)\\.(?:create|of|basic|new)");
        if (holder && arguments.size() >= 2) {
            // The secret follows the user's name, and in Azure also the tenant's.
            Candidate secret = arguments.get(arguments.size() >= 3 && method.contains("Secret") ? 2 : 1);
            if (secret.quoted()) {
                scan.hideIfSecret(
                        SecretName.IMPLIED, secret, arguments.getFirst().quoted() ? Syntax.LITERAL : Syntax.ARGUMENT);
            }
            return;
        }
        if (own == null) {
            if (name.kind() != Kind.POSSIBLE
                    && method.matches("equals|Equals|set|type|fill|send_?[kK]eys")
                    && arguments.getFirst().quoted()) {
                scan.hideIfSecret(name, arguments.getFirst(), Syntax.ARGUMENT);
            }
            return;
        }
        boolean setter = arguments.size() == 1
                && (ACTIONS.contains(own.words().getFirst())
                        || (name.text().contains(".") && own.words().size() <= 2 && !own.endsWith("secret")));
        for (Candidate argument : arguments) {
            if (argument.quoted() && (setter || own.kind() == Kind.CERTAIN || Identifiers.isRandom(argument.text()))) {
                scan.hideIfSecret(own, argument, setter ? Syntax.LITERAL : Syntax.ARGUMENT);
            }
        }
    }

    /** The name is an argument and its value is the next, as in {@code put("password", "x")}. */
    static void afterName(Scan scan, SecretName name, int nameStart, int afterComma) {
        Matcher gap = scan.match(DEFAULT_OR_GAP, afterComma);
        Candidate value = Candidate.read(scan, gap == null ? afterComma : gap.end());
        if (!value.quoted() || value.text().isEmpty()) {
            return;
        }
        boolean option = scan.at(nameStart) == '-';
        boolean stores = scan.at(scan.skip(value.after(), " ")) == ')'
                && scan.before(nameStart, 24)
                        .matches(
                                "(?is).*(?:put|set\\w*|define|env\\w*|get|fetch|property|header|add|option|config)\\( ?\\\\?[\"':]?");
        // In a list of names, one name follows another.
        boolean listed = !option
                && !name.text().startsWith("CURLOPT")
                && !scan.before(nameStart, 5).matches("(?s).*[(\\[{]\\s?\\\\?[\"':]?");
        if (!listed && !value.text().startsWith("-") && !(option && name.text().equals("--key"))) {
            boolean runs = option && !scan.isAnyOf(nameStart - 2, "(") && !scan.isAnyOf(nameStart - 3, "(");
            scan.hideIfSecret(name, value, stores || runs ? Syntax.LITERAL : Syntax.ARGUMENT);
        }
    }

    /** Deals with a call or a list that is assigned to the name, and says whether one stands at {@code at}. */
    static boolean assigned(Scan scan, SecretName name, int at) {
        Matcher callee = scan.match(CALLEE, at);
        if (callee == null) {
            return false;
        }
        List<String> words = Identifiers.of(callee.group(1));
        List<Candidate> arguments = arguments(scan, callee.end());
        if (words.isEmpty() && arguments.size() == 2 && (name.endsWith("auth") || name.endsWith("credentials"))) {
            if (arguments.getLast().quoted()) {
                scan.hideIfSecret(
                        SecretName.IMPLIED, arguments.getLast(), scan.at(at) == '(' ? Syntax.LITERAL : Syntax.ARGUMENT);
            }
            return true;
        }
        boolean wraps = words.isEmpty() || (WRAPPERS.contains(words.getLast()) && scan.at(callee.end() - 1) == '(');
        for (Candidate argument : arguments) {
            if (argument.quoted()
                    && (wraps || (argument.text().length() >= 16 && Identifiers.isRandom(argument.text())))) {
                boolean sure = wraps && words.size() == 2 && words.getFirst().equals("secret");
                scan.hideIfSecret(name, argument, sure ? Syntax.LITERAL : Syntax.ARGUMENT);
            }
        }
        return true;
    }

    /** Finds the secret at a known position, counted from 0, in a call with at least {@code minCount} arguments. */
    private static Rule.Finder argument(int index, int minCount) {
        return (scan, _, end) -> {
            List<Candidate> arguments = arguments(scan, end);
            if (arguments.size() >= minCount && arguments.get(index).quoted()) {
                scan.hideIfSecret(SecretName.IMPLIED, arguments.get(index), Syntax.LITERAL);
            }
        };
    }

    private static List<Candidate> arguments(Scan scan, int afterBracket) {
        var arguments = new ArrayList<Candidate>();
        for (int at = afterBracket; arguments.size() < MAX_ARGUMENTS; ) {
            Matcher gap = scan.match(GAP, at);
            int start = gap == null ? at : gap.end();
            boolean literal = scan.isAnyOf(start, "\"'\\`") || scan.isAnyOf(start + 1, "\"'");
            Candidate value = literal ? Candidate.read(scan, start) : new Candidate(start, "", "");
            arguments.add(value);
            Matcher rest = scan.match(REST, value.quoted() ? value.after() : start);
            if (rest == null) {
                break;
            }
            at = rest.end();
        }
        return arguments;
    }
}
