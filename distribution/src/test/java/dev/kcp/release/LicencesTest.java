package dev.kcp.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LicencesTest {
    private static final String JDK = "jdk cacerts | MIT | The JDK.\r\n\r\n";

    @TempDir
    Path app;

    @BeforeEach
    void layOutAPluginWithALibraryAndAModel() throws IOException {
        Files.writeString(Files.createDirectory(app.resolve("licenses")).resolve("MIT.txt"), "Permission");
        byte[] library = jar(Map.of(
                "META-INF/NOTICE", "Grown in an orchard".getBytes(UTF_8), "org/quince/License.class", new byte[0]));
        Files.write(
                Files.createDirectory(app.resolve("extras")).resolve("ours.jar"),
                jar(Map.of(
                        "dev/kcp/Ours.class", new byte[0],
                        "dev/kcp/medlar.onnx", new byte[0],
                        "lib/quince-core-1.2-r.jar", library)));
    }

    @Test
    void listsWhatIsShippedAndCopiesOutItsNotices() throws IOException {
        write(JDK + "quince-core | MIT | Quince.\nmedlar | MIT | A model.\nsloe | GPL | Not shipped.\n");

        assertThat(app.resolve("licenses/THIRD-PARTY.txt"))
                .content()
                .contains("""
                        Quince.
                          file     extras/ours.jar!/lib/quince-core-1.2-r.jar
                          licence  MIT.txt
                          notice   quince-core/NOTICE

                        """, "medlar.onnx", "The JDK.")
                .doesNotContain("Not shipped");
        assertThat(app.resolve("licenses/quince-core/NOTICE")).hasContent("Grown in an orchard");
    }

    @Test
    void refusesALibraryOrAModelThatHasNoEntry() {
        assertThatIOException()
                .isThrownBy(() -> write(JDK))
                .withMessageContainingAll("quince-core (extras/ours.jar!/lib/", "medlar (", "parts.txt");
    }

    @Test
    void refusesALicenceThatHasNoText() {
        assertThatIOException()
                .isThrownBy(() -> write(JDK + "quince-core medlar | ISC | Fruit.\n"))
                .withMessageContaining("ISC.txt");
    }

    private void write(String parts) throws IOException {
        Licences.write(app, Files.writeString(app.resolve("parts.txt"), parts));
    }

    private static byte[] jar(Map<String, byte[]> files) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var jar = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                jar.putNextEntry(new ZipEntry(file.getKey()));
                jar.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
