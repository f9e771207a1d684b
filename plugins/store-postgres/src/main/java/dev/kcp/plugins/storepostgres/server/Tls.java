package dev.kcp.plugins.storepostgres.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateFactory;
import java.security.cert.CertificateNotYetValidException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.postgresql.util.GT;

/** Decides how a server is verified, and words the driver's refusals. */
final class Tls {
    /** Opens a connection with the driver's properties for TLS. */
    @FunctionalInterface
    interface Connector {
        Connection connect(Properties properties) throws SQLException;
    }

    private static final String MODE = "sslmode";
    private static final String ROOTS = "sslrootcert";
    private static final String VERIFY_FULL = "verify-full";

    /** The driver would log a wrong name at every try. The field keeps the logger, and so its level, alive. */
    private static final Logger NAME_CHECKS = Logger.getLogger("org.postgresql.ssl.PGjdbcHostnameVerifier");

    static {
        NAME_CHECKS.setLevel(Level.OFF);
    }

    private Tls() {}

    static Connection connect(Address address, Connector connector) throws SQLException {
        // The runtime sets user.home from HOME.
        Path home = Path.of(System.getProperty("user.home"));
        Properties properties = options(address, home);
        boolean modeGiven = properties.containsKey(MODE);
        if (!modeGiven && !address.isLoopback()) {
            properties.setProperty(MODE, VERIFY_FULL);
        }
        Path ownRoots = home.resolve(".postgresql/root.crt");
        // A URL that names a mode keeps to the user's own authorities, as it does with psql.
        if (!VERIFY_FULL.equalsIgnoreCase(properties.getProperty(MODE))
                || properties.containsKey(ROOTS)
                || (modeGiven && Files.exists(ownRoots))) {
            return connector.connect(properties);
        }
        try {
            // The driver takes authorities only as a file, unless it is to do without client certificates.
            Path bundle = Files.createTempFile("kcp-authorities", ".pem");
            try {
                writeAuthorities(bundle, ownRoots);
                properties.setProperty(ROOTS, bundle.toString());
                return connector.connect(properties);
            } finally {
                Files.deleteIfExists(bundle);
            }
        } catch (IOException | GeneralSecurityException e) {
            throw new SQLException("the trusted authorities cannot be gathered (" + Text.cause(e) + ")", e);
        }
    }

    /** What went wrong and how to fix it, if the failure is one of TLS. */
    static Optional<String> explain(Throwable failure) {
        List<Throwable> causes =
                Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
        String message = String.valueOf(failure.getMessage());
        if (message.equals(GT.tr("The server does not support SSL."))) {
            return Optional.of("it offers no TLS, so nothing was sent; turn ssl on in its postgresql.conf or,"
                    + " on a network that you trust, put sslmode=disable in the URL");
        }
        if (message.contains("PgjdbcHostnameVerifier")) {
            return Optional.of(
                    "its certificate is for another host name, so nothing was sent; put a name from the certificate in the URL");
        }
        if (causes.stream()
                .anyMatch(cause -> cause instanceof CertificateExpiredException
                        || cause instanceof CertificateNotYetValidException)) {
            return Optional.of(
                    "its certificate has expired or is not valid yet, so nothing was sent; have it renewed, or check this machine's clock");
        }
        String fix = ", so nothing was sent; save the authority's certificate as ~/.postgresql/root.crt,"
                + " or name its file in the URL: sslrootcert=/PATH/ca.pem";
        if (message.contains("root certificate") || message.contains("trustAnchors")) {
            return Optional.of("the file of trusted authorities is missing or holds no certificate" + fix);
        }
        if (failure.getCause() instanceof SSLException
                && causes.stream().anyMatch(CertificateException.class::isInstance)) {
            return Optional.of("its certificate is from no authority that you trust" + fix);
        }
        return Optional.empty();
    }

    private static Properties options(Address address, Path home) {
        var properties = new Properties();
        for (String option : address.options().split("[?&]", -1)) {
            String[] parts = option.split("=", 2);
            if (parts.length == 2) {
                String value = URLDecoder.decode(parts[1], UTF_8);
                properties.setProperty(parts[0], value.startsWith("~/") ? home + value.substring(1) : value);
            }
        }
        return properties;
    }

    /** Writes the public authorities that Java knows, and the user's own. */
    private static void writeAuthorities(Path bundle, Path ownRoots) throws IOException, GeneralSecurityException {
        var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init((KeyStore) null);
        var all = new ArrayList<Certificate>(
                List.of(((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers()));
        if (Files.exists(ownRoots)) {
            try (InputStream in = Files.newInputStream(ownRoots)) {
                all.addAll(CertificateFactory.getInstance("X.509").generateCertificates(in));
            } catch (CertificateException e) {
                throw new IOException(ownRoots + " holds no certificate in PEM; replace or remove it", e);
            }
        }
        var pem = new StringBuilder();
        for (Certificate authority : all) {
            pem.append("-----BEGIN CERTIFICATE-----\n")
                    .append(Base64.getMimeEncoder().encodeToString(authority.getEncoded()))
                    .append("\n-----END CERTIFICATE-----\n");
        }
        Files.writeString(bundle, pem);
    }
}
