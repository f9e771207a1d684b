package dev.kcp.runtime.store.secret;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds secrets that are known by their own look: the tokens of services, and hashes of passwords. */
final class TokenRules {
    private static final String KEY = "[A-Za-z0-9_-]";

    private static final Pattern GENERATED = Pattern.compile("([\\w+/=-]{16,80}+)[\\w+/=-]{0,2000}+");

    private TokenRules() {}

    static List<Rule> rules() {
        return Rule.all(
                tokens(
                        "[A-Za-z0-9]{20,}+",
                        "ghp_ gho_ ghu_ ghs_ ghr_ whsec_ shpat_ shpss_ shpca_ shppa_ dop_v1_ doo_v1_ dor_v1_"),
                tokens("[A-Za-z0-9]{30,}+", "npm_ hf_ gsk_"),
                tokens(
                        KEY + "{16,}+",
                        "github_pat_ glpat- glrt- gldt- glptt- glcbt- sk-ant- sk-proj- dckr_pat_ GOCSPX- pypi-Ag AGE-SECRET-KEY-"),
                tokens("[A-Za-z0-9]{10,}+", "sk_live_ sk_test_ rk_live_ rk_test_"),
                tokens("(?<![A-Za-z0-9]sk-)(?!sk-)(?=" + KEY + "{0,60}[A-Za-z0-9]{16})" + KEY + "{20,}+", "sk-"),
                tokens("[A-Za-z0-9-]{10,}+", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xoxc- xapp-"),
                tokens("[A-Z0-9]{16}(?![A-Z0-9])", "AKIA ASIA"),
                tokens(KEY + "{30,}+", "AIza hvs. hvb."),
                tokens("[\\w.-]{30,}+", "ya29."),
                tokens(KEY + "{16,64}+\\." + KEY + "{16,}+", "SG."),
                tokens("(?<![A-Za-z0-9_-]{4}eyJ)" + KEY + "{8,2000}+\\." + KEY + "{8,}+\\." + KEY + "*+", "eyJ"),
                // This is a PEM block in Base64, unless it is a certificate or a public key.
                tokens("(?!BDRVJU|BQVUJM)[A-Za-z0-9+/=]{16,}+", "LS0tLS1CRUdJTi"),
                tokens("\\d\\d\\$[./A-Za-z0-9]{30,}+", "$2a$ $2b$ $2y$"),
                tokens("(?:rounds=\\d++\\$)?[./A-Za-z0-9]{2,24}+\\$[./A-Za-z0-9$]{16,}+", "$1$ $5$ $6$ $y$ $apr1$"),
                tokens("[a-z]{1,2}\\$[\\w=,+/$]{30,}+", "$argon2"),
                Rule.at(
                        TokenRules::generated,
                        ("glsa_ glc_ dapi lin_api_ ntn_ sntrys_ sntryu_ PMAK- NRAK- pul- dp.st. dp.pt. dp.sa. sbp_ sb_secret_"
                                        + " pscale_pw_ pscale_tkn_ tskey- rubygems_ ATATT ATBB sq0atp- sq0csp- xkeysib- xai- pplx- r8_ nvapi- figd_"
                                        + " fo1_ fm2_ nfp_ rnd_ squ_ sqp_ sqa_ AKCp CCIPAT_ bkua_ hcp_ lsv2_ pcsk_ tvly- AVNS_ npg_ ops_ey 1//0 HRKU-")
                                .split(" ")),
                tokens("(?<![\\w-]key-)\\p{XDigit}{32}(?!\\w)", "key-"),
                tokens("(?<=\\d{8}:AA)[\\w-]{30,40}+", ":AA"),
                Rule.at(Rule.followedBy("(?<=\\W...)(\\p{XDigit}{32})\\\\?\""), "md5"),
                Rule.at(Rule.followedBy("(\\d+:[\\w+/=]+\\$[\\w+/=:]{20,200}+)"), "SCRAM-SHA-256$"),
                Rule.at(Rule.followedBy("([\\w%/+=.-]{24,2000}+)"), "?code=", "&code=", "sonar.login="),
                // These are the private parts of a JSON Web Key, the plain data key of a KMS, and Consul's gossip key.
                Rule.at(
                        Rule.followedBy("\\\\?\"? ?[:=] ?\\\\?\"([\\w+/=-]{32,4000}+)\\\\?\""),
                        "\"d\"",
                        "\"d\\",
                        "\"dp",
                        "\"dq",
                        "\"qi",
                        "\"Plaintext",
                        "encrypt "),
                // Terraform's state has the result of a random_password after its hash.
                Rule.at(
                        Rule.followedBy("(?s).{1,900}?\"result\\\\?\": ?\\\\?\"([^\"\\n]{4,200}?)\\\\?\""),
                        "\"bcrypt_hash"),
                Rule.at(Rule.followedBy("([A-Za-z0-9]{40,}+)"), ".atlasv1."),
                Rule.at(
                        Rule.followedBy("([A-Za-z0-9/_-]{20,}+)"),
                        "hooks.slack.com/services/",
                        "hooks.slack.com/workflows/",
                        "hooks.slack.com/triggers/",
                        "discord.com/api/webhooks/",
                        "discordapp.com/api/webhooks/"),
                Rule.at(Rule.followedBy("([\\w@/-]{30,}+)"), "office.com/webhookb2/"),
                Rule.at(Rule.followedBy("(\\d{6,12}+:[\\w-]{20,}+)"), "telegram.org/bot"),
                Rule.at(
                        Rule.followedBy(
                                "(?=[\\w.~+/=-]{20}|[\\w.~+/=-]{0,19}\\d)(?![A-Za-z_.-]{8,40}+(?![\\w~+/=])(?<=[Tt]oken|TOKEN|tion|HERE))([\\w.~+/=-]{8,}+)"),
                        "Bearer ",
                        "bearer "));
    }

    /** The openings are separated by blanks, and are masked with the rest. */
    private static List<Rule> tokens(String rest, String openings) {
        Pattern pattern = Pattern.compile(rest);
        return Rule.at(
                (scan, start, end) -> {
                    Matcher match = scan.match(pattern, end);
                    if (match != null) {
                        scan.hide(start, match.end());
                    }
                },
                openings.split(" "));
    }

    /** These openings also begin identifiers, so what follows has to be long and generated. */
    private static void generated(Scan scan, int start, int end) {
        boolean inWord = Identifiers.isAlphanumeric(scan.at(start - 1)) && scan.at(start - 2) != '\\';
        Matcher rest = inWord || scan.isAnyOf(start - 1, "_-+/") ? null : scan.match(GENERATED, end);
        if (rest != null && Identifiers.isRandom(rest.group(1))) {
            scan.hide(start, rest.end());
        }
    }
}
