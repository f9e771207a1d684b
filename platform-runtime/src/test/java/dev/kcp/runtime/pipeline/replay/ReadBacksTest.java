package dev.kcp.runtime.pipeline.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.ToolCall;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReadBacksTest {
    private static final String FILE = "int basketTotal;\nreturn the whole amount;\nint tax_rate;";

    private final ReadBacks readBacks = new ReadBacks();
    private final ReadBacks.Result read = readBacks.add(ToolCall.read("/a"), FILE);

    @Test
    void aNameIsNeededOnlyWhileNothingShowsItAndItCannotBeGuessed() {
        assertThat(readBacks.neededFor("Rename basketTotal")).isEmpty();

        readBacks.replace(read, "It has tax_rate");
        assertThat(readBacks.neededFor("Rename basketTotal")).containsExactly(read);
        assertThat(readBacks.neededFor("Rename tax_rate, amount and newName")).isEmpty();

        readBacks.see("The user says basketTotal");
        assertThat(readBacks.neededFor("Rename basketTotal")).isEmpty();
    }

    @Test
    void aHiddenLineIsNeededToEditItsFileUntilThatIsReadAgain() {
        List<String> passage = List.of("  return the whole amount;\n}");
        readBacks.replace(read, "gone");
        assertThat(readBacks.neededFor("/a", passage)).containsExactly(read);
        assertThat(readBacks.neededFor("/b", passage)).isEmpty();

        readBacks.add(ToolCall.read("/a"), FILE);
        assertThat(readBacks.neededFor("/a", passage)).isEmpty();
    }
}
