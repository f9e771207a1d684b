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
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds and reads the settings of the caller's Claude Code. */
record RuleSources(Caller caller, Projects projects, JsonValue.Parser parser) {
    /** Whose word a source is. */
    enum Scope {
        /** The user's or the organisation's. */
        USER,
        /** That of the project in which the client was started. It cannot open a folder that a block has closed. */
        PROJECT,
        /** The client may not have read it, so it can only refuse more. */
        UNCERTAIN
    }

    /**
     * Settings from one place.
     *
     * @param root what a path with one leading slash starts from
     */
    record Source(String name, JsonValue settings, Path root, Scope scope) {
        JsonValue permission(String key) {
            return settings.get("permissions").get(key);
        }
    }

    private static final int MAX_FILE_BYTES = 8 << 20;
    private static final int MAX_WORDS_IN_VALUE = 2_000;
    private static final Pattern RULE_IN_FLAG = Pattern.compile("[^\\s,(]++(?:\\(.*?\\)(?=[\\s,]|$))?", Pattern.DOTALL);

    /** Where the client caches the settings that it gets from the organisation's server. */
    private static final String SERVER_MANAGED = "remote-settings.json";

    private static final Path MAC_PREFERENCES = Path.of("/Library/Managed Preferences");
    private static final String MAC_PROFILE = "com.anthropic.claudecode.plist";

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
            sources.addAll(managed(project));
            sources.addAll(flags(ClientArguments.of(caller), project));
            for (Path folder : folders) {
                Scope scope = folder.equals(project) ? Scope.PROJECT : Scope.UNCERTAIN;
                sources.add(file(folder.resolve(".claude/settings.local.json"), folder, scope));
                sources.add(file(folder.resolve(".claude/settings.json"), folder, scope));
            }
            sources.add(file(ClientFolders.settings(caller), ClientFolders.config(caller), Scope.USER));
        } catch (IOException e) {
            throw new BadInputException("Claude Code's rules cannot be read, so nothing was done: " + Text.cause(e));
        }
        return sources;
    }

    private List<Source> managed(Path project) throws IOException {
        var sources = new ArrayList<Source>();
        // The cache may be left from another sign-in.
        sources.add(file(ClientFolders.config(caller).resolve(SERVER_MANAGED), project, Scope.UNCERTAIN));
        for (Path folder : List.of(MAC_PREFERENCES.resolve(System.getProperty("user.name", "")), MAC_PREFERENCES)) {
            Path profile = folder.resolve(MAC_PROFILE);
            if (Files.isRegularFile(profile)) {
                String json = SystemProgram.output("plutil", "-convert", "json", "-o", "-", profile.toString())
                        .orElse("");
                sources.add(parse(profile.toString(), json.getBytes(UTF_8), project, Scope.USER));
            }
        }
        for (Path folder : ClientFolders.MANAGED) {
            for (Path file : PrivateFiles.list(folder.resolve("managed-settings.d")).stream()
                    .sorted(Comparator.reverseOrder())
                    .toList()) {
                if (file.toString().endsWith(".json")) {
                    sources.add(file(file, project, Scope.USER));
                }
            }
            sources.add(file(folder.resolve("managed-settings.json"), project, Scope.USER));
        }
        return sources;
    }

    /** What the client's flags say, each in the form of settings. */
    private List<Source> flags(ClientArguments arguments, Path project) throws IOException {
        var sources = new ArrayList<Source>();
        for (String flag : List.of("--managed-settings", "--settings")) {
            for (List<String> words : arguments.following(flag).reversed()) {
                settingsIn(flag, words, project).ifPresent(sources::add);
            }
        }
        for (String flag : List.of("--disallowedTools", "--disallowed-tools")) {
            sources.add(flag(flag, "deny", listIn(arguments.values(flag)), project));
        }
        sources.add(flag("--add-dir", "additionalDirectories", arguments.values("--add-dir"), project));
        boolean restricted = arguments.has("--restricted");
        if (restricted) {
            sources.add(flag("--restricted", WorkingFolders.BLOCK_READS, true, project));
            sources.add(flag("--restricted", WorkingFolders.BLOCK_WRITES, true, project));
        }
        List<String> offered = listIn(arguments.values("--tools"));
        if (restricted || (arguments.has("--tools") && !offered.contains("default"))) {
            // A shell reads files too, so reading is denied only if both are left out.
            boolean reads = !arguments.has("--tools") || offered.contains("default") || offered.contains("Bash");
            List<String> missing = Stream.of("Bash", "WebFetch", "Read")
                    .filter(tool -> !offered.contains(tool) && !(reads && tool.equals("Read")))
                    .toList();
            sources.add(flag(restricted ? "--restricted" : "what --tools leaves out", "deny", missing, project));
        }
        return sources;
    }

    private static Source flag(String name, String permission, Object value, Path project) {
        return new Source(
                name, JsonValue.EMPTY_OBJECT.with("permissions", Map.of(permission, value)), project, Scope.USER);
    }

    /** Tools and rules are parted by commas or spaces, outside their brackets. */
    private static List<String> listIn(List<String> values) {
        return RULE_IN_FLAG
                .matcher(String.join(" ", values))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    /** The value is JSON or a file. It has as many words as make it one of these, since {@code ps} splits it at its spaces. */
    private Optional<Source> settingsIn(String flag, List<String> words, Path project) throws IOException {
        boolean isJson = !words.isEmpty() && words.getFirst().strip().startsWith("{");
        for (int count = 1; count <= Math.min(words.size(), MAX_WORDS_IN_VALUE); count++) {
            String value = String.join(" ", words.subList(0, count));
            if (isJson && value.strip().endsWith("}")) {
                try {
                    return Optional.of(new Source(flag, parser.parse(value), project, Scope.USER));
                } catch (JsonSyntaxException _) {
                    // The brace closes an inner object.
                }
            } else if (!isJson && Files.isRegularFile(project.resolve(value))) {
                Path file = project.resolve(value);
                return Optional.of(file(file, Objects.requireNonNullElse(file.getParent(), project), Scope.USER));
            }
        }
        if (isJson) {
            throw new BadInputException("the client's " + flag
                    + " cannot be read as JSON, so its rules are unknown and nothing was done; give it a file");
        }
        return Optional.empty();
    }

    private Source file(Path file, Path root, Scope scope) throws IOException {
        if (Files.isRegularFile(file) && Files.size(file) > MAX_FILE_BYTES) {
            throw new BadInputException(
                    file + " is over 8 MB, so its rules are unknown and nothing was done; shorten it");
        }
        return parse(file.toString(), Files.isRegularFile(file) ? Files.readAllBytes(file) : new byte[0], root, scope);
    }

    private Source parse(String name, byte[] json, Path root, Scope scope) throws IOException {
        try {
            return new Source(
                    name, json.length == 0 ? JsonValue.NULL : parser.parse(UserText.decode(json)), root, scope);
        } catch (CharacterCodingException _) {
            throw new BadInputException(
                    name + " is not UTF-8 text, so its rules are unknown and nothing was done; save it as that");
        } catch (JsonSyntaxException e) {
            throw new BadInputException(name + ":" + e.line()
                    + ": not valid JSON, so its rules are unknown and nothing was done; mend it and try again");
        }
    }
}
