package dev.kcp.plugins.claudecode.hook;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClientCutTest {
    private static final String LOG =
            IntStream.rangeClosed(1, 9_000).mapToObj(n -> "größe " + n + "\n").collect(joining());

    @ParameterizedTest
    @ValueSource(ints = {12_000, 30_000, 90_000})
    void theClientsCutIsKnownWhateverItHasRead(int read) {
        assertThat(ClientCut.preambleOf(Client.cut(LOG.substring(0, read)), LOG))
                .contains("");
    }

    @Test
    void aLimitBelowTenThousandLeavesNoGap() {
        assertThat(ClientCut.preambleOf(LOG.substring(0, 4_000), LOG)).contains("");
        assertThat(ClientCut.preambleOf(LOG.substring(0, 4_000), LOG.substring(0, 4_000) + "\n"))
                .as("nothing is lost")
                .isEmpty();
    }

    @Test
    void theClientsWordsBeforeTheOutputAndABrokenLastCharacterDoNoHarm() {
        assertThat(ClientCut.preambleOf(
                        Client.cut("Command timed out after 2m\n" + LOG.substring(0, 29_999) + "\ufffd"), LOG))
                .contains("Command timed out after 2m\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"größe 1\n", "größe 77\n", "größe 2800\n"})
    void textThatAHookHasChangedIsNoCut(String line) {
        String cut = Client.cut(LOG.substring(0, 30_000));
        assertThat(cut).contains(line);
        assertThat(ClientCut.preambleOf(cut.replace(line, "[redacted]\n"), LOG)).isEmpty();
    }
}
