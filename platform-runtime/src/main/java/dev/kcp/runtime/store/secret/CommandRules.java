package dev.kcp.runtime.store.secret;

import java.util.List;
import java.util.regex.Pattern;

/** Finds secrets in command lines: after an option with a keyword, after the short options of known programs, and in pipes. */
final class CommandRules {
    private static final int MAX_LOOK_BACK = 300;

    private static final String WORD =
            "(?:'([^'\\n]{1,500}+)'|\\\\?\"([^\"\\n]{1,500}?)\\\\?\"|(?![-<>|;&])([^\\s\"'\\\\]{1,2000}+))";
    private static final String USER_AND_PASSWORD =
            "[ =]?(?:'[^\\s:']{0,200}+:([^'\\n]{1,500}+)|\\\\?\"?[^\\s:\"']{0,200}+:([^\\s\"'\\\\]{1,500}+)|\\\\?\"?(\\w{20,200}+):)";
    private static final String READS_PASSWORD =
            "(?= *+\\|[^\\n|]{0,200}(?:--password-stdin|--with-token|sudo -S|passwd --stdin|--passphrase-fd|secret (?:create|set|put)|secrets (?:create|versions add)|kinit|cryptsetup))";

    private static final Pattern HELP = Pattern.compile("[A-Z_]{3,20}|\\[.*|[a-z]+[,.:]");

    private CommandRules() {}

    static List<Rule> rules() {
        return Rule.all(
                after("curl |wget |xh ", USER_AND_PASSWORD, " -u", " --user", " -U", " --proxy-user"),
                after("http |https |xh ", USER_AND_PASSWORD, " -a"),
                after("ab -", USER_AND_PASSWORD, " -A"),
                after("lftp ", " [\\w.@-]{1,100}+," + WORD, " -u"),
                after(
                        "smbclient |rpcclient |net |smbget ",
                        " ?[\"']?[^\\s%]{1,100}+%([^\\s\"']{1,200}+)",
                        " -U",
                        " --user"),
                after("mysql|mariadb|7z |7za |rar ", "(?!\\d+:\\d|rovider|ath\\b|rint|rune\\b)" + WORD, " -p"),
                after(
                        "sshpass|twine |-keychain| login |mongo|cqlsh|cypher-shell|rabbitmqadmin|jmeter|iscsiadm|security import|xfreerdp",
                        " ?(?!\\d+:\\d|\\d{2,5}\\s)" + WORD,
                        " -p"),
                after("sqlcmd|bcp |isql |osql |tsql |mosquitto_|ipmitool|zip |security import", " ?" + WORD, " -P"),
                after("redis-cli|valkey-cli|keydb-cli", " " + WORD, " -a"),
                after("ldapsearch|ldapadd|ldapmodify|ldapdelete|ldapwhoami|ldappasswd|-password ", " " + WORD, " -w"),
                after("ldappasswd|slappasswd", " " + WORD, " -s"),
                after("ssh-keygen", " " + WORD, " -N", " -P"),
                after("snmpwalk|snmpget|snmpset|snmpbulk", " " + WORD, " -c", " -A", " -X"),
                after("openssl ", " " + WORD, " -k", " -K", " -hmac"),
                after("secret set ", " " + WORD, " -b", " --body"),
                after("secret set |SecureString|put-parameter", "[ =]" + WORD, " --value"),
                after("signtool ", " " + WORD, " /p"),
                after("codecov", " " + WORD, " -t"),
                after("net use ", "\\S{1,100}+ (?!/)" + WORD, " /user:"),
                after("sudo -S", " ?" + WORD, "<<<"),
                Rule.at(Rule.followedBy("([\\w.-]{20,200}+)(?![=\\w])"), "vault login "),
                Rule.at(Rule.followedBy("(?:-\\w+ )?(?:[07] )?" + WORD), "tacacs-server key ", "radius-server key "),
                Rule.at(Rule.followedBy("(?:[~+&]\\S*+ ){0,5}>([^\\s\"\\\\]{4,200}+)(?= [~+&]| all)"), " on "),
                after("nuget ", " " + WORD, " -k"),
                after("create secret ", "[= ][\"']?[\\w.-]{1,100}+=" + WORD, " --from-literal"),
                Rule.at(
                        Rule.followedBy("-\\w{0,3}b\\w{0,3} (?:-\\w+ ){0,2}(?:[^\\s|>]{1,200}+ ){1,2}" + WORD),
                        "htpasswd "),
                Rule.at(
                        Rule.followedBy("[\\w.@-]{1,100}+ " + WORD),
                        "rabbitmqctl add_user ",
                        "rabbitmqctl change_password ",
                        "wpa_passphrase "),
                Rule.at(Rule.followedBy("\\w{1,40}+ \\S{1,200}+ \\S{1,200}+ " + WORD), "mc alias "),
                Rule.at(Rule.followedBy("(?:-String )?(?=[\\\\\"'])" + WORD), "ConvertTo-SecureString "),
                Rule.at(Rule.followedBy("[\\w.-]{1,60}+ (?!/)" + WORD + "(?= /add)"), "net user "),
                after("openssl ", WORD, " pass:"),
                Rule.at(
                        Rule.followedBy(
                                "(?:-n |'%s' )?(?:" + WORD + READS_PASSWORD
                                        + "|[\\\\\"']{0,2}\\w{1,40}+:([^\\s\"'\\\\]{1,200}+)[\\\\\"']{0,2} *+\\| *+(?:sudo )?(?:chpasswd|base64))"),
                        "echo ",
                        "printf "));
    }

