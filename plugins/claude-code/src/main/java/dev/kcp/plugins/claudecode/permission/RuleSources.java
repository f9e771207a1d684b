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
     * @param fault why its settings are unknown, and the remedy; empty if they were read
     */
    record Source(String name, JsonValue settings, Path root, Scope scope, String fault) {
        Source(String name, JsonValue settings, Path root, Scope scope) {
            this(name, settings, root, scope, "");
        }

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

    /** The strongest first. Fails if one cannot be read, since any call might break its rules. */
    List<Source> read() {
        List<Source> sources = readEach();
        for (Source source : sources) {
            if (!source.fault().isEmpty()) {
                throw new BadInputException(source.fault());
            }
        }
        return sources;
    }

    /** The strongest first. One that cannot be read has a fault and no settings. */
    List<Source> readEach() {
        List<Path> folders = folders();
        Path project = folders.getFirst();
        var sources = new ArrayList<>(managed(project));
        try {
            sources.addAll(flags(ClientArguments.of(caller), project));
        } catch (IOException e) {
            sources.add(unreadable("the client's command line", e));
        }
        for (Path folder : folders) {
            Scope scope = folder.equals(project) ? Scope.PROJECT : Scope.UNCERTAIN;
            sources.add(file(folder.resolve(".claude/settings.local.json"), folder, scope));
            sources.add(file(folder.resolve(".claude/settings.json"), folder, scope));
        }
        sources.add(file(ClientFolders.settings(caller), ClientFolders.config(caller), Scope.USER));
        return sources;
    }

    private List<Source> managed(Path project) {
        var sources = new ArrayList<Source>();
        // The cache may be left from another sign-in.
        sources.add(file(ClientFolders.config(caller).resolve(SERVER_MANAGED), project, Scope.UNCERTAIN));
        for (Path folder : List.of(MAC_PREFERENCES.resolve(System.getProperty("user.name", "")), MAC_PREFERENCES)) {
            Path profile = folder.resolve(MAC_PROFILE);
            if (Files.isRegularFile(profile)) {
                sources.add(profile(profile, project));
            }
        }
        for (Path folder : ClientFolders.MANAGED) {
            Path parts = folder.resolve("managed-settings.d");
            try {
                PrivateFiles.list(parts).stream()
                        .filter(file -> file.toString().endsWith(".json"))
                        .sorted(Comparator.reverseOrder())
                        .forEach(file -> sources.add(file(file, project, Scope.USER)));
            } catch (IOException e) {
                sources.add(unreadable(parts.toString(), e));
            }
            sources.add(file(folder.resolve("managed-settings.json"), project, Scope.USER));
        }
        return sources;
    }

    /** What the client's flags say, each in the form of settings. */
    private List<Source> flags(ClientArguments arguments, Path project) {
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
    private Optional<Source> settingsIn(String flag, List<String> words, Path project) {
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
        return isJson
                ? Optional.of(unknown(flag, "the client's " + flag + " cannot be read as JSON", "give it a file"))
                : Optional.empty();
    }

    private Source profile(Path file, Path root) {
        try {
            String json = SystemProgram.output("plutil", "-convert", "json", "-o", "-", file.toString())
                    .orElse("");
            return parse(file.toString(), json.getBytes(UTF_8), root, Scope.USER);
        } catch (IOException e) {
            return unreadable(file.toString(), e);
        }
    }

    private Source file(Path file, Path root, Scope scope) {
        String name = file.toString();
        try {
            if (Files.isRegularFile(file) && Files.size(file) > MAX_FILE_BYTES) {
                return unknown(name, name + " is over 8 MB", "shorten it");
            }
            return parse(name, Files.isRegularFile(file) ? Files.readAllBytes(file) : new byte[0], root, scope);
        } catch (IOException e) {
            return unreadable(name, e);
        }
    }

    private Source parse(String name, byte[] json, Path root, Scope scope) throws IOException {
        try {
            return new Source(
                    name, json.length == 0 ? JsonValue.NULL : parser.parse(UserText.decode(json)), root, scope);
        } catch (CharacterCodingException _) {
            return unknown(name, name + " is not UTF-8 text", "save it as that");
        } catch (JsonSyntaxException e) {
            return unknown(name, name + ":" + e.line() + ": not valid JSON", "mend it and try again");
        }
    }

    private Source unreadable(String name, IOException failure) {
        return unknown(name, name + " cannot be read (" + Text.cause(failure) + ")", "make it readable");
    }

    private Source unknown(String name, String cause, String remedy) {
        String fault = cause + ", so its rules are unknown and nothing was done; " + remedy;
        return new Source(name, JsonValue.NULL, caller.folder(), Scope.UNCERTAIN, fault);
    }
}
