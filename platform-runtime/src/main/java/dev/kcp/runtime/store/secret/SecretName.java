package dev.kcp.runtime.store.secret;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The name of a variable, field, option or method that holds a keyword, such as {@code DB_PASSWORD_PROD}. */
record SecretName(String text, List<String> words, Kind kind) {
    /** How sure the name alone makes it that its value is a secret, from the least to the most. */
    enum Kind {
        /** Only a long, generated value counts, as under {@code key}. */
        POSSIBLE,
        /** The value has to look the part, because the name also has other uses, as in "Unexpected token: }". */
        LIKELY,
        /** An ordinary word counts too. */
        CERTAIN
    }

    /** This stands for the name where the place alone says that a password follows, as after {@code mysql -p}. */
    static final SecretName IMPLIED = new SecretName("", List.of(), Kind.CERTAIN);

    /** Every keyword holds one of these. */
    static final List<String> STEMS =
            List.of(("pass,pwd,secret,token,key,cred,auth,cookie,psk,salt,pepper,sig=,signature,"
                            + "mnemonic,seed,community,_pat,-pat,.pat,pat=,_pw,-pw,.pw,pw=,pw:,pw ,pw\",_pin,pin=,pin:,pin\","
                            + "jsessionid,sessid,bearer,jwt,hmac,license,webhook,dockerconfigjson,dockercfg")
                    .split(","));

    /** These are certain also at the end of a longer word, as in {@code PGPASSWORD}. */
    private static final List<String> CERTAIN_ENDINGS = List.copyOf(Identifiers.setOf("""
            password passwd passphrase passcode passwort secret pwd apikey accesskey secretkey privatekey masterkey authkey
            appkey authtoken accesstoken apitoken dbpass sshpass storepass keypass requirepass rootpass adminpass userpass
            smtppass ftppass sqlpass bindpass mailpass authpass rootpw bindpw adminpw dbpw userpw masterauth
            secretstring secretvalue"""));

    private static final Set<String> LIKELY_WORDS = Identifiers.setOf("""
            token credential credentials cred creds auth pat pw pass psk pepper passwords secrets apikeys dockerconfigjson dockercfg bearer jwt
            authorization cookie pin mnemonic community rocommunity rwcommunity sig""");
    private static final Set<String> POSSIBLE_WORDS =
            Identifiers.setOf("key keys tokens salt signature hmac license webhook jsessionid phpsessid");

    /** Before "key" or "token", these words make the name certain. */
    private static final Set<String> GRANTING = Identifiers.setOf("""
            api access secret private account signing encryption master auth shared preshared license licence app
            application subscription refresh bearer bot admin deploy unseal crypto aes hmac jwt consumer""");

    /** Before "key" or "token", these words say that it is no secret. */
    private static final Set<String> HARMLESS = Identifiers.setOf("""
            public pub publishable sort partition cache foreign idempotency object row range hash routing host site
            next page continuation pagination cancellation cancel sync project issue dedup lookup group gpg s3 map""");

    /** Before "pass", these words make it a run over data or a test's result. */
    private static final Set<String> OTHER_PASSES = Identifiers.setOf("""
            first second third last next single multi one two render compiler low high band by must should will tests all""");

    /** Before "secret", these words make it the name of a Kubernetes object. */
    private static final Set<String> SECRET_OBJECTS = Identifiers.setOf("tls pull cert ca");

    /** After a keyword, these words leave the name as sure as it was. */
    private static final Set<String> QUALIFIERS = Identifiers.setOf("""
            prod production dev development staging stage test qa uat live local old new current previous primary secondary
            value string str text plain plaintext raw data base b hex encoded v confirm confirmation default admin root
            backup ro rw wo bytes phrase code""");