    /** The name is an option, and a blank parts it from its value. */
    static void option(Scan scan, SecretName name, int at) {
        Candidate value =
                Candidate.read(scan, scan.isAnyOf(at, "\\") && scan.at(at + 1) == '\n' ? scan.skip(at + 2, " \t") : at);
        String text = value.text();
        if (text.startsWith("pass:")
                || (!value.quoted()
                        && (text.startsWith("-") || HELP.matcher(text).matches()))) {
            return;
        }
        if (name.text().equals("--secret") && SecretName.of(text) != null && !text.matches(".*\\d.*")) {
            // The option is a flag, and the secret's name follows it.
            return;
        }
        // In help, a type or a description follows the option, and more words follow that.
        boolean described = !value.quoted()
                && (scan.has(at - 2, "  ")
                        || scan.has(value.after(), "  ")
                        || ValueClassifier.isOrdinaryWord(text)
                        || text.length() < 4);
        scan.hideIfSecret(name, value, described ? Syntax.CODE : Syntax.SETTING);
    }

    /** The rules for options that mean a secret only to the given programs, which bars separate. */
    private static List<Rule> after(String programs, String rest, String... options) {
        List<String> names = List.of(programs.split("\\|"));
        Rule.Finder finder = Rule.followedBy(rest);
        return Rule.at(
                (scan, start, end) -> {
                    String command = commandBefore(scan, start + 1);
                    if (names.stream().anyMatch(command::contains)) {
                        finder.find(scan, start, end);
                    }
                },
                options);
    }

    private static String commandBefore(Scan scan, int at) {
        int start = at;
        while (start > 0 && at - start < MAX_LOOK_BACK && !endsCommand(scan, start - 1)) {
            start--;
        }
        return scan.text().substring(start, at);
    }

    private static boolean endsCommand(Scan scan, int at) {
        return switch (scan.at(at)) {
            case '\n' -> scan.at(at - 1) != '\\' && !scan.has(at - 2, "\\\r");
            case 'n' -> scan.at(at - 1) == '\\' && scan.at(at - 2) != '\\';
            case '|', '&', ';' -> scan.at(at + 1) == ' ';
            default -> false;
        };
    }
}
