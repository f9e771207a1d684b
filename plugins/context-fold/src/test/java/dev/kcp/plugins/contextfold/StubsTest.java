package dev.kcp.plugins.contextfold;

import static dev.kcp.plugins.contextfold.Conversation.log;
import static dev.kcp.plugins.contextfold.Conversation.repeat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.testkit.Events;
import dev.kcp.testkit.FakeContext;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StubsTest {
    private static final String BODY = "        total += price;\n".repeat(30);

    @AutoClose
    private final FakeContext kcp = new FakeContext().start(new ContextFoldPlugin());

    private final Conversation chat = new Conversation(kcp);

    @Test
    void aReadGivesItsLinesAndItsDefinitionsWithTheNamesInThem() {
        String id = chat.read(
                "/shop/Basket.java",
                10,
                "public final class Basket {\n    public int total(List<Item> items) {\n        applyVoucher(MAX_DISCOUNT);\n"
                        + BODY + "    private void clear() {\n" + BODY);

        assertThat(stub(id)).isEqualTo("""
                Lines 10-73.
                10 class Basket
                11 total() · applyVoucher MAX_DISCOUNT
                43 clear()""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            func (s *Store) Save(id string) error {     | func Store.Save
            async def fetch_all(urls):                  | def fetch_all
            pub(crate) fn parse(input: &str) -> Ast {   | fn parse
            export const router = createRouter();       | const router
            export default function App() {             | function App
            it("adds up", () => {                       | it("adds up")
            static int main(int argc, char **argv) {    | main()
            +func added() {                             | +func added
            diff --git a/cart.go b/cart.go              | diff cart.go
            if (basket.isEmpty()) {                     | ''
            register(name, func() Agent {               | ''
            type the name of your shop here             | ''
            - class notes                               | ''
            """)
    void aDefinitionIsShortenedToItsName(String line, String label) {
        assertThat(Landmarks.definition(line)).isEqualTo(label);
    }

    @Test
    void markdownIsOutlinedByTheHeadingsOutsideItsCode() {
        String id = chat.read("/shop/README.md", 1, "# Shop\n```\n# a comment\n```\n## Install\n" + log(20));

        assertThat(stub(id)).isEqualTo("Lines 1-25.\n1 # Shop\n5 ## Install");
    }

    @Test
    void aCommandGivesItsEndsAndNeverClaimsSuccess() {
        String id = chat.run("make | tail", "Building the shop\n" + log(30) + "\n\033[32m31 units built\033[0m\n\n");

        assertThat(stub(id)).isEqualTo("33 lines.\nfirst: Building the shop\nlast: 31 units built");
    }

    @Test
    void anErrorThatAPipeHidIsQuotedWithItsReason() {
        String id = chat.run("go test | tail", log(20) + "\n--- FAIL: TestSum (0.0s)\n    got 3, want 4\nFAIL");

        assertThat(stub(id)).contains("first error: --- FAIL: TestSum (0.0s)\n  got 3, want 4");
    }

    @Test
    void sourceThatMentionsErrorsIsNotTakenForOne() {
        String id = chat.run("cat cart.py", "try:\n    pay()\nexcept ValueError:\n    log('error: no')\n" + log(20));

        assertThat(stub(id)).doesNotContain("first error");
    }

    @Test
    void aFailureThatWasRunAgainKeepsItsCodeAndItsFirstError() {
        String id = chat.fail("make", log(20) + "\ncart.c:7: error: no such member\ncart.c:9: error: another");
        chat.run("make", "done");

        assertThat(stub(id))
                .isEqualTo(
                        "Failed (exit code 1), 23 lines; run again later.\nfirst error: cart.c:7: error: no such member");
    }

    @Test
    void aSearchGivesEachFileWithTheLinesThatMatched() {
        String rest = " the price of all that is in the basket, with the tax and without any voucher\n";
        String id = chat.add(
                Events.call("Grep", Map.of("pattern", "price")),
                "src/cart.go:3:" + rest + "src/cart.go-4-" + rest + "src/cart.go:90:" + rest + "src/tax.go:12:" + rest,
                false,
                false);

        assertThat(stub(id)).isEqualTo("4 lines.\nsrc/cart.go:3,90\n…/tax.go:12");
    }

    @Test
    void aNameThatTheContextHasElsewhereIsNotRepeated() {
        String id = chat.read("/shop/rates.txt", 1, "vat_reduced vat_standard\n" + log(20));
        chat.say("I use vat_reduced.");

        assertThat(stub(id)).isEqualTo("Lines 1-21.\nnames: vat_standard");
    }

    @Test
    void aReadIsSupersededOnlyByOneThatHasAllItsLines() {
        String start = chat.read("/shop/cart.py", 1, "def total():\n" + BODY);
        String middle = chat.read("/shop/cart.py", 50, "def clear():\n" + BODY);
        chat.read("/shop/cart.py", 20, log(100));

        Map<String, String> stubs = chat.goOn().fold();

        assertThat(stubs.get(start)).isEqualTo("Lines 1-31.\n1 def total");
        assertThat(stubs.get(middle)).isEqualTo("Lines 50-80; read again or rewritten later.");
    }

    @Test
    void aReadSaysThatItsFileWasEditedAndTheEditOnlyThatItWorked() {
        String read = chat.read("/shop/cart.py", 1, log(30));
        String edit = chat.edit("/shop/cart.py");

        assertThat(chat.goOn().fold()).isEqualTo(Map.of(read, "Lines 1-30; edited since.", edit, "Done."));
    }

    @Test
    void theReadOfAFileThatIsBeingEditedStays() {
        String edited = chat.read("/shop/cart.py", 1, log(30));
        String other = chat.read("/shop/tax.py", 1, log(30));
        chat.goOn().edit("/shop/cart.py");

        assertThat(chat.fold()).containsKey(other).doesNotContainKey(edited);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "the output is the same as at this command's last run in this context",
                "the output is the same as at this command's last run in this context, times and addresses aside",
                "only what changed since this command's last run in this context is shown, and errors that persist"
            })
    void aRepeatThatStaysKeepsTheRunsBackToTheLastWholeOne(String heading) {
        String older = chat.fail("./check.sh", log(30));
        chat.fail("./check.sh", log(31));
        chat.fail("./check.sh", repeat(heading));
        chat.fail("./check.sh", repeat(heading));

        assertThat(chat.goOn().fold()).containsOnlyKeys(older);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "the file is the same as at its last Read in this context",
                "only what changed since this file's last Read in this context is shown, each line after its number"
            })
    void aRepeatedReadKeepsTheWholeOneAndNotAPartInBetween(String heading) {
        chat.read("/shop/cart.py", 1, log(30));
        String part = chat.add(
                Events.call("Read", Map.of("file_path", "/shop/cart.py", "offset", 5)),
                Conversation.numbered(5, log(20)),
                false,
                false);
        chat.goOn().read("/shop/cart.py", 1, repeat(heading));

        assertThat(chat.fold()).containsOnlyKeys(part);
    }

    @Test
    void aRepeatClosesAFailureButLeavesItItsWholeStub() {
        String id = chat.fail("make", "cart.c:7: error: no such member\n" + log(30));
        chat.run("make", repeat("only what changed since this command's last run in this context is shown"));

        assertThat(stub(id)).startsWith("Failed (exit code 1), 32 lines.\n").contains("last: ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Permission for this tool use was denied. The user said: later | true
            Permission to use Bash with command make has been denied.     | false
            [Tool call skipped: the turn paused before this call ran.]    | false
            """)
    void aCallThatNeverRanLeavesAFailureOpen(String refusal, boolean isPinned) {
        chat.fail("make", log(30));
        chat.add(Events.bash("make"), refusal, true, isPinned);

        assertThat(chat.goOn().fold()).isEmpty();
    }

    private String stub(String id) {
        return chat.goOn().fold().get(id);
    }
}