    /** At a name's end, these words say that the value describes a secret and is none. */
    private static final Set<String> DESCRIBING = Identifiers.setOf("""
            file files filename path dir directory name names id ids url uri endpoint arn ref length len size count type
            kind field label prompt hint message msg error err policy pattern regex format mode method provider algorithm
            alg expiry expires expiration ttl timeout lifetime at date time enabled required env var prefix suffix user
            username email host port region version index location class param parameter placeholder title description
            factory spec manager service helper exception generator reader length rotation
            scheme encryption encoding strategy source alias fingerprint issuer audience scope domain stdin command cmd
            py js ts tsx jsx go rs rb java kt cs php c h cpp md txt json yaml yml xml html sh tf conf toml ini pem""");

    /** At a name's start, these words make it an action or a flag. */
    private static final Set<String> VERBS = Identifiers.setOf("""
            is has should use show hide forgot forget reset change get read ask check validate verify require requires
            existing allow enable rejects accepts invalid missing no min max num""");

    /** The name, if it says that its value may be a secret. */
    static @Nullable SecretName of(String text) {
        List<String> words = Identifiers.of(text);
        int last = words.size() - 1;
        int keyword = last;
        while (keyword >= 0 && kindOf(words, keyword) == null) {
            keyword--;
        }
        Kind kind = keyword < 0 ? null : kindOf(words, keyword);
        if (kind == null) {
            return null;
        }
        String word = words.get(keyword);
        if (keyword > 0 && (word.equals("key") || word.equals("token")) && HARMLESS.contains(words.get(keyword - 1))) {
            return null;
        }
        if (keyword < last && DESCRIBING.contains(words.get(last))) {
            // The secret ID of a Vault role is its password.
            boolean secretId = word.equals("secret") && words.get(last).equals("id");
            return secretId ? new SecretName(text, words, Kind.POSSIBLE) : null;
        }
        if (word.equals("key") && kind == Kind.POSSIBLE && text.contains("_KEY")) {
            kind = Kind.LIKELY;
        }
        for (String later : words.subList(keyword + 1, words.size())) {
            if (!QUALIFIERS.contains(later) && !Identifiers.isDigit(later.charAt(0))) {
                if (kind == Kind.POSSIBLE && !word.equals("key")) {
                    return null;
                }
                kind = kind == Kind.CERTAIN ? Kind.LIKELY : Kind.POSSIBLE;
                break;
            }
        }
        boolean action = keyword > 0 && VERBS.contains(words.getFirst()) && !isUpperCase(text);
        return new SecretName(text, words, action ? Kind.POSSIBLE : kind);
    }

    static boolean isKeyword(String word) {
        return LIKELY_WORDS.contains(word) || word.equals("key") || isCertain(word);
    }

    /** Whether the word makes a "key" or "token" after it a secret. */
    static boolean grantsAccess(String word) {
        return GRANTING.contains(word.toLowerCase(Locale.ROOT));
    }

    static boolean isUpperCase(String text) {
        return text.equals(text.toUpperCase(Locale.ROOT));
    }

    boolean endsWith(String word) {
        return !words.isEmpty() && words.getLast().equals(word);
    }

    private static boolean isCertain(String word) {
        for (String ending : CERTAIN_ENDINGS) {
            if (word.endsWith(ending)) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable Kind kindOf(List<String> words, int index) {
        String word = words.get(index);
        if (word.equals("libsecret") || word.equals("pubkey") || word.equals("nopasswd")) {
            return null;
        }
        String previous = index == 0 ? "" : words.get(index - 1);
        boolean certain = switch (word) {
            case "key", "token" -> GRANTING.contains(previous);
            case "pass", "pw", "psk" -> index > 0 && !OTHER_PASSES.contains(previous);
            case "phrase" -> previous.equals("pass") || previous.equals("seed");
            case "secret" -> !SECRET_OBJECTS.contains(previous);
            case "material" -> previous.equals("key");
            case "mnemonic" -> previous.equals("wallet");
            case "seed" -> previous.equals("otp") || previous.equals("totp") || previous.equals("wallet");
            default -> isCertain(word);
        };
        if (certain) {
            return Kind.CERTAIN;
        }
        if (LIKELY_WORDS.contains(word) || word.endsWith("token")) {
            return Kind.LIKELY;
        }
        return POSSIBLE_WORDS.contains(word) || word.endsWith("key") ? Kind.POSSIBLE : null;
    }
}
