package dev.kcp.folders;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.ignore.FastIgnoreRule;
import org.eclipse.jgit.lib.Config;

/**
 * The settings that decide what git ignores in one checkout, from the system's, the user's and the repository's config.
 *
 * <p>JGit only parses here. Its own lookup goes by Java's {@code user.home}, runs {@code git}, and skips {@code includeIf}.
 */
public final class GitConfig {
    /** The variables that say where the user's git config is. */
    public static final List<String> VARIABLES =
            List.of("HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM");

    /** Limits the files that one config includes, so that a cycle of includes ends. */
    private static final int MAX_FILES = 100;

    private static final Pattern SECTION_START = Pattern.compile("(?m)(?<!\\\\\n)^(?=[ \t]*+\\[)");
    private static final Pattern HEADER = Pattern.compile("^[^\"\\]]*+(?:\"[^\"\n]*+\")?]");
    private static final Pattern NEEDED = Pattern.compile("(?i)\\s*+\\[(?:core|include|remote)");

    private final Path top;
    private final GitDirs git;
    private final Map<String, String> environment;
    private Optional<Path> excludesFile;
    private boolean ignoreCase;
    private int filesRead;

    GitConfig(Path top, GitDirs git, Map<String, String> environment) throws IOException {
        this.top = top;
        this.git = git;
        this.environment = environment;
        Optional<Path> xdg = variable("XDG_CONFIG_HOME").or(() -> path(top, "~/.config"));
        excludesFile = xdg.map(folder -> folder.resolve("git/ignore"));
        var files = new ArrayList<Path>();
        if (environment.getOrDefault("GIT_CONFIG_NOSYSTEM", "").matches("(?i)|0|false|no|off")) {
            files.addAll(variable("GIT_CONFIG_SYSTEM").map(List::of).orElseGet(GitConfig::systemFiles));
        }
        if (environment.containsKey("GIT_CONFIG_GLOBAL")) {
            variable("GIT_CONFIG_GLOBAL").ifPresent(files::add);
        } else {
            xdg.ifPresent(folder -> files.add(folder.resolve("git/config")));
            path(top, "~/.gitconfig").ifPresent(files::add);
        }
        files.add(git.commonDir().resolve("config"));
        files.add(git.gitDir().resolve("config.worktree"));
        for (Path file : files) {
            filesRead = 0;
            load(file);
        }
    }

    /** The global ignore file, which need not exist. */
    Optional<Path> excludesFile() {
        return excludesFile;
    }

    boolean ignoreCase() {
        return ignoreCase;
    }

    /**
     * Lists each place that the system's config may have, which depends on who built git: a distribution or Homebrew.
     */
    private static List<Path> systemFiles() {
        return Stream.of("/etc", "/usr/local/etc", "/opt/homebrew/etc")
                .map(folder -> Path.of(folder, "gitconfig"))
                .toList();
    }

    private void load(Path file) throws IOException {
        if (++filesRead > MAX_FILES || !Files.isReadable(file)) {
            return;
        }
        Path folder = Objects.requireNonNullElse(file.getParent(), top);
        for (Config section : sections(file)) {
            if (has(section, "excludesFile")) {
                excludesFile =
                        path(top, Objects.requireNonNullElse(section.getString("core", null, "excludesFile"), ""));
            }
            if (has(section, "ignoreCase")) {
                try {
                    ignoreCase = section.getBoolean("core", "ignoreCase", false);
                } catch (IllegalArgumentException _) {
                    throw new IOException("core.ignoreCase in " + file + " must be true or false");
                }
            }
            var included = new ArrayList<>(values(section.getStringList("include", null, "path")));
            for (String condition : section.getSubsections("includeIf")) {
                if (conditionHolds(condition, folder)) {
                    included.addAll(values(section.getStringList("includeIf", condition, "path")));
                }
            }
            for (Path next : included.stream()
                    .flatMap(name -> path(folder, name).stream())
                    .toList()) {
                load(next);
            }
        }
    }

    /** Parses each section by itself, since the last value wins and an include counts at the place where it stands. */
    private static List<Config> sections(Path file) throws IOException {
        var sections = new ArrayList<Config>();
        for (String text : SECTION_START.split(GitDirs.read(file), -1)) {
            if (NEEDED.matcher(text).lookingAt()) {
                var section = new Config();
                try {
                    // JGit drops a key that stands on the line of its header.
                    section.fromText(HEADER.matcher(text).replaceFirst("$0\n") + "\n");
                } catch (ConfigInvalidException e) {
                    throw new IOException(file + " is not a valid git config (" + e.getMessage() + "); mend it", e);
                }
                sections.add(section);
            }
        }
        return sections;
    }

    /** Evaluates the condition of an {@code includeIf} that stands in a file in {@code folder}. */
    private boolean conditionHolds(String condition, Path folder) throws IOException {
        String kind = condition.substring(0, condition.indexOf(':') + 1);
        String pattern = condition.substring(kind.length()) + (condition.endsWith("/") ? "**" : "");
        return switch (kind) {
            case "gitdir:" ->
                matches(gitdirPattern(pattern, folder), git.gitDir().toString());
            case "gitdir/i:" ->
                matches(
                        gitdirPattern(pattern, folder).toLowerCase(Locale.ROOT),
                        git.gitDir().toString().toLowerCase(Locale.ROOT));
            case "onbranch:" -> matches(pattern, git.branch());
            case "hasconfig:" ->
                sections(git.commonDir().resolve("config")).stream()
                        .flatMap(section -> section.getSubsections("remote").stream()
                                .flatMap(remote -> values(section.getStringList("remote", remote, "url")).stream()))
                        .anyMatch(url -> matches(pattern.replace("remote.*.url:", ""), url));
            default -> false;
        };
    }

    private String gitdirPattern(String pattern, Path folder) throws IOException {
        if (pattern.startsWith("~/") || pattern.startsWith("./")) {
            return GitDirs.realPath(
                            pattern.startsWith("./") ? folder : variable("HOME").orElse(top))
                    + pattern.substring(1);
        }
        return pattern.startsWith("/") ? pattern : "**/" + pattern;
    }

    private static boolean matches(String pattern, String path) {
        return new FastIgnoreRule(("/" + pattern).replaceAll("/+", "/"))
                .isMatch(path.replaceAll("/+", "/"), true, true);
    }

    private static boolean has(Config section, String coreKey) {
        return section.getNames("core").contains(coreKey);
    }

    /** JGit gives null for an empty value. */
    private static List<String> values(String[] written) {
        return Stream.of(written).filter(Objects::nonNull).toList();
    }

    private Optional<Path> variable(String name) {
        return Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isEmpty())
                .map(top::resolve);
    }

    private Optional<Path> path(Path folder, String written) {
        if (written.isEmpty() || written.contains("\0")) {
            return Optional.empty();
        }
        return written.startsWith("~/")
                ? variable("HOME").map(home -> Path.of(home + written.substring(1)))
                : Optional.of(folder.resolve(written));
    }
}
