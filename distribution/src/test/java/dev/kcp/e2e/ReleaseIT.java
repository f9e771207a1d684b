package dev.kcp.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kcp.harness.Result;
import dev.kcp.harness.Sandbox;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code make install} and {@code make dist} in a copy of the tracked files, deletes it, and tries what they left. */
@Tag("e2e")
class ReleaseIT {
    private static final Path CHECKOUT = Sandbox.APP.resolve("../../..").normalize();
    private static final Path JDK = Path.of(System.getProperty("java.home"));
    private static final boolean CAN_TRIM = !Files.exists(Sandbox.APP.resolveSibling("jdk.untrimmed"));

    /** All that kcp and its doctor may ask of a machine. */
    private static final List<String> BASIC_TOOLS =
            List.of("sh", "bash", "cat", "dirname", "mkdir", "mktemp", "mv", "readlink", "rm", "seq", "sleep", "wc");

    private static final Pattern LOCAL_LINK = Pattern.compile("]\\(([^:#)]+)[#)]");

    private static final Sandbox BUILDER = new Sandbox();

    @TempDir
    static Path downloads;

    @BeforeAll
    static void buildInAFreshCloneAndDeleteIt() throws Exception {
        Path clone = Files.createDirectory(BUILDER.project.resolve("fresh clone"));
        for (String name : shell(BUILDER, "git -c safe.directory='*' -C \"$1\" ls-files -z", CHECKOUT)
                .ok()
                .split("\0", -1)) {
            if (Files.isRegularFile(CHECKOUT.resolve(name))) {
                Files.createDirectories(clone.resolve(name).getParent());
                Files.copy(CHECKOUT.resolve(name), clone.resolve(name));
            }
        }
        Files.writeString(
                clone.resolve(".mvn/maven.config"),
                "--offline\n-Dmaven.repo.local=" + System.getProperty("localRepository") + "\n");
        BUILDER.environment.put("JAVA_HOME", JDK.toString());
        Path log = BUILDER.root.resolve("make.log");
        Process make = BUILDER.builder(List.of("make", "-C", clone.toString(), "install", CAN_TRIM ? "dist" : "build"))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        assertThat(make.onExit()).succeedsWithin(Duration.ofMinutes(20));
        assertThat(make.exitValue()).as(Files.readString(log)).isZero();
        if (CAN_TRIM) {
            shell(BUILDER, "mv \"$1\"/distribution/target/dist/* \"$2\"", clone, downloads)
                    .ok();
        }
        shell(BUILDER, "rm -rf \"$1\"", clone).ok();
    }

    @AfterAll
    static void clear() {
        BUILDER.close();
    }

    @Test
    void whatMakeInstallLeftWorksWithoutTheClone() throws Exception {
        worksWithoutJava(BUILDER);
    }

    @Test
    void theArchiveInstallsFromAReadOnlyPlaceWithoutJavaAndCanThenBeDeleted() throws Exception {
        try (var box = new Sandbox()) {
            Path app = unpack(box);
            box.environment.put("KCP_HOME", box.home.resolve("my kcp").toString());
            assertThat(withoutJava(box, app, "install").ok()).contains("Installed kcp");
            shell(box, "rm -rf \"$1\"", app).ok();

            assertThat(box.kcpHome().resolve("current/cache/runtime.aot")).isNotEmptyFile();
            worksWithoutJava(box);
            withoutJava(box, box.kcpHome(), "uninstall", "--purge").ok();
            assertThat(box.settings()).doesNotExist();
            assertThat(box.kcpHome().resolve("versions")).doesNotExist();
        }
    }

    @Test
    void theArchiveHoldsItsLicencesItsManualAndNothingOfOtherPlatformsOrOfThisMachine() throws Exception {
        try (var box = new Sandbox()) {
            Path app = unpack(box);
            String licences = Files.readString(app.resolve("licenses/THIRD-PARTY.txt"));
            String ourKind = kindOf(Files.readAllBytes(app.resolve("jdk/bin/java")));
            var nativeCode = new ArrayList<String>();
            forEachFile(app, (place, content) -> {
                String text = new String(content, ISO_8859_1);
                assertThat(Stream.of(BUILDER.root, JDK, Path.of(System.getProperty("localRepository")))
                                .filter(path -> text.contains(path.toString())))
                        .as("paths in %s", place)
                        .isEmpty();
                if (place.matches(".*\\.(so|dylib|jnilib|dll|exe)")) {
                    assertThat(kindOf(content)).as(place).isEqualTo(ourKind);
                    nativeCode.add(place.substring(place.lastIndexOf('/') + 1));
                }
                if (place.matches("(lib|.*!/lib)/(?!kcp-)[^/]*\\.jar|.*\\.onnx")) {
                    assertThat(licences).contains("file     " + place + "\n");
                }
            });
            assertThat(nativeCode).containsOnlyOnce("libsqlitejdbc.so", "libonnxruntime.so");
            assertThat(licences).contains("notice   jackson-core/NOTICE", "notice   jdk/release");
            assertThat(app.resolve("LICENSE")).hasSameTextualContentAs(CHECKOUT.resolve("LICENSE"));
            assertThat(shell(box, "LC_ALL=C.UTF-8 \"$1\"/jdk/bin/java --list-modules", app)
                            .ok())
                    .contains("java.sql")
                    .doesNotContain("jdk.compiler");
            assertThat(shell(
                                    box,
                                    "cd \"$1\"; LD_LIBRARY_PATH=jdk/lib:jdk/lib/server ldd jdk/bin/* jdk/lib/*.so jdk/lib/server/*.so native/*",
                                    app)
                            .ok()
                            .lines()
                            .filter(line -> line.contains("=>") && !line.contains("jdk/"))
                            .map(line -> line.strip().replaceFirst("\\.so.*", "")))
                    .isSubsetOf("libc", "libm", "libdl", "libpthread", "librt", "libz", "libstdc++", "libgcc_s");
            trustsNoAuthorityOfThisMachine(app);
            everyLinkOfTheManualLeadsToAFile(app);
        }
    }

