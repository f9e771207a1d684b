package dev.kcp.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.tool.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsFileTest {
    private static final JsonPointer HOOKS = JsonPointer.compile("/hooks");
    private static final JsonPointer START = JsonPointer.compile("/hooks/Start");
    private static final TextNode ITEM = TextNode.valueOf("kcp hook");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                " \n",
                "// {not this}\n{}",
                "{ // nothing, yet  \n}\n",
                "{/* a, b */}",
                "{\"a\": \"//x\" /* , */ }",
                "\uFEFF/* { */{\r\n\t// why\r\n\t\"a\": 1 // one, two\r\n}\r\n// end",
                "{\"hooks\": {\"Start\": [\n  // \"old\",\n]}}",
                "{\"hooks\": /* c */ {\"Start\": [{\"a\": 1 /* c */} // mine\n]}}"
            })
    void everyByteComesBack(String before) throws IOException {
        Files.writeString(file(), before);
        Receipt receipt = install();
        assertThat(read().tree().at(START)).contains(ITEM);
        assertThat(receipt.emptyBefore().values()).allMatch(String::isBlank);
        uninstall(receipt);
        assertThat(Files.readString(file())).isEqualTo(before);
    }

    @Test
    void aCommentStaysOnTheLineOfItsMember() throws IOException {
        Files.writeString(file(), "{\n  \"a\": 1 // one\n}");
        install();
        assertThat(file()).content().startsWith("{\n  \"a\": 1, // one\n  \"hooks\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[// mine\n\"kcp hook\"]",
                "[\"kcp hook\", // mine\n1]",
                "[\"kcp hook\" // mine\n, 1]",
                "[1, // mine\n\"kcp hook\", 2]",
                "[1 // mine\n, \"kcp hook\"]"
            })
    void aCommentWrittenSinceTheInstallStays(String array) throws IOException {
        Receipt receipt = install();
        Files.writeString(file(), "{\"hooks\": {\"Start\": " + array + "}}");
        uninstall(receipt);
        assertThat(read().tree().at(START)).doesNotContain(ITEM);
        assertThat(file()).content().contains("// mine\n");
    }

    @Test
    void theFileAndFolderThatInstallMadeAreRemoved() throws IOException {
        Files.delete(folder);
        uninstall(install());
        assertThat(folder).doesNotExist();
    }

    @Test
    void aLinkToNoFileStaysOne() throws IOException {
        Files.createSymbolicLink(file(), Path.of("dotfile.json"));
        Receipt receipt = install();
        assertThat(folder.resolve("dotfile.json")).content().contains("kcp hook");
        uninstall(receipt);
        assertThat(PrivateFiles.list(folder)).containsExactly(file());
        assertThat(file()).isSymbolicLink();
    }

    @Test
    void aValueOfTheWrongTypeIsRefusedByItsOwnLine() throws IOException {
        Files.writeString(file(), "// \"Start\"\n{\"hooks\": {\n\"Start\": 1}}");
        assertThatThrownBy(this::read)
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(file() + ":3: \"Start\" must be a JSON array");
    }

    @Test
    void aReceiptOfTheReleasedVersionIsRead() throws IOException {
        Files.writeString(folder.resolve("old.json"), """
                {"settings":"/s.json","blank_file":null,"created_file":true,"created_folder":false,
                 "empty_before":{"":""},"allowed_before":["rule"],"installed_at_millis":5}""");
        Receipt receipt = new Receipts(folder).all().getFirst();
        assertThat(receipt.usersOwn()).containsExactly("rule");
        assertThat(receipt.backupFiles()).isEmpty();

        new Receipts(folder).write(receipt);
        assertThat(new Receipts(folder).read(Path.of("/s.json"))).contains(receipt);
    }

    private Receipt install() throws IOException {
        SettingsFile settings = read();
        Receipt receipt = settings.receipt(List.of(), Instant.EPOCH);
        settings.save(settings.json()
                .with(START, JsonNodeFactory.instance.arrayNode())
                .add(START, ITEM));
        return receipt;
    }

    private void uninstall(Receipt receipt) throws IOException {
        SettingsFile settings = read();
        settings.restore(receipt.remove(settings.json(), START, ITEM.toString()), receipt);
        receipt.deleteCreatedFolder();
    }

    private SettingsFile read() throws IOException {
        return new SettingsFile(file(), Syntax.JSON_WITH_COMMENTS, List.of(HOOKS), List.of(START));
    }

    private Path file() {
        return folder.resolve("settings.json");
    }
}
