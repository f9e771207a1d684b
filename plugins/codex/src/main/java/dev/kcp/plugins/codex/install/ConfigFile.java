package dev.kcp.plugins.codex.install;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.install.Installation;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.settings.Receipt;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** The client's {@code config.toml}, as it was when read, and kcp's MCP server in it. */
final class ConfigFile {
    static final String NAME = "config.toml";

    private static final List<String> ARGUMENTS = List.of("mcp", "--agent", "codex");

    /** Who wrote the server that is named {@code kcp}. */
    enum Owner {
        NOBODY,
        THIS_INSTALL,
        /** The install of another kcp home. */
        OTHER_INSTALL,
        USER
    }

    private final Path file;
    private final boolean exists;
    private final TomlText toml;
    private final TomlParseResult values;

    /** Refuses a file that cannot be parsed, naming the line. The file need not exist. */
    ConfigFile(Path file) throws IOException {
        this.file = file;
        exists = Files.exists(file);
        try {
            toml = new TomlText(exists ? Files.readString(file) : "");
        } catch (CharacterCodingException _) {
            throw refusal(1, "not UTF-8 text");
        }
        values = toml.parse();
        if (values.hasErrors()) {
            TomlParseError error = values.errors().getFirst();
            throw refusal(
                    error.position().line(),
                    "not valid TOML (" + Text.oneLine(String.valueOf(error.getMessage()), 140) + ")");
        }
        if (get("mcp_servers") != null && !(get("mcp_servers") instanceof TomlTable)) {
            throw refusal(line(List.of("mcp_servers")), "\"mcp_servers\" must be a table");
        }
    }

    /** The value at a path of keys; null if there is none. */
    @Nullable
    Object get(String... keys) {
        Object value = values;
        for (String key : keys) {
            value = value instanceof TomlTable table ? table.get(List.of(key)) : null;
        }
        return value;
    }

    boolean isFalse(String... keys) {
        return Boolean.FALSE.equals(get(keys));
    }

    Owner owner(Installation kcp) {
        if (get("mcp_servers", "kcp") == null) {
            return Owner.NOBODY;
        }
        if (!(get("mcp_servers", "kcp", "args") instanceof TomlArray arguments
                && arguments.toList().equals(ARGUMENTS)
                && get("mcp_servers", "kcp", "env", "KCP_HOME") instanceof String home)) {
            return Owner.USER;
        }
        if (home.equals(kcp.home().toString())
                && kcp.launcher().toString().equals(get("mcp_servers", "kcp", "command"))) {
            return Owner.THIS_INSTALL;
        }
        // A user's own entry may well name a home, but only an install always lists variables too.
        return get("mcp_servers", "kcp", "env_vars") == null ? Owner.USER : Owner.OTHER_INSTALL;
    }

    Receipt receipt(Instant now) {
        return new Receipt(
                file.toString(),
                null,
                !exists,
                !Files.exists(file.resolveSibling(".")),
                Map.of(),
                List.of(),
                now.toEpochMilli(),
                List.of());
    }

    /** The text with kcp's server. A server of that name that the user wrote stays. */
    TomlText registered(Installation kcp) {
        return switch (owner(kcp)) {
            case THIS_INSTALL, USER -> toml;
            case NOBODY -> require(toml.withServer(pairs(kcp)));
            case OTHER_INSTALL -> require(toml.withoutServer().flatMap(rest -> rest.withServer(pairs(kcp))));
        };
    }

    TomlText unregistered(Installation kcp) {
        return owner(kcp) == Owner.THIS_INSTALL ? require(toml.withoutServer()) : toml;
    }

    /** Keeps a symbolic link and the file's permissions. */
    void save(TomlText edited) throws IOException {
        if (!edited.equals(toml)) {
            PrivateFiles.replace(target(), edited.text());
        }
    }

    /** A file that install made is deleted if nothing is left in it. */
    void restore(TomlText edited, Receipt receipt) throws IOException {
        if (exists && receipt.createdFile() && edited.text().isEmpty()) {
            Files.delete(target());
        } else {
            save(edited);
        }
    }

    /** The client gives a server only a few of the user's variables, unless it is told to pass more. */
    private static List<String> pairs(Installation kcp) {
        return List.of(
                "command = " + TomlText.quote(kcp.launcher().toString()),
                "args = " + ARGUMENTS.stream().map(TomlText::quote).toList(),
                "env = { KCP_HOME = " + TomlText.quote(kcp.home().toString()) + " }",
                "env_vars = " + kcp.variables().stream().map(TomlText::quote).toList());
    }

    private TomlText require(Optional<TomlText> edited) {
        return edited.orElseThrow(() -> refusal(
                line(List.of("mcp_servers")),
                "kcp cannot edit \"mcp_servers\" in this form, only as [mcp_servers.NAME] tables"));
    }

    private int line(List<String> key) {
        TomlPosition position = values.inputPositionOf(key);
        return position == null ? 1 : position.line();
    }

    /** What a link points at, which need not exist yet. */
    private Path target() throws IOException {
        return Files.isSymbolicLink(file) ? file.resolveSibling(Files.readSymbolicLink(file)) : file;
    }

    private BadInputException refusal(int line, String cause) {
        return new BadInputException(file + ":" + line + ": " + cause + "; mend it and try again. Nothing was changed");
    }
}