    private static void everyLinkOfTheManualLeadsToAFile(Path app) throws IOException {
        assertThat(app.resolve("docs/dashboard.png")).hasSameBinaryContentAs(CHECKOUT.resolve("docs/dashboard.png"));
        try (Stream<Path> docs = Files.list(app.resolve("docs"))) {
            for (Path page : Stream.concat(Stream.of(app.resolve("README.md")), docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList()) {
                String prose = Files.readString(page).replaceAll("(?s)```.*?```|`[^`\n]*`", "");
                LOCAL_LINK
                        .matcher(prose)
                        .results()
                        .forEach(link -> assertThat(page.resolveSibling(link.group(1)))
                                .as("a link in %s", page)
                                .exists());
            }
        }
    }

    private static void trustsNoAuthorityOfThisMachine(Path app) throws Exception {
        KeyStore roots =
                KeyStore.getInstance(app.resolve("jdk/lib/security/cacerts").toFile(), (char[]) null);
        assertThat(roots.size()).isGreaterThan(50);
        Path added = Path.of("/usr/local/share/ca-certificates");
        try (Stream<Path> files = Files.isDirectory(added) ? Files.walk(added) : Stream.empty()) {
            for (Path file :
                    files.filter(name -> name.toString().endsWith(".crt")).toList()) {
                var in = new ByteArrayInputStream(Files.readAllBytes(file));
                assertThat(roots.getCertificateAlias(
                                CertificateFactory.getInstance("X.509").generateCertificate(in)))
                        .as("%s", file)
                        .isNull();
            }
        }
    }

    /** The doctor proves that successes and failures are cut; a search by meaning needs SQLite, the model and its native code. */
    private static void worksWithoutJava(Sandbox box) throws Exception {
        Path home = box.kcpHome();
        box.kcp("daemon", "stop").ok();
        assertThat(withoutJava(box, home, "doctor").ok())
                .containsPattern("ok +hooks +900 lines")
                .containsPattern("ok +failures +900 lines");
        Path notes = Files.createDirectory(box.project.resolve("notes"));
        Files.writeString(
                notes.resolve("garage.md"), "The automobile would not start, so the mechanic replaced its battery.\n");
        withoutJava(box, home, "knowledge", "add", notes.toString(), "--label", "notes")
                .ok();
        withoutJava(box, home, "embed-backfill").ok();
        assertThat(withoutJava(box, home, "search", "car repair").ok()).contains("garage");
    }

    private static Path unpack(Sandbox box) throws Exception {
        assumeTrue(CAN_TRIM, "make dist refuses a JDK that cannot link");
        Path place = Files.createDirectory(box.root.resolve("Téléchargements (it's new)"));
        return place.resolve(shell(box, """
                        cd "$1" && sha256sum --quiet -c ./*.sha256 && tar -xzf kcp-*-linux-*.tar.gz -C "$2" &&
                        cd "$2"/* && sha256sum --quiet -c SHA256SUMS && ls ..""", downloads, place).ok().strip());
    }

    /** Runs a folder's launcher where the JDK and the checkout are hidden. Unless it is the home, the folder is read-only. */
    private static Result withoutJava(Sandbox box, Path folder, String... words) throws Exception {
        Path tools = box.root.resolve("tools");
        if (!Files.exists(tools)) {
            Files.createDirectory(tools);
            for (String tool : BASIC_TOOLS) {
                shell(box, "ln -s \"$(command -v " + tool + ")\" \"$1\"", tools).ok();
            }
        }
        String script = """
                mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && { [ "$4" = "$KCP_HOME" ] || mount -o bind,ro "$4" "$4"; } &&
                PATH=$3 kcp=$4/bin/kcp && unset JAVA_HOME && shift 4 && exec "$kcp" "$@"
                """;
        return box.run(
                new byte[0],
                Stream.concat(
                                Stream.of("unshare", "-rm", "sh", "-c", script, "sh", JDK, CHECKOUT, tools, folder),
                                Stream.of(words))
                        .map(Object::toString)
                        .toList());
    }

    /** The part of an ELF header that names the format, and the part that names the processor. */
    private static String kindOf(byte[] program) {
        return new String(program, 0, 6, ISO_8859_1) + program[18];
    }

    private static void forEachFile(Path app, BiConsumer<String, byte[]> check) throws IOException {
        try (Stream<Path> files = Files.walk(app)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                visit(app.relativize(file).toString(), Files.readAllBytes(file), check);
            }
        }
    }

    private static void visit(String place, byte[] content, BiConsumer<String, byte[]> check) throws IOException {
        check.accept(place, content);
        if (place.endsWith(".jar")) {
            try (var jar = new ZipInputStream(new ByteArrayInputStream(content))) {
                for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
                    visit(place + "!/" + entry.getName(), jar.readAllBytes(), check);
                }
            }
        }
    }

    private static Result shell(Sandbox box, String script, Path... arguments) throws Exception {
        return box.run(
                new byte[0],
                Stream.concat(
                                Stream.of("sh", "-c", script, "sh"),
                                Stream.of(arguments).map(Path::toString))
                        .toList());
    }
}
