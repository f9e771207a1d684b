package dev.kcp.plugins.syntaxhints;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.text.Ansi;
import dev.kcp.api.text.Text;
import dev.kcp.manifests.Manifest;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads help text in the layouts of GNU, argparse, cobra, clap and picocli, and manual pages. */
final class HelpText {
    /** What a text says about its program. */
    record Reading(String description, Manifest.Syntax syntax) {}

    private static final int MAX_LINES = 20_000;
    private static final int MAX_LINE_LENGTH = 500;
    private static final int MAX_FLAG_DEPTH = 8;
    private static final int MAX_KEY_FLAGS = 8;
    private static final int MAX_WORDS = 400;
    private static final int MAX_DESCRIPTION_LENGTH = 100;

    private static final Pattern MARKUP = Pattern.compile(".\\x08|" + Ansi.SEQUENCE + "|\\uFEFF");
    private static final Pattern FAILURE = Pattern.compile(
            "(?i)command not found|: not found$|no such file or directory|permission denied|^traceback |cannot execute|bad interpreter"
                    + "|is not recognized as|^no manual entry|cannot find module|no module named|syntax error|^exception in thread|is not an? \\S+ command|unknown command|invalid choice");
    private static final Pattern USAGE =
            Pattern.compile("(?i)\\s*(?:usage\\b(?: of \\S+:|:|(?=\\s*$))|synopsis\\s*$)\\s*(.*)");
    private static final Pattern OPTION =
            Pattern.compile("\\s{0,12}[*│ ]{0,4}(--?(?:\\[no-?])?[A-Za-z0-9?].*?)(?:(?:\\s{2,}|\\t)(?![\\s-])(.*))?");
    private static final Pattern FLAG = Pattern.compile("(?<![\\w-])--?[A-Za-z][\\w-]{0,58}+");
    private static final Pattern COMMANDS =
            Pattern.compile("(?i)\\s?(?:[a-z]+ ){0,4}(?:sub)?commands?(?: are| include)?:?\\s*");
    private static final Pattern COMMAND = Pattern.compile(
            "(\\s{1,8})([a-z][a-z0-9-]{0,39})[*:]?((?:, ?[a-z-][a-z0-9-]{0,39})*)(?:\\s{2,}.*|\\t.*|\\s*)");
    private static final Pattern CHOICES = Pattern.compile(
            "(?:^\\s+|\\] |^(?i:usage): \\S+ )[{(]([a-z][a-z0-9-]*+(?:(?:[,|][a-z][a-z0-9-]*+){1,200}|(?=} \\.\\.\\.)))[})]");

    /** What an agent needs most: no prompts, little output, and output for machines. */
    private static final Pattern VALUABLE = Pattern.compile(
            "--(?:quiet|silent|yes|assume-yes|non-?interactive|no-(?:input|prompt|interaction|progress|pager)|batch|json|format|output|porcelain|dry-run)\\b");

    /** Help prints the default of such a flag, which a script may have taken from the environment. */
    private static final Pattern SECRET = Pattern.compile("(?i)pass(?:w|phrase|\\b)|secret|token|key\\b|credential");

    private static final Pattern DEFAULT = Pattern.compile("(?i)[(\\[]?\\bdefaults?\\b.*");

    private HelpText() {}

    /** Empty if the text is an error, or tells nothing of how to call the program. */
    static Optional<Reading> read(String program, String text) {
        List<String> lines = text.lines()
                .limit(MAX_LINES)
                .map(line ->
                        MARKUP.matcher(Text.truncate(line, 3 * MAX_LINE_LENGTH)).replaceAll(""))
                .map(line -> line.replace('‐', '-').replace('−', '-').stripTrailing())
                .filter(line -> line.length() <= MAX_LINE_LENGTH)
                .toList();
        if (lines.stream()
                .filter(line -> !line.isBlank())
                .limit(3)
                .anyMatch(line ->
                        !OPTION.matcher(line).matches() && FAILURE.matcher(line).find())) {
            return Optional.empty();
        }
        String usage = usage(lines);
        List<Manifest.Flag> flags = flags(lines);
        List<String> subcommands = subcommands(lines);
        if (usage.isEmpty()
                ? flags.size() < 3
                : flags.isEmpty() && subcommands.isEmpty() && !usage.contains(program + " ")) {
            return Optional.empty();
        }
        List<String> known = Stream.concat(flags.stream().map(Manifest.Flag::flag), Stream.of(usage))
                .map(spelled -> spelled.replaceAll("--\\[no-?]([\\w-]+)", "--$1 --no-$1"))
                .flatMap(spelled -> FLAG.matcher(spelled).results().map(MatchResult::group))
                // picocli writes "[-hV]" for several switches.
                .filter(flag -> flags.isEmpty()
                        || flag.startsWith("--")
                        || flags.stream().anyMatch(listed -> listed.flag().contains(flag)))
                .distinct()
                .limit(MAX_WORDS)
                .toList();
        List<Manifest.Flag> key = flags.stream()
                .filter(flag -> !flag.flag().matches(".*-(?:help|version|usage)\\b.*"))
                .sorted(Comparator.comparing((Manifest.Flag flag) ->
                                !VALUABLE.matcher(flag.flag()).find())
                        .thenComparing(flag -> flag.description().isEmpty()))
                .limit(MAX_KEY_FLAGS)
                .toList();
        return Optional.of(new Reading(
                description(lines).orElse("Runs " + program),
                new Manifest.Syntax(
                        HintFormatter.plain(usage), key, List.of(), List.of(), List.of(), subcommands, known)));
    }

