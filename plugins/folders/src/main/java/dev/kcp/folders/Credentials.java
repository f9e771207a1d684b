package dev.kcp.folders;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

/** Recognises the files that exist to hold keys and passwords. Masking may miss those, so a walk leaves them out. */
public final class Credentials {
    private static final Set<String> FOLDERS =
            Set.of(".ssh", ".gnupg", ".aws", ".kube", ".docker", ".azure", ".password-store");
    private static final Set<String> NAMES = Set.of(
            ".env",
            ".envrc",
            ".netrc",
            "_netrc",
            ".npmrc",
            ".pypirc",
            ".pgpass",
            ".my.cnf",
            ".htpasswd",
            ".git-credentials",
            ".vault-token",
            ".credentials.json",
            "credentials",
            "kubeconfig",
            "auth.json",
            "token.json",
            "master.key",
            "shadow");
    private static final Set<String> EXTENSIONS = Set.of(
            "env",
            "pem",
            "key",
            "p8",
            "p12",
            "pfx",
            "jks",
            "keystore",
            "ppk",
            "kdbx",
            "gpg",
            "ovpn",
            "tfstate",
            "tfvars");
    private static final Set<String> DATA_EXTENSIONS =
            Set.of("json", "yaml", "yml", "toml", "ini", "xml", "properties", "txt", "csv", "conf");
    private static final Pattern SECRET_DATA =
            Pattern.compile("(?:.*[._-])?(?:credentials?|secrets?|passwords?|service[_-]?account)(?:[._-].*)?\\.\\w+");
    private static final Pattern SSH_KEY = Pattern.compile("id_(?:rsa|dsa|ecdsa|ed25519)[\\w-]*");

    private Credentials() {}

    /** Whether a file or folder of this name holds credentials. */
    public static boolean isNamed(String written) {
        String name = written.toLowerCase(Locale.ROOT);
        String extension = TextFile.extension(name);
        return FOLDERS.contains(name)
                || NAMES.contains(name)
                || EXTENSIONS.contains(extension)
                || name.startsWith(".env.")
                || name.contains(".tfstate.")
                || (name.startsWith("id_") && SSH_KEY.matcher(name).matches())
                || (DATA_EXTENSIONS.contains(extension)
                        && SECRET_DATA.matcher(name).matches());
    }

    /** Whether this folder, or one above it, holds credentials. */
    public static boolean isInside(Path folder) {
        return StreamSupport.stream(folder.spliterator(), false).anyMatch(name -> isFolder(name.toString()));
    }

    static boolean isFolder(String name) {
        return FOLDERS.contains(name.toLowerCase(Locale.ROOT));
    }
}
