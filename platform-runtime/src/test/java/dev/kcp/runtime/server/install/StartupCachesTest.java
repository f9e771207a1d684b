package dev.kcp.runtime.server.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Home;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartupCachesTest {
    @TempDir
    Path folder;

    @Test
    void aFailureIsGivenWithItsStageItsLastLineAndItsLog() throws Exception {
        StartupCaches caches =
                madeBy("echo '== 1/2 starting'; echo fine; echo '== 2/2 writing'; echo 'No space' >&2; exit 3");
        assertThat(caches.make((_, _) -> {}, StartupCaches.TIMEOUT))
                .contains("exit code 3 while writing: No space; see " + caches.log());
        assertThat(caches.log()).content().contains("fine");
        assertThat(caches.areMade()).isFalse();
    }

    @Test
    void aScriptThatHangsIsEnded() throws Exception {
        assertThat(madeBy("sleep 600").make((_, _) -> {}, Duration.ZERO))
                .get()
                .asString()
                .startsWith("no end after");
    }

    @Test
    void aSuccessLeavesNoLog() throws Exception {
        StartupCaches caches = madeBy("cd -P \"${0%/*}/..\" && mkdir cache && pwd >cache/made-in");
        assertThat(caches.make((_, _) -> {}, StartupCaches.TIMEOUT)).isEmpty();
        assertThat(caches.areMade()).isTrue();
        assertThat(caches.log()).doesNotExist();
    }

    private StartupCaches madeBy(String script) throws IOException {
        PrivateFiles.replaceScript(folder.resolve("app/libexec/make-caches"), "#!/bin/sh\n" + script + "\n");
        return new StartupCaches(new App(folder.resolve("app")), new Home(folder.resolve("home")));
    }
}
