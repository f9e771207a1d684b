package dev.kcp.release;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;

/** Makes a JDK's {@code cacerts} from a folder of certificates. Takes the folder and the file to write. */
final class TrustStore {
    /** Every JDK's. It guards nothing, since the certificates are public. */
    private static final String PASSWORD = "changeit";

    private TrustStore() {}

    static void main(String[] arguments) throws IOException, GeneralSecurityException {
        // The JDK reads the file without a password, which hides the certificates of a PKCS12 store.
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of(arguments[0]), "*.crt")) {
            for (Path file : files) {
                try (InputStream in = Files.newInputStream(file)) {
                    store.setCertificateEntry(
                            "root-" + store.size(),
                            CertificateFactory.getInstance("X.509").generateCertificate(in));
                }
            }
        }
        try (OutputStream out = Files.newOutputStream(Path.of(arguments[1]))) {
            store.store(out, PASSWORD.toCharArray());
        }
    }
}
