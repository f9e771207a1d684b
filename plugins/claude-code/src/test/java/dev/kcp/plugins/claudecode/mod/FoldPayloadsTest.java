package dev.kcp.plugins.claudecode.mod;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.Session;
import dev.kcp.api.json.JsonValue;
import dev.kcp.plugins.claudecode.hook.Payload;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldPayloadsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            AskUserQuestion |                                     | Use blue                           | true
            ExitPlanMode    |                                     | Approved                           | true
            Skill           |                                     | Launching                          | true
            ToolSearch      |                                     | Loaded                             | true
            Agent           |                                     | I found it                         | true
            Edit            | /shop/a.py                          | The user doesn't want to go on: no | true
            Read            | /shop/src/CLAUDE.md                 | Use tabs                           | true
            Read            | /home/me/.claude/plans/tax.md       | First the rates                    | true
            Read            | /shop/.claude/skills/ship/steps.md  | Tag it                             | true
            Read            | /shop/.claude/worktrees/a/README.md | A shop                             | false
            Edit            | /shop/CLAUDE.md                     | Updated                            | false
            Read            | /shop/CLAUDE.local.md               | Use my database                    | true
            Edit            | /shop/a.py | Permission for this tool use was denied. The user said: no                      | true
            Edit            | /shop/a.py | Updated.  The user modified your proposed changes before accepting them.        | true
            Write           | /shop/a.py | Created. The user modified your proposed content before accepting it.           | true
            Edit            | /shop/a.py | Updated. (note: the file had been modified on disk since you last read it)      | true
            Read            | /shop/a.md | It says that the file had been modified on disk                                 | false
            Read            | /shop/a.py                          | pass                               | false
            """)
    void theUsersWordsAndTheModelsInstructionsArePinned(String tool, String path, String text, boolean isPinned) {
        Map<String, Object> call =
                Map.of("tool_use_id", "a", "tool", tool, "input", path == null ? Map.of() : Map.of("file_path", path));
        JsonValue json = JsonValue.EMPTY_OBJECT.with(
                "messages",
                List.of(
                        Map.of("role", "assistant", "toolUses", List.of(call)),
                        Map.of("role", "user", "toolResults", List.of(Map.of("tool_use_id", "a", "text", text)))));

        var fold = (Fold) FoldPayloads.fold(new Payload(json), new Session("s", null, Path.of("/shop"), null))
                .event();

        assertThat(fold.results()).singleElement().returns(isPinned, Fold.Result::isPinned);
    }
}
