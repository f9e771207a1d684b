package dev.kcp.plugins.claudecode.permission;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;

/**
 * The path of a {@code Read} or {@code Edit} rule. {@code //} starts at the top, {@code ~/} at the home, {@code /} at the settings'
 * root, and {@code ./} or {@code ../} at each working folder. As in gitignore, a single name after {@code ./} matches at any depth.
 * Any other path may start anywhere but above the working folder that holds the file. A folder covers all below it.
 */
final class PathRule {
    private static final Pattern PIECE = Pattern.compile("\\*\\*/|\\*\\*|\\[[!^]?[\\w.-]+]|\\\\.|.", Pattern.DOTALL);
    private static final Pattern START = Pattern.compile("^(?://|~/|/|\\./|(?:\\.\\./)+|)");
    private static final int MAX_LINKS = 40;

    private final Pattern pattern;

    /** Takes the working folders, the project first. */
    PathRule(String written, Path userHome, Path root, List<Path> folders) {
        String path = written.replaceFirst("^(~|\\.\\.?)$", "$1/").replaceFirst("(?<=[^/])/(\\*\\*)?$", "/");
        String rest = START.matcher(path).replaceFirst("");
        String prefix = path.substring(0, path.length() - rest.length());
        String start = switch (prefix) {
            case "//" -> "/";
            case "~/" -> anyOf(List.of(userHome));
            case "/" -> anyOf(List.of(root, folders.getFirst(), Path.of("/")));
            case "./" -> anyOf(folders) + (rest.matches("[^/]+/?") ? "(?:.*/)?" : "");
            case "" -> "(?:%1$s|(?!%1$s)/)(?:.*/)?".formatted(anyOf(folders));
            default ->
                anyOf(folders.stream().map(folder -> folder.resolve(prefix)).toList());
        };
        pattern = Pattern.compile(
                composed(start) + regex(composed(rest)) + (rest.isEmpty() || rest.endsWith("/") ? ".*" : "/.*"),
                Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    boolean covers(Path file) {
        return pattern.matcher(composed(file.getNameCount() == 0 ? "/" : file + "/"))
                .matches();
    }

    /** A path as it is written, and where its links lead. */
    static List<Path> namesOf(Path path) {
        Path written = path.toAbsolutePath().normalize();
        try {
            return List.of(written, path.toRealPath());
        } catch (IOException _) {
            return List.of(written);
        }
    }

    /** Where the links of a path lead, also if its last names do not exist yet. */
    static Path target(Path path) {
        Path known = path.toAbsolutePath();
        Path rest = Path.of("");
        int links = 0;
        while (known.getParent() != null) {
            try {
                if (Files.exists(known)) {
                    return known.toRealPath().resolve(rest).normalize();
                }
                if (Files.isSymbolicLink(known) && links++ < MAX_LINKS) {
                    known = known.resolveSibling(Files.readSymbolicLink(known));
                    continue;
                }
            } catch (IOException _) {
                // It cannot be followed, so it counts as a plain name.
            }
            rest = known.getName(known.getNameCount() - 1).resolve(rest);
            known = Objects.requireNonNull(known.getParent());
        }
        return known.resolve(rest).normalize();
    }

    private static String anyOf(List<Path> folders) {
        return folders.stream()
                .flatMap(folder -> namesOf(folder).stream())
                .distinct()
                .map(folder -> Pattern.quote(folder.getNameCount() == 0 ? "/" : folder + "/"))
                .collect(Collectors.joining("|", "(?:", ")"));
    }

    private static String regex(String glob) {
        return PIECE.matcher(glob)
                .results()
                .map(found -> switch (found.group()) {
                    case "**/" -> "(?:.*/)?";
                    case "**" -> ".*";
                    case "*" -> "[^/]*";
                    case "?" -> "[^/]";
                    case String set when set.length() > 2 && set.startsWith("[") -> characterClass(set);
                    case String escaped
                    when escaped.length() > 1 && escaped.startsWith("\\") -> Pattern.quote(escaped.substring(1));
                    case String plain -> Pattern.quote(plain);
                })
                .collect(Collectors.joining());
    }

    /** A set that is no valid class, such as {@code [z-a]}, stands for any character. */
    private static String characterClass(String set) {
        try {
            return Pattern.compile(set.replace('!', '^')).pattern();
        } catch (PatternSyntaxException _) {
            return "[^/]";
        }
    }

    /** macOS takes a name with its accents composed or not, and programs there report both. */
    private static String composed(String path) {
        return Normalizer.normalize(path, Normalizer.Form.NFC);
    }
}
