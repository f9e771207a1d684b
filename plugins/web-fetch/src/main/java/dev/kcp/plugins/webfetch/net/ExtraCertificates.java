package dev.kcp.plugins.webfetch.net;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** Adds a company's certificates to Java's. kcp ships its own JDK, whose trust store lacks them. */
final class ExtraCertificates {
    static final List<String> VARIABLES = List.of("NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE");

    private ExtraCertificates() {}

    static OkHttpClient addTo(OkHttpClient client, List<Path> files) {
        if (files.isEmpty()) {
            return client;
        }
        try {
            var trusted = new ArrayList<Certificate>(List.of(manager(null).getAcceptedIssuers()));
            for (Path file : files) {
                try (InputStream in = Files.newInputStream(file)) {
                    trusted.addAll(CertificateFactory.getInstance("X.509").generateCertificates(in));
                }
            }
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate certificate : trusted) {
                store.setCertificateEntry(String.valueOf(store.size()), certificate);
            }
            X509TrustManager manager = manager(store);
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(null, new TrustManager[] {manager}, null);
            return client.newBuilder()
                    .sslSocketFactory(tls.getSocketFactory(), manager)
                    .build();
        } catch (IOException | GeneralSecurityException e) {
            throw new FetchException(
                    String.join(" or ", VARIABLES) + " names no readable file of certificates: " + files);
        }
    }

    private static X509TrustManager manager(@Nullable KeyStore store) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }
}
