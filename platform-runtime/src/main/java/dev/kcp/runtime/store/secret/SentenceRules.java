package dev.kcp.runtime.store.secret;

import dev.kcp.runtime.store.secret.SecretName.Kind;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a value that only blanks or words part from its name, as in .netrc, redis.conf and "the password is". */
final class SentenceRules {
    /** These words join a name to its value in a sentence, as in "the password for admin is". */
    private static final Pattern SENTENCE = Pattern.compile(
            "(?i)(?:\\([^()\\n]{1,30}\\) ?:|\\d:|(?:(?:is generated )?(?:for|of|on|to) (?:[^\\s:]{1,60}+ ){0,4}?"
                    + "[^\\s:]{1,60}+ ?)?(?:(?<= )(?:is now|is still|is set to|is|was|(?:has been |was |is )?(?:set|changed|reset) to|to|will be|should be|=|->):?|:))[ \\t]++\\*{0,2}");

    private static final Pattern SETTER = Pattern.compile(
            "(?:\\b(?:ENV|ARG|setx?|SetEnv|setenv|config|define|fastcgi_param|option|-[a-z]{0,2}[xg])|login \\S+|--?[a-z]*) $");

    private static final Pattern NETRC = Pattern.compile("\\b(?:machine|login|user|username|default)\\s");

    private static final Set<String> PLAIN_WORDS = Identifiers.setOf("password passphrase passwd secret pwd");

    private SentenceRules() {}

    /** The name is an option, a directive of a configuration file, or a word in a sentence. */
    static void find(Scan scan, SecretName name, int start, int at) {
        if (scan.at(at) == '{') {
            FieldRules.nested(scan, name, at);
            return;
        }
        if (scan.at(start) == '-') {
            CommandRules.option(scan, name, at);
            return;
        }
        if (scan.isAnyOf(at, "\\\"")) {
            // A block of Terraform has a second label.
            FieldRules.nested(scan, name, scan.skip(Candidate.read(scan, at).after(), " "));
        }
        Matcher sentence = scan.isAnyOf(at, "(fiotwhscrF-12345") ? scan.match(SENTENCE, at) : null;
        Candidate value = Candidate.read(scan, sentence == null ? at : sentence.end());
        if (value.text().length() < 4) {
            // Cisco puts the kind of encoding between the two.
            boolean numbered = value.text().length() == 1 && Identifiers.isDigit(scan.at(at)) && scan.at(at + 1) == ' ';
            if (numbered) {
                scan.hideIfSecret(name, Candidate.read(scan, at + 2), Syntax.CODE);
            }
            return;
        }
        boolean last = Lines.isEnd(scan, scan.skip(value.after(), " ;\"."));
        boolean joined = sentence != null;
        if (value.quoted()) {
            quotedAfterBlanks(scan, name, start, value, joined, last);
            return;
        }
        if (!joined && isDeclaration(scan, name, value)) {
            return;
        }
        if (!joined && name.kind() == Kind.CERTAIN && isDirective(scan, name, start, last)) {
            scan.hideIfSecret(name, value, Syntax.LINE);
        } else if (joined || name.kind() != Kind.POSSIBLE || name.words().contains("secret")) {
            wordInSentence(scan, name, value, joined, last);
        }
    }

    private static void quotedAfterBlanks(
            Scan scan, SecretName name, int start, Candidate value, boolean joined, boolean last) {
        // Tools quote the name of a secret after the word, as in: secret "db" deleted.
        boolean resource = !joined
                && (name.text().equalsIgnoreCase("secret") || name.text().equals("secrets"));
        if (resource && (!last || Lines.indent(scan, start) < 0)) {
            return;
        }
        boolean directive = !value.quote().equals("`")
                && (last || SecretName.isUpperCase(name.text()) || name.text().equals("password"));
        boolean plain = name.kind() == Kind.CERTAIN && !resource && (joined || directive);
        scan.hideIfSecret(name, value, plain ? Syntax.LITERAL : Syntax.ARGUMENT);
    }

    /** Without a joining word, a name is mostly a noun, so only a password's name or a generated word counts. */
    private static void wordInSentence(Scan scan, SecretName name, Candidate value, boolean joined, boolean last) {
        String text = value.text();
        String word = text.endsWith(".") || text.endsWith(":") ? text.substring(0, text.length() - 1) : text;
        boolean password =
                name.kind() == Kind.CERTAIN && (joined || !name.text().equalsIgnoreCase("secret"));
        // Redis and HAProxy take a login after "auth".
        boolean login = last && (name.text().equals("AUTH") || (name.endsWith("auth") && word.indexOf(':') > 0));
        boolean candidate = Identifiers.isRandom(word)
                ? password || login || word.length() >= 12
                : (password || login) && word.indexOf('/') < 0 && word.indexOf('=') < 0;
        if (candidate) {
            boolean stated = password && joined && last && ValueClassifier.isCommonPassword(word);
            scan.hideIfSecret(name, new Candidate(value.start(), word, ""), stated ? Syntax.SETTING : Syntax.CODE);
        }
    }

    /** The name is a type before its variable, or a package before its version. */
    private static boolean isDeclaration(Scan scan, SecretName name, Candidate value) {
        String text = name.text();
        boolean variableFollows = scan.has(value.after(), " =") || scan.isAnyOf(value.after(), ";,)");
        return (variableFollows && text.matches("[A-Z][a-z]+[A-Z]\\w+"))
                || (text.contains("secret-") && Identifiers.isDigit(text.charAt(text.length() - 1)));
    }

    private static boolean isDirective(Scan scan, SecretName name, int start, boolean last) {
        if (!last && !name.text().equals("password")) {
            return false;
        }
        if (name.text().equals("password") && last && Lines.indent(scan, start) >= 0) {
            return NETRC.matcher(scan.before(start, 100)).find()
                    && !scan.before(start, 3).contains("*");
        }
        boolean compound =
                name.words().size() > 1 || !PLAIN_WORDS.contains(name.words().getFirst());
        if (compound
                && last
                && name.text().indexOf(' ') < 0
                && !name.text().endsWith("-secret")
                && Lines.indent(scan, start) == 0) {
            return true;
        }
        String before = scan.before(start, 80);
        return name.text().equals("password")
                ? before.contains("machine ") && SETTER.matcher(before).find()
                : compound && last && SETTER.matcher(before).find();
    }
}
