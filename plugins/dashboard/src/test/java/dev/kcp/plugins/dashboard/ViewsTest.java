package dev.kcp.plugins.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.search.Document;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.testkit.FakeContext;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ViewsTest {
    @AutoClose
    final FakeContext kcp = new FakeContext().start(new DashboardPlugin());

    @Test
    void aViewSaysSoWhenNoPluginProvidesItsData() {
        assertThat(view("sessions", null, 1)).isEqualTo(new SessionListView.Listed(false, 0, 0, List.of()));
        assertThat(((StatusView.Progress) view("progress", null, 1)).sources()).isNull();
        assertThat(((StatusView.Progress) view("progress", null, 1)).meaning()).isNull();
        assertThatThrownBy(() -> view("session", "abcd", 1))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no running plugin keeps sessions");
    }

    @Test
    void aTextComesByThePageOfALineAndAVeryLongLineIsClipped() {
        String text = "short\n".repeat(500) + "x" + "😀".repeat(2_000);
        kcp.index().put(List.of(new Document("n1", "notes", "A note", text, Instant.EPOCH, "", Map.of())));
        assertThat(((TextView.Text) view("text", "n1", 500)).lines()).hasSize(500);
        assertThat(((TextView.Text) view("text", "n1", Integer.MAX_VALUE)).lines())
                .containsExactly("x" + "😀".repeat(1_999) + " … ('kcp show' prints the rest of this line)");
    }

    private Object view(String name, String id, int at) {
        return kcp.call(
                        "/dashboard/data/{view}",
                        new Request(name, id, null, null, null, null, null, false, 30, 1, at, 0, 0, null))
                .data();
    }
}