    static List<String> subcommands(List<String> lines) {
        var names = new LinkedHashSet<String>();
        boolean inList = false;
        int indent = -1;
        String before = "";
        for (String line : lines) {
            Matcher choices = CHOICES.matcher(line);
            // In a wrapped usage line, the choices of a flag may come to stand alone.
            if (choices.find() && (line.contains("...") || !before.matches(".*-[\\w-]+"))) {
                names.addAll(List.of(choices.group(1).split("[,|]", -1)));
            }
            Matcher entry = COMMAND.matcher(line);
            if (COMMANDS.matcher(line).matches()) {
                inList = true;
                indent = -1;
            } else if (inList
                    && entry.matches()
                    && (indent < 0 || indent == entry.group(1).length())) {
                indent = entry.group(1).length();
                names.addAll(List.of((entry.group(2) + entry.group(3)).split(", ?", -1)));
            } else if (!line.isBlank() && indentOf(line) == 0) {
                inList = false;
            }
            before = line;
        }
        return names.stream()
                .filter(name -> !name.startsWith("-"))
                .limit(MAX_WORDS)
                .toList();
    }

    private static String usage(List<String> lines) {
        for (int at = 0; at < lines.size(); at++) {
            Matcher start = USAGE.matcher(lines.get(at));
            if (start.matches()) {
                var usage = new StringBuilder(start.group(1));
                for (String next : lines.subList(at + 1, Math.min(lines.size(), at + 8))) {
                    if (usage.isEmpty() ? OPTION.matcher(next).matches() : !next.matches("\\s+[\\[<{(.].*")) {
                        break;
                    }
                    usage.append(next.isBlank() ? "" : " " + next.strip());
                }
                return usage.toString().strip();
            }
        }
        return "";
    }

    private static List<Manifest.Flag> flags(List<String> lines) {
        var flags = new LinkedHashMap<String, Manifest.Flag>();
        int textIndent = Integer.MAX_VALUE;
        for (int at = 0; at < lines.size() && flags.size() < MAX_WORDS; at++) {
            String line = lines.get(at);
            Matcher option = OPTION.matcher(line);
            // A description may wrap so that its next line begins with a flag.
            if (!option.matches() || indentOf(line) >= textIndent) {
                textIndent = line.isBlank() || indentOf(line) >= textIndent ? textIndent : Integer.MAX_VALUE;
                continue;
            }
            String head = option.group(1);
            var text = new StringBuilder(requireNonNullElse(option.group(2), ""));
            // GNU leaves one space after a flag that fills its column.
            String[] parts = head.split("(?<=[^,\\s]) (?=[A-Za-z]?[a-z]+ [^-])", 2);
            if (text.isEmpty() && parts.length == 2) {
                head = parts[0];
                text.append(parts[1]);
            }
            textIndent = Integer.MAX_VALUE;
            for (String next : lines.subList(at + 1, Math.min(lines.size(), at + 4))) {
                if (next.isBlank()
                        || indentOf(next) <= indentOf(line)
                        || (indentOf(next) <= MAX_FLAG_DEPTH
                                && OPTION.matcher(next).matches())) {
                    break;
                }
                textIndent = Math.max(indentOf(next), MAX_FLAG_DEPTH + 1);
                text.append(' ').append(next.strip());
            }
            // Several flags with values and no words about them are an example.
            if (!text.isEmpty() || !head.matches("\\S+=\\S*[^,] -.*")) {
                String words =
                        SECRET.matcher(head).find() ? DEFAULT.matcher(text).replaceAll("") : text.toString();
                flags.putIfAbsent(head, new Manifest.Flag(HintFormatter.plain(head), sentence(words), ""));
            }
        }
        return List.copyOf(flags.values());
    }

    /** A manual's NAME line, or else the first prose, which stands before the usage or after it. */
    private static Optional<String> description(List<String> lines) {
        int name = lines.indexOf("NAME");
        if (name >= 0 && name + 1 < lines.size()) {
            return Optional.of(sentence(lines.get(name + 1).replaceFirst("^.*? [-–—] ", "")))
                    .filter(text -> !text.isEmpty());
        }
        for (int at = 0; at < Math.min(lines.size(), 30); at++) {
            String line = lines.get(at);
            boolean afterUsage = at > 0 && lines.get(at - 1).matches("(?i)usage:");
            if (line.matches("(?i)(?:\\w+ )?(?:options|flags|arguments|commands):?")
                    || OPTION.matcher(line).matches()) {
                break;
            }
            if (!afterUsage
                    && line.matches(" {0,2}(?:\\p{So} )?\\p{L}\\S*(?: .*)?[^:]")
                    && line.strip().contains(" ")
                    && !line.matches(
                            "(?i)\\s*(?:usage|or:|error|warning|try |copyright).*|.*(?:[\\[<]|(?:unknown|unrecognized|illegal|invalid) option).*|\\S+ (?:version )?v?\\d+\\.\\d.*")) {
                String next = at + 1 < lines.size()
                                && lines.get(at + 1).matches("[a-z].*")
                                && !USAGE.matcher(lines.get(at + 1)).matches()
                        ? lines.get(at + 1)
                        : "";
                return Optional.of(sentence(line + " " + next));
            }
        }
        return Optional.empty();
    }

    private static String sentence(String text) {
        String first = HintFormatter.plain(text.replace('│', ' ')).split("(?<=[a-z)]{2})\\. |(?<!\\.)\\.$", 2)[0];
        int end = first.lastIndexOf(' ', MAX_DESCRIPTION_LENGTH);
        return first.length() <= MAX_DESCRIPTION_LENGTH || end < 0 ? first : first.substring(0, end) + "…";
    }

    private static int indentOf(String line) {
        String space = line.substring(0, line.length() - line.stripLeading().length());
        return space.replace("\t", "        ").length();
    }
}
