package dev.kcp.runtime.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.ToolCall;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnOutputTest {
    private final OwnOutput own =
            new OwnOutput(Set.of("show", "list", "execute-file")::contains, "o0123456789ab"::equals);

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            kcp execute-file a.log wc                    ~ true
            cd x && /opt/kcp/bin/kcp show o1 | ./pager   ~ true
            kcp show o1 --lines $(seq 1) # look; again   ~ true
            for id in $(cat ids); do kcp show $id; done  ~ true
            kcp show o1 && pwd                           ~ true
            kcp show o1 | sh                             ~ false
            kcp list; echo "$(mvn test)"                 ~ false
            kcp show o1; echo; kcp show o2               ~ true
            kcp list && mvn test                         ~ false
            kcp list | xargs cat                         ~ false
            kcp doctor                                   ~ false
            grep kcp show                                ~ false
            """)
    void aLineIsKcpsOwnIfAllThatItPrintsComesFromARegisteredTool(String line, boolean expected) {
        assertThat(own.isCommand(ToolCall.shell(line))).isEqualTo(expected);
    }

    @Test
    void aHereDocumentIsInputAndWhatFollowsItIsACommand() {
        String line = "kcp execute-file a.log <<'END'\nmvn test\nEND";
        assertThat(own.isCommand(ToolCall.shell(line))).isTrue();
        assertThat(own.isCommand(ToolCall.shell(line + "\nmvn test"))).isFalse();
    }
}
