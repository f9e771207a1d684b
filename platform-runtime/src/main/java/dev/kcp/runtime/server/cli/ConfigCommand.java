package dev.kcp.runtime.server.cli;

import dev.kcp.api.config.Setting;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.View;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.base.config.ConfigText;
import dev.kcp.runtime.server.maintenance.Maintenance;
import dev.kcp.runtime.server.status.ConfigCheck;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Shows or changes the settings of config.yaml.")
public record ConfigCommand(ConfigFile config, Maintenance maintenance, ConfigCheck configCheck, Console console)
        implements Callable<Integer> {
    record Listed(String key, Object value, boolean isDefault, String description) {}

    @Override
    public Integer call() throws IOException {
        return show(new JsonOption());
    }

    @Command(description = "Lists every setting with its value. Exits with 2 if the file has a mistake.")
    int show(@Mixin JsonOption json) throws IOException {
        if (reportMistakes()) {
            return 2;
        }
        ConfigText text = config.current();
        List<Listed> all = configCheck.settings().stream()
                .map(setting ->
                        new Listed(setting.key(), text.get(setting), !text.isSet(setting), setting.description()))
                .sorted(Comparator.comparing(Listed::key))
                .toList();
        console.print(
                json.wanted,
                all,
                Console.table(all.stream()
                        .map(listed -> List.of(listed.key() + ": " + listed.value(), "# " + listed.description()))
                        .toList()),
                new View.Table(
                        List.of(
                                new View.Column("KEY", View.Kind.ID),
                                new View.Column("VALUE", View.Kind.PROSE),
                                new View.Column("MEANING", View.Kind.PROSE)),
                        all.stream()
                                .map(listed ->
                                        List.of(listed.key(), listed.value().toString(), listed.description()))
                                .toList()));
        return 0;
    }

    @Command(description = "Prints the value of one setting.")
    int get(@Parameters(paramLabel = "KEY") String key, @Mixin JsonOption json) throws IOException {
        if (reportMistakes()) {
            return 2;
        }
        Object value = config.get(configCheck.setting(key));
        console.print(json.wanted, value, value.toString(), new View.Verbatim(value.toString()));
        return 0;
    }

    @Command(description = "Changes one setting, keeping the file's comments. It applies from the next call.")
    int set(
            @Parameters(index = "0", paramLabel = "KEY") String key,
            @Parameters(
                            index = "1..*",
                            arity = "1..*",
                            paramLabel = "VALUE",
                            description = "A list takes several, or [] for none.")
                    List<String> given)
            throws IOException {
        Setting<?> setting = configCheck.setting(key);
        List<String> values = setting.isCheckedList()
                ? given.stream()
                        .filter(item -> !item.isEmpty() && !item.equals("[]"))
                        .toList()
                : setting.defaultValue() instanceof List<?>
                        ? Stream.of(String.join(",", given)
                                        .replaceAll("^\\[|]$", "")
                                        .split(",", -1))
                                .map(String::strip)
                                .filter(item -> !item.isEmpty())
                                .toList()
                        : given;
        Optional<String> mistake = configCheck.unknownNameIn(setting, values);
        if (mistake.isPresent()) {
            throw new BadInputException(mistake.get());
        }
        config.set(setting, values);
        maintenance.refresh();
        reportMistakes();
        console.print(setting.key() + ": " + config.get(setting));
        return 0;
    }

    private boolean reportMistakes() throws IOException {
        List<String> mistakes = configCheck.mistakes();
        for (String mistake : mistakes) {
            console.note(mistake);
        }
        return !mistakes.isEmpty();
    }
}
