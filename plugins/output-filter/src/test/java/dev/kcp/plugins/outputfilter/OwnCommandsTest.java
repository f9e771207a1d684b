package dev.kcp.plugins.outputfilter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OwnCommandsTest {
    private static final String LOG =
            Rig.lines(900, "[INFO] compiling unit %d") + "[ERROR] A.java:1 cannot find symbol\n";

    private final Rig rig = new Rig().alone();

    @Test
    void aCommandOfKcpsShieldsNoBuildOnItsLine() {
        assertThat(rig.failing("kcp list && mvn test", LOG))
                .isEqualTo(rig.failing("other list && mvn test", LOG))
                .contains("cannot find symbol")
                .hasSizeLessThan(LOG.length() / 5);
    }

    @Test
    void anOriginalThatIsReadBackBesideAnotherCommandIsTextThatWasAskedFor() {
        assertThat(rig.passing("kcp show o1 && git status", LOG)).isEqualTo(LOG);
    }
}
