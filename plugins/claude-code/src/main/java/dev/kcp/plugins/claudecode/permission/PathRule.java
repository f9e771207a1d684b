package dev.kcp.plugins.claudecode.permission;

import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The path of a {@code Read} rule: {@code //} starts at the top, {@code ~/} at the home, {@code /} at the settings'
 * root and {@code ./} at the working folder. Any other may start anywhere. A folder covers all below it.
 */
final class PathRule {
    private static final Pattern PIECE = Pattern.compile("\\*\\*/|\\*\\*|\\[!?[\\w.-]+]|\\\\.|.", Pattern.DOTALL);

    private final Pattern pattern;

    PathRule(String written, Path userHome, Path root, List<Path> folders) {
        String path = written.replaceFirst("(?<=[^/])/(\\*\\*)?$", "/");
        String rest = path.replaceFirst("^(//|~/|/|\\./)", "");
        String start = path.isEmpty() || path.startsWith("//")
                ? "/"
                : path.startsWith("~/")
                        ? anyOf(List.of(userHome))
                        : path.startsWith("/")
                                ? anyOf(List.of(root, folders.getFirst(), Path.of("/")))
                                : path.startsWith("./")
                                        ? anyOf(folders)
                                        : path.startsWith("../")
                                                ? anyOf(folders.stream()
                                                        .map(folder -> folder.resolve(
                                                                path.replaceFirst("^((\\.\\./)+).*", "$1")))
                                                        .toList())
                                                : ".*/";
        rest = rest.replaceFirst("^(\\.\\./)+", "");
        pattern = Pattern.compile(
                composed(start) + regex(composed(rest)) + (rest.isEmpty() || rest.endsWith("/") ? ".*" : "/.*"),
                Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    boolean covers(Path file) {
        return pattern.matcher(composed(file + "/")).matches();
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
                    case String set when set.length() > 2 && set.startsWith("[") -> set.replace('!', '^');
                    case String escaped
                    when escaped.length() > 1 && escaped.startsWith("\\") -> Pattern.quote(escaped.substring(1));
                    case String plain -> Pattern.quote(plain);
                })
                .collect(Collectors.joining());
    }

    /** macOS takes a name with its accents composed or not, and programs there report both. */
    private static String composed(String path) {
        return Normalizer.normalize(path, Normalizer.Form.NFC);
    }
}
