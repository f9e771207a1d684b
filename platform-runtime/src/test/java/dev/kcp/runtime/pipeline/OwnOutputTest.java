package dev.kcp.runtime.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.ToolCall;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnOutputTest {
    private final OwnOutput own =
            new OwnOutput(Set.of("show", "list", "execute-file")::contains, "o0123456789ab"::equals);

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            kcp execute-file a.log wc                    ~ true
            cd x && /opt/kcp/bin/kcp show o1 | ./pager     ~ true
            kcp show o1; echo; kcp show o2               ~ true
            kcp list && mvn test                         ~ false
            kcp list | xargs cat                         ~ false
            kcp doctor                                   ~ false
            grep kcp show                                ~ false
            """)
    void aLineIsKcpsOwnIfAllThatItPrintsComesFromARegisteredTool(String line, boolean expected) {
        assertThat(own.isCommand(ToolCall.shell(line))).isEqualTo(expected);
    }
}
