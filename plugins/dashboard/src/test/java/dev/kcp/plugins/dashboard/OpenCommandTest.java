package dev.kcp.plugins.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.tool.BadInputException;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OpenCommandTest {
    /** An entry of the page's table of views, such as {@code ["cut", [cut, "cuts"]]}. */
    private static final Pattern VIEW = Pattern.compile("\\[\"(\\w+)\", \\[\\w+, \"\\w+\"]]");

    @AutoClose
    final FakeContext kcp = new FakeContext().start(new DashboardPlugin());

    @Test
    void everyViewOfThePageCanBeOpened() throws IOException {
        try (InputStream script = DashboardPlugin.class.getResourceAsStream("/site/app.js")) {
            List<String> views = VIEW.matcher(new String(script.readAllBytes(), UTF_8))
                    .results()
                    .map(entry -> entry.group(1))
                    .toList();
            assertThat(views).contains("savings", "cut").allSatisfy(view -> {
                assertThat(addressOf(view)).endsWith("/" + view);
                assertThat(addressOf(view + "?id=a%3A1&page=2")).endsWith("/" + view + "?id=a%3A1&page=2");
            });
        }
    }

    @Test
    void anUnknownViewIsRefusedWithTheKnownOnes() {
        assertThatThrownBy(() -> addressOf("stats"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("savings, search, sessions, cuts or status");
    }

    private String addressOf(String place) {
        return ((OpenCommand.Opened) kcp.call("dashboard", new OpenCommand.Arguments(false, place))
                        .data())
                .url();
    }
}
