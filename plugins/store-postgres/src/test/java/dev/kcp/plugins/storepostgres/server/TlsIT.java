package dev.kcp.plugins.storepostgres.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A PostgreSQL with TLS on loopback, under names from the tests' hosts file. It asks for the password in clear, so its log
 * shows each one that is sent.
 */
@Tag("e2e")
class TlsIT {
    private static final String PASSWORD = "tusk-and-ivory";

    /** The server refuses to run as root. */
    private static final String SHELL = """
            set -e; PATH=$KCP_TEST_PG_BIN:$PATH
            server() { if [ "$(id -u)" = 0 ]; then unshare --user --map-user=1 --map-group=1 "$@"; else "$@"; fi; }
            """;

    @TempDir
    static Path scratch;

    private static int port;

    @TempDir
    Path home;

    private final String formerHome = System.getProperty("user.home");

    @BeforeAll
    static void start() throws Exception {
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Files.writeString(scratch.resolve("password"), PASSWORD);
        run("""
                umask 077
                for name in ca stranger; do
                    openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=$name -keyout $name.key -out $name.crt
                done
                for name in db.kcp.test admin; do
                    openssl req -newkey rsa:2048 -nodes -subj /CN=$name -keyout $name.key -out $name.csr
                    echo subjectAltName=DNS:$name >names
                    openssl x509 -req -in $name.csr -CA ca.crt -CAkey ca.key -CAcreateserial -extfile names -out $name.crt
                done
                openssl pkcs8 -topk8 -nocrypt -outform DER -in admin.key -out admin.pk8
                server initdb --pgdata data --username admin --pwfile password --auth password --locale C --no-sync
                printf 'hostssl template1 all all cert\\nhost postgres all all password\\n' >data/pg_hba.conf
                """);
        Files.writeString(scratch.resolve("data/postgresql.conf"), """
                listen_addresses = '127.0.0.1'
                port = %d
                unix_socket_directories = ''
                log_connections = on
                ssl = on
                ssl_ca_file = '../ca.crt'
                ssl_cert_file = '../db.kcp.test.crt'
                ssl_key_file = '../db.kcp.test.key'
                """.formatted(port), StandardOpenOption.APPEND);
        run("server pg_ctl start --wait --pgdata data --log server.log");
    }

    @AfterAll
    static void stop() throws Exception {
        run("server pg_ctl stop --pgdata data --mode immediate");
    }

    @BeforeEach
    void moveIn() throws Exception {
        Files.writeString(
                home.resolve(".pgpass"),
                "*:" + port + ":*:admin:" + PASSWORD + "\n*:*:*:admin:" + System.getenv("KCP_TEST_PG_PASSWORD"));
        System.setProperty("user.home", home.toString());
    }

    @AfterEach
    void moveOut() {
        System.setProperty("user.home", formerHome);
        System.clearProperty("javax.net.ssl.trustStore");
        System.clearProperty("javax.net.ssl.trustStorePassword");
    }

    @Test
    void aPrivateAuthorityIsTrustedThroughTheUrlOrTheHome() throws Exception {
        Files.copy(scratch.resolve("ca.crt"), home.resolve("ca.pem"));
        assertThat(isEncrypted(at("db.kcp.test", "?sslrootcert=" + home.resolve("ca.pem"))))
                .isTrue();
        assertThat(isEncrypted(at("db.kcp.test", "?sslrootcert=~/ca.pem"))).isTrue();

        trustInHome("ca.crt");
        assertThat(isEncrypted(at("db.kcp.test", ""))).isTrue();
        assertThat(isEncrypted(at("db.kcp.test", "?sslmode=verify-full"))).isTrue();
    }

