package dev.kcp.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.kcp.api.Plugin;
import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shows that each rule inside the runtime can fail, on a small one of the same shape. */
class RuntimeBreachesTest {
    record NoArguments() {}

    private static final Plugin NOTES = new Plugin() {
        @Override
        public List<Tool<?>> tools() {
            return List.of(Tool.of("Lists notes.", NoArguments.class, (_, _) -> new Reply("none", List.of()))
                    .mcp("kcp_notes")
                    .cli("notes list"));
        }

        @Override
        public List<OwnedFile> files() {
            return List.of(OwnedFile.named("notes.txt", OwnedFile.Role.DATA));
        }

        @Override
        public List<String> variables() {
            return List.of("NOTES_HOME");
        }
    };

    @TempDir
    Path module;

    @Test
    void aUseUpwardsOrOfTheClientsOrOfTheCompositionRootIsFound() throws Exception {
        Sources.compile(
                module,
                Map.of(
                        "Platform",
                                "package r.server.daemon; public class Platform { r.client.Link a; r.store.Rows b; }",
                        "Page", "package r.server.http; class Page { r.server.daemon.Platform platform; }",
                        "Link", "package r.client; public class Link { r.base.Home home; r.store.Rows rows; }",
                        "Rows", "package r.store; public class Rows { r.client.Link link; }",
                        "Home", "package r.base; public class Home { r.store.Rows rows; }",
                        "Stray", "package r.util; class Stray {}"));
        var rules = rules();

        assertThat(rules.areasDependOnlyDownwards())
                .satisfiesExactly(
                        breach -> assertThat(breach).contains("Home.rows"),
                        breach -> assertThat(breach).contains("Link.rows"),
                        breach -> assertThat(breach).contains("Rows.link"));
        assertThat(rules.onlyTheDaemonKnowsTheCompositionRoot())
                .singleElement()
                .asString()
                .contains("Page.platform");
        assertThat(rules.everyClassIsInAnArea()).containsExactly("r.util.Stray");
    }

    @Test
    void aPluginsWordIsFoundInConstantsAnnotationsAndResourcesButNotInPlainEnglish() throws Exception {
        Sources.compile(module, Map.of("Texts", """
                package r.base;
                @Deprecated(since = "see kcp notes list") class Texts {
                    String file = "data/notes.txt";
                    String tool(int n) { return "call kcp_notes " + n + " times"; }
                }
                class Plain { String notes = "kcp keeps notes of kcp_notes_old"; }
                """));
        Files.writeString(module.resolve("target/classes/r/base/run.sh"), "cd $NOTES_HOME\necho \"notes\"\n");

        assertThat(rules().mentionsOf(PluginWords.of("notes", NOTES)))
                .containsOnlyKeys(
                        "base/Texts.class: notes",
                        "base/Texts.class: kcp_notes",
                        "base/Texts.class: \\Qnotes.txt\\E",
                        "base/run.sh: NOTES_HOME",
                        "base/run.sh: notes");
    }

    private RuntimeRules rules() throws IOException {
        Path classes = Part.classesOf(module);
        return new RuntimeRules("r", new ClassFileImporter().importPath(classes), Literal.in(classes));
    }
}
