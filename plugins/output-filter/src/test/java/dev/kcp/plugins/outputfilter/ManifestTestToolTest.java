package dev.kcp.plugins.outputfilter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.tool.BadInputException;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManifestTestToolTest {
    private static final String MANIFEST = "command: deploy.sh\ndescription: Deploys\n";

    @AutoClose
    private final FakeContext kcp = new FakeContext().start(new OutputFilterPlugin());

    @TempDir
    Path folder;

    @Test
    void aManifestWithoutAFilterIsRefused() {
        assertThatThrownBy(() -> test(MANIFEST, "x", UTF_8))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("enable_filter");
    }

    @Test
    void aSampleIsReadByItsByteOrderMarkOrElseAsUtf8() throws IOException {
        String manifest =
                MANIFEST + "output_schema: {enable_filter: true, noise_patterns: [{pattern: '^Uploading '}]}\n";
        String sample = "Uploading café\nDone\n";

        assertThat(test(manifest, sample, StandardCharsets.UTF_16)).contains("1 shown, 1 noise");
        assertThatThrownBy(() -> test(manifest, sample, StandardCharsets.ISO_8859_1))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("sample.txt is not UTF-8");
    }

    private String test(String manifest, String sample, Charset charset) throws IOException {
        Files.writeString(
                Files.createDirectories(kcp.home().resolve("commands")).resolve("deploy.sh.yaml"), manifest);
        Path file = Files.writeString(folder.resolve("sample.txt"), sample, charset);
        return kcp.call("manifest test", new ManifestTestTool.Arguments("deploy.sh", file, 0))
                .text();
    }
}
