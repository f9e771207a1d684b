package dev.kcp.runtime.secret;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Secrets that are known by their own look, or by the words just before them. */
final class Shapes {
    /**
     * One kind of secret.
     *
     * @param opening the text at which the rule is tried
     * @param rest what follows the opening. If it has groups, the one that matched is the secret; otherwise all is
     * @param programs if not empty, one of these must stand earlier in the line
     */
    private record Rule(String opening, Pattern rest, List<String> programs) {}

    private static final int LOOK_BACK = 300;
    private static final String KEY = "[A-Za-z0-9_-]";

    /** A shell word, quoted or not, that is neither an option, a variable nor already masked. */
    private static final String WORD =
            "(?![\"']?(?:\\$[{(A-Z]|\\[masked]))(?:'([^'\\n]{1,500}+)'|\"([^\"\\n]{1,500}+)\"|(?![-<>|;&])([^\\s\"'\\\\]++))";

    private static final String USER_AND_PASSWORD =
            "[ =]?(?:'[^\\s:']{0,200}+:(?!\\$|\\[masked])([^'\\n]{1,500}+)|\"?[^\\s:\"']{0,200}+:(?!\\$|\\[masked])([^\\s\"'\\\\]++))";

    /** The lines of a key, up to its END line; if the output stops before that, as far as they look like a key's. */
    private static final String KEY_BODY =
            "(?:[A-Z0-9]{1,12} ){0,3}PRIVATE KEY(?: BLOCK)?-----(?:\\s|\\\\+[rn]){0,40}+(?!\\[masked])"
                    + "(?:((?:(?!-----END |-----BEGIN |\\n\\n[>*#$@=!] )[\\s\\S]){16,20000}+)(?=-----END )"
                    + "|((?:(?:[\\s#>|\",-]|\\\\+[rn]){0,40}+[A-Za-z0-9+/=]{16,}+)++))";

    /** The value of a parameter in a URL that is itself the value of one, as after a sign-in. */
    private static final String IN_A_NESTED_URL =
            "(?<=(?i:token|password|secret|api_?key|signature)%3[Dd])((?:[\\w.~+-]|%(?!26|23)\\p{XDigit}{2}){6,}+)";

    private static final List<Rule> RULES = Stream.of(
                    rules(
                            "[A-Za-z0-9]{20,}+",
                            "ghp_",
                            "gho_",
                            "ghu_",
                            "ghs_",
                            "ghr_",
                            "whsec_",
                            "shpat_",
                            "shpss_",
                            "dop_v1_"),
                    rules("[A-Za-z0-9]{30,}+", "npm_", "hf_", "gsk_"),
                    rules(
                            KEY + "{16,}+",
                            "github_pat_",
                            "glpat-",
                            "glrt-",
                            "sk-ant-",
                            "sk-proj-",
                            "dckr_pat_",
                            "GOCSPX-",
                            "pypi-Ag",
                            "AGE-SECRET-KEY-"),
                    rules("[A-Za-z0-9]{10,}+", "sk_live_", "sk_test_", "rk_live_", "rk_test_"),
                    rules("(?<![A-Za-z0-9]sk-)(?=" + KEY + "{0,60}[A-Za-z0-9]{16})" + KEY + "{20,}+", "sk-"),
                    rules("[A-Za-z0-9-]{10,}+", "xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xoxe-", "xapp-"),
                    rules("[A-Z0-9]{16}(?![A-Z0-9])", "AKIA", "ASIA"),
                    rules(KEY + "{30,}+", "AIza", "ya29.", "hvs."),
                    rules(KEY + "{16,64}+\\." + KEY + "{16,}+", "SG."),
                    rules("(?<![A-Za-z0-9_-]{4}eyJ)" + KEY + "{8,2000}+\\." + KEY + "{8,}+\\." + KEY + "*+", "eyJ"),
                    rules("([A-Za-z0-9/_-]{20,}+)", "hooks.slack.com/services/", "discord.com/api/webhooks/"),
                    rules(KEY_BODY, "-----BEGIN "),
                    rules(IN_A_NESTED_URL, "%3D", "%3d"),
                    rules("(?=[\\w.~+/=-]{20}|[\\w.~+/=-]{0,19}\\d)([\\w.~+/=-]{8,}+)", "Bearer ", "bearer "),
                    rules(
                            "(?:[^\\s:/\"'\\[]{0,200}+:(?!\\$[{A-Z]|\\[masked])(?:([^\\s/\"]{1,500})|(?!\\d*+/)([^\\s@\"]{1,200}+))"
                                    + "|([A-Za-z0-9_-]{24,200}+))@",
                            "://"),
                    rules(
                            "(?:[a-z]{1,20}+-){0,3}(?:password|passwd|pass|passphrase|token|secret|api-?key|access-key|secret-key) +"
                                    + WORD,
                            "--"),
                    rules("(?!\\$\\{|\\[masked])([^<\\n]{1,500}+)</", "<password>", "<passphrase>"),
                    rules(
                            "'(?!\\[masked])([^'\\n]{1,500}+)'",
                            "IDENTIFIED BY ",
                            "identified by ",
                            "PASSWORD ",
                            "with password "),
                    rules(" ++(?![=:])" + WORD, "_secret_access_key", "_authToken"),
                    after(List.of("curl ", "wget "), USER_AND_PASSWORD, " -u", " --user"),
                    after(List.of("mysql", "mariadb"), WORD, " -p"),
                    after(List.of("sshpass", " login ", "mongo"), " ?" + WORD, " -p"),
                    rules(" ++" + WORD, "-storepass", "-keypass"),
                    rules(WORD, " pass:"),
                    rules("(?i)\\w{0,60}(?:password|secret|token|_key) ++(?!=)" + WORD, "ENV "),
                    rules(
                            "['\"](?i:\\w{0,60}(?:password|secret|token|_key|_salt))['\"], *+" + WORD,
                            "define(",
                            "define( "),
                    rules(
                            "(?:-n )?" + WORD + "(?= *+\\|[^\\n|]{0,200}(?:--password-stdin|--with-token|sudo -S))",
                            "echo "),
                    after(List.of("redis-cli"), WORD, " -a "),
                    after(List.of("login "), WORD, " password "))
            .flatMap(Function.identity())
            .toList();