    @Test
    void aPublicAuthorityNeedsNoSetupUnlessTheUserHasChosenOthers() throws Exception {
        makePublic("ca.crt");
        assertThat(isEncrypted(at("db.kcp.test", ""))).isTrue();
        assertThat(isEncrypted(at("db.kcp.test", "?sslmode=verify-full"))).isTrue();
        assertThat(isEncrypted("db.kcp.test:%d/template1?sslcert=%s/admin.crt&sslkey=%s/admin.pk8"
                        .formatted(port, scratch, scratch)))
                .isTrue();
        assertRefused(at("db.kcp.test", "?sslrootcert=" + scratch.resolve("stranger.crt")), "no authority");
        // Anyone can get a public certificate for some name.
        assertRefused(at("other.kcp.test", "?sslmode=verify-ca"), "authorities is missing");

        trustInHome("stranger.crt");
        assertThat(isEncrypted(at("db.kcp.test", ""))).isTrue();
        assertRefused(at("db.kcp.test", "?sslmode=verify-full"), "no authority");
    }

    @Test
    void aServerThatCannotBeVerifiedGetsNoPassword() throws Exception {
        assertRefused(at("db.kcp.test", ""), "no authority that you trust", "~/.postgresql/root.crt", "sslrootcert=");
        assertRefused(at("db.kcp.test", "?sslrootcert=~/none.pem"), "authorities is missing");
        assertRefused(at("db.kcp.test", "?sslrootcert=~/.pgpass"), "holds no certificate");
        trustInHome("password");
        assertRefused(at("db.kcp.test", ""), "root.crt holds no certificate");
        trustInHome("ca.crt");
        assertRefused(at("other.kcp.test", ""), "another host name");
        assertRefused(withoutTls("db.kcp.test", ""), "offers no TLS", "sslmode=disable");
    }

    @Test
    void anExplicitModeWinsAndThisMachineIsNotVerified() throws Exception {
        assertThat(isEncrypted(at("other.kcp.test", "?sslmode=require"))).isTrue();
        assertThat(isEncrypted(withoutTls("db.kcp.test", "?sslmode=disable"))).isFalse();
        assertThat(isEncrypted(at("localhost", ""))).isTrue();
        assertThat(isEncrypted(withoutTls("127.0.0.1", ""))).isFalse();
        assertRefused(at("localhost", "?sslmode=verify-full"), "no authority");
        assertThat(logins()).isPositive();
    }

    private static String at(String host, String options) {
        return host + ":" + port + "/postgres" + options;
    }

    private static String withoutTls(String host, String options) {
        return host + ":" + System.getenv("KCP_TEST_PG_PORT") + "/postgres" + options;
    }

    private static boolean isEncrypted(String place) {
        try (var server = new Server(Address.parse("postgres://admin@" + place).orElseThrow(), "public")) {
            return server.readSlowly(
                    sql -> sql.number("SELECT ssl::integer FROM pg_stat_ssl WHERE pid = pg_backend_pid()") == 1);
        }
    }

    private static void assertRefused(String place, String... words) throws Exception {
        long before = logins();
        assertThatThrownBy(() -> isEncrypted(place)).message().hasLineCount(1).contains(words);
        assertThat(logins()).isEqualTo(before);
    }

    private static long logins() throws Exception {
        return Files.readAllLines(scratch.resolve("server.log")).stream()
                .filter(line -> line.contains("authenticat"))
                .count();
    }

    private void trustInHome(String file) throws Exception {
        Files.write(
                Files.createDirectories(home.resolve(".postgresql")).resolve("root.crt"),
                Files.readAllBytes(scratch.resolve(file)));
    }

    /** Puts an authority in place of those that Java knows. */
    private void makePublic(String file) throws Exception {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        try (InputStream in = Files.newInputStream(scratch.resolve(file));
                OutputStream out = Files.newOutputStream(home.resolve("cacerts"))) {
            store.setCertificateEntry(
                    "ca", CertificateFactory.getInstance("X.509").generateCertificate(in));
            store.store(out, PASSWORD.toCharArray());
        }
        System.setProperty("javax.net.ssl.trustStore", home.resolve("cacerts").toString());
        System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
    }

    private static void run(String script) throws Exception {
        Process shell = new ProcessBuilder("sh", "-c", SHELL + script)
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .start();
        String said = new String(shell.getInputStream().readAllBytes(), UTF_8);
        assertThat(shell.waitFor()).as(said).isZero();
    }
}
