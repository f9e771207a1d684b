package dev.kcp.plugins.claudecode.permission;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.json.JsonSyntaxException;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.project.Projects;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.support.UserText;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds and reads the settings of the caller's Claude Code. */
record RuleSources(Caller caller, Projects projects, JsonValue.Parser parser) {
    /**
     * Settings from one place.
     *
     * @param root what a path with one leading slash starts from
     * @param isCertain false for a folder whose settings the client may not have read
     */
    record Source(String name, JsonValue settings, Path root, boolean isCertain) {}

    private static final int MAX_FILE_BYTES = 8 << 20;
    private static final Pattern RULE_IN_FLAG = Pattern.compile("[\\w*-]++(?:\\([^)]*+\\))?");

    /** The folder in which the client was started, and then the others that may be its project. */
    List<Path> folders() {
        return Stream.concat(
                        Stream.of("CLAUDE_PROJECT_DIR", "PWD")
                                .flatMap(name -> caller.variable(name).stream())
                                .map(Path::of),
                        Stream.of(caller.folder(), projects.of(caller.folder()).root()))
                .distinct()
                .toList();
    }

    /** The strongest first. */
    List<Source> read() {
        List<Path> folders = folders();
        Path project = folders.getFirst();
        var sources = new ArrayList<Source>();
        try {
            for (Path folder : ClientFolders.MANAGED) {
                for (Path file : PrivateFiles.list(folder.resolve("managed-settings.d")).stream()
                        .sorted(Comparator.reverseOrder())
                        .toList()) {
                    if (file.toString().endsWith(".json")) {
                        sources.add(file(file, project, true));
                    }
                }
                sources.add(file(folder.resolve("managed-settings.json"), project, true));
            }
            sources.addAll(flags(clientArguments(), project));
            for (Path folder : folders) {
                sources.add(file(folder.resolve(".claude/settings.local.json"), folder, folder.equals(project)));
                sources.add(file(folder.resolve(".claude/settings.json"), folder, folder.equals(project)));
            }
            sources.add(file(ClientFolders.settings(caller), ClientFolders.config(caller), true));
        } catch (IOException e) {
            throw new BadInputException("Claude Code's rules cannot be read, so nothing was done: " + Text.cause(e));
        }
        return sources;
    }

    /** What {@code --settings} and {@code --disallowedTools} say. */
    private List<Source> flags(List<String> arguments, Path project) throws IOException {
        var sources = new ArrayList<Source>();
        String flag = "";
        for (String argument : arguments) {
            String value = argument;
            if (argument.startsWith("-")) {
                String[] parts = argument.split("=", 2);
                flag = parts[0];
                value = parts.length > 1 ? parts[1] : "";
            }
            if (flag.equals("--settings") && !value.isBlank()) {
                sources.add(
                        value.strip().startsWith("{")
                                ? parse(flag, value.getBytes(UTF_8), project, true)
                                : file(project.resolve(value), project, true));
                flag = "";
            } else if (flag.equals("--disallowedTools") || flag.equals("--disallowed-tools")) {
                List<String> rules = RULE_IN_FLAG
                        .matcher(value)
                        .results()
                        .map(MatchResult::group)
                        .toList();
                JsonValue settings = JsonValue.EMPTY_OBJECT.with("permissions", Map.of("deny", rules));
                sources.add(new Source(flag, settings, project, true));
            }
        }
        return sources;
    }

    /** The command line of the process that started {@code kcp mcp}, whose id the launcher puts in a variable. */
    private List<String> clientArguments() throws IOException {
        Optional<Long> client = caller.variable("KCP_CLIENT")
                .filter(id -> id.matches("\\d{1,9}"))
                .map(Long::valueOf);
        if (client.isEmpty()) {
            return List.of();
        }
        // On Linux the JDK gives no arguments of a command line that is longer than a page.
        Path listed = Path.of("/proc/" + client.get() + "/cmdline");
        return List.of(
                Files.isReadable(listed)
                        ? new String(Files.readAllBytes(listed), UTF_8).split("\0", -1)
                        : client.flatMap(ProcessHandle::of)
                                .flatMap(process -> process.info().arguments())
                                .orElse(new String[0]));
    }

    private Source file(Path file, Path root, boolean isCertain) throws IOException {
        if (Files.isRegularFile(file) && Files.size(file) > MAX_FILE_BYTES) {
            throw new BadInputException(
                    file + " is over 8 MB, so its rules are unknown and nothing was done; shorten it");
        }
        return parse(
                file.toString(), Files.isRegularFile(file) ? Files.readAllBytes(file) : new byte[0], root, isCertain);
    }

    private Source parse(String name, byte[] json, Path root, boolean isCertain) throws IOException {
        try {
            return new Source(
                    name, json.length == 0 ? JsonValue.NULL : parser.parse(UserText.decode(json)), root, isCertain);
        } catch (CharacterCodingException _) {
            throw new BadInputException(
                    name + " is not UTF-8 text, so its rules are unknown and nothing was done; save it as that");
        } catch (JsonSyntaxException e) {
            throw new BadInputException(name + ":" + e.line()
                    + ": not valid JSON, so its rules are unknown and nothing was done; mend it and try again");
        }
    }
}