    /** The rules, by the first two characters of their opening. */
    private static final List<List<Rule>> TABLE = new ArrayList<>();

    private static final byte[] SLOTS = new byte[128 * 128];

    static {
        RULES.stream()
                .collect(Collectors.groupingBy(
                        rule -> rule.opening().charAt(0) * 128 + rule.opening().charAt(1)))
                .forEach((pair, rules) -> {
                    TABLE.add(rules);
                    SLOTS[pair] = (byte) TABLE.size();
                });
    }

    private Shapes() {}

    static boolean mayBegin(char first, char second) {
        return (first | second) < 128 && SLOTS[first * 128 + second] != 0;
    }

    /** The secret that a rule finds at a place where {@link #mayBegin} holds. */
    static @Nullable Span find(String text, int at) {
        for (Rule rule : TABLE.get(SLOTS[text.charAt(at) * 128 + text.charAt(at + 1)] - 1)) {
            // Rulers of dashes are common, and no option begins with three.
            if (!text.startsWith(rule.opening(), at)
                    || (rule.opening().equals("--") && text.startsWith("---", at))
                    || !followsProgram(rule, text, at)) {
                continue;
            }
            Matcher rest = rule.rest()
                    .matcher(text)
                    .useTransparentBounds(true)
                    .region(at + rule.opening().length(), text.length());
            if (rest.lookingAt()) {
                for (int group = 1; group <= rest.groupCount(); group++) {
                    if (rest.start(group) >= 0) {
                        return new Span(rest.start(group), rest.end(group));
                    }
                }
                return new Span(at, rest.end());
            }
        }
        return null;
    }

    private static boolean followsProgram(Rule rule, String text, int at) {
        if (rule.programs().isEmpty()) {
            return true;
        }
        String before = text.substring(Math.max(0, at - LOOK_BACK), at + 1).replace("\\\n", " ");
        int commandStart =
                Math.max(before.lastIndexOf('\n'), Math.max(before.lastIndexOf(" && "), before.lastIndexOf(" | ")));
        return rule.programs().stream().anyMatch(program -> before.indexOf(program, commandStart + 1) >= 0);
    }

    private static Stream<Rule> rules(String rest, String... openings) {
        return after(List.of(), rest, openings);
    }

    private static Stream<Rule> after(List<String> programs, String rest, String... openings) {
        Pattern pattern = Pattern.compile(rest);
        return Stream.of(openings).map(opening -> new Rule(opening, pattern, programs));
    }
}
