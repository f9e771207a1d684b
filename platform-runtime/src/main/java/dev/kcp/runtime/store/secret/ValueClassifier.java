package dev.kcp.runtime.store.secret;

import dev.kcp.runtime.store.secret.SecretName.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Judges whether the value under a name with a keyword is a secret, or a reference, a type, a placeholder or a message. */
final class ValueClassifier {
    private static final int MAX_JUDGED = 300;
    private static final int MIN_GENERATED = 16;

    /** The first group is the identifier that a call, an index, a type's arguments or a member follows. */
    private static final Pattern EXPRESSION = Pattern.compile(
            "(?s)[-+!&*@:~(\\[\\]{$]{0,4}+([A-Za-z_$][\\w$]*+)"
                    + "(?:(?:[?!]?\\.|->|::)[A-Za-z_$#*][\\w$]*+)*+(?:[?!]?[(\\[<{].*|[?!:|.]|\\+\\+|--|[,;|+*)\\]][A-Za-z_.,;|+()\\]]*)?");

    private static final Pattern MEMBER = Pattern.compile("\\.[A-Za-z_.]{4,}+");
    private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_][\\w-]*");
    private static final Pattern GENERATED = Pattern.compile("[\\w+/=.:~-]{16,}");
    private static final Pattern PHRASE = Pattern.compile(
            "[^\\s(){}\\[\\]<>=,;:|\"`]+(?: [^\\s(){}\\[\\]<>=,;:|\"`+*/%-][^\\s(){}\\[\\]<>=,;:|\"`]*){1,30}");

    /** No password is one of these alone, and a phrase that holds one is a message. */
    private static final Set<String> MESSAGE_WORDS = Identifiers.setOf("""
            a an the is are was were be been has have not no nor must should can cannot could will may does do did to of for
            in if or and with from by as at that this it its you your please when than too only any some see using used
            required optional invalid valid missing empty blank wrong incorrect expired denied failed failure fail passed
            ok error skipped unknown found set unset enter provided unchanged changed updated created deleted configured
            enabled disabled success successful accepted rejected short long weak mismatch match matches expected
            unexpected permission unauthorized forbidden refused timeout unavailable present absent removed encrypted
            sensitive known same include omit inherit always never auto prompt ask new await yield return lambda function
            typeof require import def fn func authentication confirm forgot reset change show hide read write
            generated stored saved loaded needed specified given here below above done warning na description example""");

    /** A bare word that ends in one of these is a type or a variable. */
    private static final Set<String> CODE_WORDS = Identifiers.setOf("""
            string str text bytes byte char chars int integer number long bool boolean object any unknown void never array
            list dict map buffer buf type field value val values data input arg args param params result res config cfg
            options opts settings env ref var name self this other default nullptr varchar hash hashed digest plain raw
            line item entry obj tmp temp current old next first last body payload content id url path file props state
            secure optional uuid blob symbol callable provider callback store pair spec info stdin user username""");

    private static final Set<String> COMMON_PASSWORDS = Identifiers.setOf(
            "changeme changeit letmein admin root postgres qwerty swordfish opensesame guest welcome iloveyou monkey dragon sunshine");

    /** Under these names a value may be a user and a password with a colon between them. */
    private static final Set<String> LOGIN_WORDS = Identifiers.setOf("auth credentials credential creds userpwd");

    private static final Pattern LOGIN = Pattern.compile("[\\w.@-]++:[^\\s:/]{4,}+");

    private ValueClassifier() {}

    static boolean isSecret(SecretName name, String whole, Syntax syntax) {
        String value = whole.length() > MAX_JUDGED ? whole.substring(0, MAX_JUDGED) : whole;
        int minLength = switch (name.kind()) {
            case POSSIBLE -> MIN_GENERATED;
            case LIKELY -> name.endsWith("pin") ? 4 : 6;
            case CERTAIN -> 2;
        };
        if (value.length() < minLength) {
            return false;
        }
        boolean bare = syntax == Syntax.LINE || syntax == Syntax.CODE;
        boolean secret;
        if (name.kind() != Kind.POSSIBLE
                && !name.words().isEmpty()
                && LOGIN_WORDS.contains(name.words().getLast())
                && LOGIN.matcher(value).matches()) {
            return isSecret(
                    SecretName.IMPLIED,
                    value.substring(value.indexOf(':') + 1),
                    syntax.inQuotes() == syntax ? Syntax.LITERAL : Syntax.CODE);
        }
        if (value.indexOf(' ') >= 0) {
            boolean named = name.kind() == Kind.CERTAIN || name.endsWith("mnemonic") || name.endsWith("psk");
            secret = named && syntax != Syntax.CODE && syntax != Syntax.ARGUMENT && isPassphrase(value);
        } else if (name.kind() == Kind.POSSIBLE) {
            secret = GENERATED.matcher(value).matches() && isGenerated(name, value) && !(bare && isExpression(value));
        } else if (bare && (isExpression(value) || name.text().endsWith("." + value))) {
            secret = false;
        } else {
            secret = Identifiers.isRandom(value) || isChosen(name, value, syntax);
        }
        return secret && !Allowlist.matches(value);
    }

    /** Whether a word that ends "the password is" is one, and not an adjective or a participle. */
    static boolean isCommonPassword(String word) {
        return COMMON_PASSWORDS.contains(word)
                || word.chars().filter(c -> c == '-').count() >= 3;
    }

    /** Whether a word is one that messages and help are made of, as "option" is in "the --password option". */
    static boolean isOrdinaryWord(String word) {
        return CODE_WORDS.contains(word)
                || word.matches("option|flag|argument|parameter|switch|instead|commands?|requires|takes");
    }

    /** Whether a word mixes cases and digits as passwords do, and as versions, hashes and identifiers seldom do. */
    static boolean looksLikePassword(String word) {
        boolean mixedCase = !word.equals(word.toLowerCase(Locale.ROOT)) && !SecretName.isUpperCase(word);
        if (word.length() < 8 || !mixedCase || word.chars().anyMatch(c -> "./:=_[{$".indexOf(c) >= 0)) {
            return false;
        }
        List<String> words = Identifiers.of(word);
        if (words.stream()
                .anyMatch(part -> part.matches("sha|aes|rsa|pkcs|utf|tls|hmac|md|base|test|x|iso|rfc|pbkdf"))) {
            return Identifiers.isRandom(word) && word.length() * 10 < words.size() * 26;
        }
        long digits = word.chars().filter(Character::isDigit).count();
        return Identifiers.isRandom(word) || (digits >= 2 && words.size() <= 6);
    }

    /** The keys of caches and maps are often made of a word and a hash, so a bare "key" needs one unbroken run. */
    private static boolean isGenerated(SecretName name, String value) {
        if (name.words().size() > 1) {
            return Identifiers.isRandom(value);
        }
        for (String run : value.split("[-.:_]", -1)) {
            if (run.length() >= 16 && run.length() * 4 >= value.length() * 3 && Identifiers.isRandom(run)) {
                return true;
            }
        }
        return value.length() >= 30 && !value.equals(value.toLowerCase(Locale.ROOT)) && Identifiers.isRandom(value);
    }

    /** Whether a value that was not generated is a password that a person chose. */
    private static boolean isChosen(SecretName name, String value, Syntax syntax) {
        List<String> words = Identifiers.of(value);
        List<String> letters = words.stream()
                .filter(word -> !Identifiers.isDigit(word.charAt(0)))
                .toList();
        boolean certain = name.kind() == Kind.CERTAIN;
        if (words.isEmpty()) {
            // The value is in another script.
            return certain && syntax != Syntax.CODE;
        }
        if (letters.isEmpty()) {
            int minDigits = syntax == Syntax.CODE ? 6 : 4;
            return value.chars().allMatch(Character::isDigit)
                    && value.length() >= (certain || name.endsWith("pin") ? minDigits : MIN_GENERATED);
        }
        boolean symbols = value.chars().anyMatch(c -> "!@#$%^&*+~?".indexOf(c) >= 0);
        if (letters.size() < words.size()) {
            // A variable such as password2 or rc4_key has one digit at most.
            boolean variable = isVariable(letters)
                    && !symbols
                    && value.chars().filter(Character::isDigit).count() == 1
                    && (words.getLast().length() == 1 || value.contains("_"));
            return certain
                    ? syntax != Syntax.CODE || (!variable && value.length() >= 5)
                    : syntax == Syntax.SETTING || (!variable && value.length() >= 7 && !isCodeText(value));
        }
        if (symbols && value.length() >= 6 && !isCodeText(value) && !value.endsWith("?")) {
            return certain || syntax == Syntax.SETTING;
        }
        return isPlainPassword(name, value, letters, syntax);
    }

    /** Whether a value of nothing but words is a password, which only its name and its place can tell. */
    private static boolean isPlainPassword(SecretName name, String value, List<String> words, Syntax syntax) {
        if (words.size() == 1 && MESSAGE_WORDS.contains(words.getFirst())) {
            return false;
        }
        if (name.kind() != Kind.CERTAIN) {
            return syntax == Syntax.SETTING
                    && !isVariable(words)
                    && !name.words().contains("key")
                    && !name.words().contains("auth")
                    && IDENTIFIER.matcher(value).matches();
        }
        boolean namesVariable = hasKeyword(words) && value.contains("_") && SecretName.isUpperCase(value);
        boolean text = value.length() >= 3 && !isCodeText(value);
        // No variable has a dash, and "password: secret" is a common choice.
        boolean noVariable = !isVariable(words)
                || value.contains("-")
                || (SecretName.isKeyword(value) && words.equals(List.of(value)));
        return switch (syntax) {
            case SETTING -> !namesVariable;
            case LITERAL -> text && !namesVariable && !isLabel(name, value, words);
            case LINE -> text && noVariable && !value.endsWith(".");
            case CODE, ARGUMENT -> false;
        };
    }

    /** Constants, translations and schemas repeat the name or give a type, as in {@code PASSWORD = "password"}. */
    private static boolean isLabel(SecretName name, String value, List<String> words) {
        boolean keyword = hasKeyword(words);
        String first = words.getFirst();
        if (words.size() == 1) {
            boolean repeatsName = name.words().contains(first)
                    && (name.words().size() == 1 || name.words().contains("key"));
            return CODE_WORDS.contains(first) || (keyword && (repeatsName || Identifiers.isUpper(value.charAt(0))));
        }
        boolean message = MESSAGE_WORDS.contains(first) && !first.equals("change") && !value.contains("-");
        boolean otherName = value.contains(".") || (name.words().size() > 1 && words.containsAll(name.words()));
        return message
                || (keyword && otherName)
                || String.join("", name.words()).contains(String.join("", words));
    }

    private static boolean isVariable(List<String> words) {
        return hasKeyword(words) || CODE_WORDS.contains(words.getLast());
    }

    private static boolean hasKeyword(List<String> words) {
        return words.stream().anyMatch(SecretName::isKeyword);
    }

    /** Regular expressions, formats and rules of validation hold brackets, bars or backslashes. */
    private static boolean isCodeText(String value) {
        return value.replace("\\\"", "").chars().anyMatch(c -> "()[]{}<>|\\=:".indexOf(c) >= 0);
    }

    private static boolean isExpression(String value) {
        Matcher expression = EXPRESSION.matcher(value);
        if (!expression.matches() || (expression.start(1) == 0 && expression.end(1) == value.length())) {
            return false;
        }
        String head = expression.group(1);
        String rest = value.substring(expression.end(1));
        if (rest.equals("!") || rest.equals("?") || rest.isEmpty() || rest.equals("*")) {
            // Swift and GraphQL end a type so, and people end a password so.
            return head.chars().noneMatch(Character::isDigit)
                    && (rest.isEmpty() || Identifiers.of(head).stream().anyMatch(word -> isVariable(List.of(word))));
        }
        boolean call = rest.indexOf('(') >= 0
                || rest.indexOf('[') >= 0
                || MEMBER.matcher(rest).matches();
        boolean namesFunction = Identifiers.of(head).size() < 3 || head.chars().noneMatch(Character::isDigit);
        return !Identifiers.isRandom(head) && (!Identifiers.isRandom(value) || (call && namesFunction));
    }

    private static boolean isPassphrase(String value) {
        if (!PHRASE.matcher(value).matches() || value.endsWith(".") || value.endsWith("?")) {
            return false;
        }
        List<String> words = List.of(value.toLowerCase(Locale.ROOT).split(" "));
        // A wallet's phrase has twelve words or more, and a few of them occur in messages too.
        int allowed = words.size() >= 12 ? 1 : 0;
        long messageWords = words.stream().filter(MESSAGE_WORDS::contains).count();
        boolean hasDigit = value.chars().anyMatch(Character::isDigit);
        boolean label = !hasDigit
                && allowed == 0
                && (!value.equals(value.toLowerCase(Locale.ROOT))
                        || CODE_WORDS.contains(words.getFirst())
                        || (words.size() == 2 && SecretName.isKeyword(words.getLast())));
        return messageWords <= allowed && !label;
    }
}
