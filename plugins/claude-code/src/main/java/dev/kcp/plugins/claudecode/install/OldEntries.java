package dev.kcp.plugins.claudecode.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.settings.JsonText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The hooks and MCP servers of the tools that kcp replaces, in one of the client's files. Beside kcp they do the same work twice. */
record OldEntries(Path file) {
    private interface Edit {
        JsonText apply(JsonText json) throws IOException;
    }

    private static final String BACKUP = ".before-kcp-";
    private static final int MAX_ATTEMPTS = 5;

    /** The user's own files that have any. The client takes servers only from {@code .claude.json}, but they get put in the others too. */
    static List<OldEntries> of(Caller user) {
        Path config = ClientFolders.config(user);
        var seen = new HashSet<Path>();
        return Stream.of(
                        ClientFolders.settings(user),
                        ClientFolders.state(user),
                        config.resolve("mcp.json"),
                        config.resolve(".mcp.json"))
                .map(OldEntries::new)
                .filter(entries -> !entries.find().isEmpty() && seen.add(entries.target()))
                .toList();
    }

    /** The file that {@link #backUp} made this copy of. */
    static OldEntries ofBackup(Path backup) {
        String name = String.valueOf(backup.getFileName());
        return new OldEntries(backup.resolveSibling(name.substring(0, Math.max(0, name.lastIndexOf(BACKUP)))));
    }

    /** Such as "the hooks of kcp-commands and the MCP server of bpcontext". */
    static String describe(List<OldEntries> files) {
        return describeEntries(
                files.stream().flatMap(entries -> entries.find().stream()).toList());
    }

    static String describeEntries(List<OldEntry> all) {
        List<String> hooks = toolsOf(all, OldEntry.Hook.class);
        List<String> servers = toolsOf(all, OldEntry.Server.class);
        return Stream.of(
                        hooks.isEmpty() ? "" : "the hooks of " + String.join(" and ", hooks),
                        servers.isEmpty()
                                ? ""
                                : "the MCP server" + (servers.size() > 1 ? "s" : "") + " of "
                                        + String.join(" and ", servers))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", and "));
    }

    /** None if the file cannot be understood, which is for the client to report. */
    List<OldEntry> find() {
        try {
            return OldEntry.in(read(file).tree());
        } catch (IOException _) {
            return List.of();
        }
    }

    /** The file behind any links, since two names may lead to one. */
    Path target() {
        try {
            return file.toRealPath();
        } catch (IOException _) {
            return file;
        }
    }

    /** Makes a copy beside the file that only the user can read. */
    Path backUp(Instant now) throws IOException {
        Path backup =
                file.resolveSibling(file.getFileName() + BACKUP + now.toString().replaceAll("[-:.]", ""));
        return Files.write(PrivateFiles.touch(backup), Files.readAllBytes(file));
    }

    /** Takes them out, and leaves all else as it is. */
    void retire() throws IOException {
        edit(OldEntries::without);
    }

    /**
     * Puts back those that the backup has: byte for byte if the file is as they left it, and otherwise beside what is new.
     *
     * @return the servers whose names the user has given to others meanwhile
     */
    List<OldEntry> restore(Path backup) throws IOException {
        JsonText before = read(backup);
        edit(json -> {
            if (json.equals(without(before))) {
                return before;
            }
            JsonText restored = json;
            for (OldEntry entry : OldEntry.in(before.tree())) {
                restored = entry.restoreTo(restored);
            }
            return restored;
        });
        List<OldEntry> present = find();
        return OldEntry.in(before.tree()).stream()
                .filter(entry -> present.stream().noneMatch(entry::isSame))
                .toList();
    }

    /** A running client writes {@code .claude.json} often, so an edit starts again if the file has changed under it. */
    private void edit(Edit edit) throws IOException {
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            JsonText json = read(file);
            JsonText edited = edit.apply(json);
            edited.tree();
            if (edited.equals(json)) {
                return;
            }
            if (read(file).equals(json)) {
                PrivateFiles.replace(file, edited.text());
                return;
            }
        }
        throw new BadInputException(file + " keeps changing; close Claude Code, and try again");
    }

    private static JsonText without(JsonText json) throws IOException {
        JsonText left = json;
        for (List<OldEntry> old = OldEntry.in(left.tree()); !old.isEmpty(); old = OldEntry.in(left.tree())) {
            left = old.getFirst().removeFrom(left);
        }
        return left;
    }

    /** The text keeps its byte-order mark. */
    private static JsonText read(Path file) throws IOException {
        var json = new JsonText(Files.readString(file, UTF_8));
        try {
            if (json.tree().isObject()) {
                return json;
            }
        } catch (JsonProcessingException _) {
            // The parser's message may quote the file, which may hold a token.
        }
        throw new IOException(file + " is not a valid JSON object");
    }

    private static List<String> toolsOf(List<OldEntry> entries, Class<? extends OldEntry> kind) {
        return entries.stream()
                .filter(kind::isInstance)
                .map(OldEntry::tool)
                .distinct()
                .sorted()
                .toList();
    }
}
