package dev.kcp.plugins.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SubagentTasksTest {
    @Test
    void aCallHasStartedTheSubagentWhoseWholeTaskItGives() {
        var tasks = new SubagentTasks(List.of(
                new SubagentTasks.Task("a1", "Review it."), new SubagentTasks.Task("a2", "Review it.\nBe brief.")));

        assertThat(tasks.startedBy("Agent prompt: Review it.\ntype: any")).containsExactly("a1");
        assertThat(tasks.startedBy("Agent type: any\nprompt: Review it.\nBe brief."))
                .containsExactly("a2");
        assertThat(tasks.startedBy("Edit new_string: Review it. Then merge.")).isEmpty();
    }
}
