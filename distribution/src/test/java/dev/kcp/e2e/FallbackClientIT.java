package dev.kcp.e2e;

import static dev.kcp.e2e.Builds.assertCutOnce;
import static dev.kcp.e2e.Steps.bash;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.e2e.Installed.Counts;
import dev.kcp.harness.Payloads;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Where the mod cannot run, the settings hooks carry on. */
@Tag("e2e")
class FallbackClientIT {
    @RegisterExtension
    final Installed installed = new Installed();

    @Test
    void withoutModsSuccessesAreCutOnceAndALongFailureGetsItsCauseAsContext() throws Exception {
        Counts before = installed.counts();
        Played played =
                installed.claude().withoutMods().play(bash("./check.sh"), bash("./build.sh 0"), bash("./build.sh 3"));

        assertCutOnce(played.texts().get(0));
        assertCutOnce(played.texts().get(1));
        assertThat(played.texts().get(2)).contains("characters truncated").doesNotContain(Payloads.ERROR, "[kcp");
        assertThat(played.context(2)).containsOnlyOnce(Payloads.ERROR);
        assertThat(installed.box().kcp("show", Payloads.idIn(played.context(2))).ok())
                .isEqualTo(Builds.FAILURE);
        assertThat(installed.counts().since(before))
                .returns(3L, Counts::results)
                .returns(2L, Counts::cuts);
    }

    @Test
    void anOlderClientsModelGetsEverythingAndNoSavingIsCounted() throws Exception {
        Counts before = installed.counts();
        Played played = installed.claude().older().play(bash("./check.sh"), bash("./check.sh"), bash("./build.sh 0"));

        assertThat(played.report().get("client_version").asText()).isEqualTo("2.1.119");
        assertThat(played.texts().subList(0, 2)).containsOnly(Builds.CHECK);
        assertThat(played.texts().getLast()).startsWith("<persisted-output>");
        assertThat(installed.counts().since(before))
                .returns(3L, Counts::results)
                .returns(0L, Counts::cuts)
                .returns(0L, Counts::removed);
    }
}
