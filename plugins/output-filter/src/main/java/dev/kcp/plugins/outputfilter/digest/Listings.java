package dev.kcp.plugins.outputfilter.digest;

import dev.kcp.api.text.Text;
import dev.kcp.manifests.Command;
import dev.kcp.plugins.outputfilter.policy.FilterInput;
import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Groups a long list of files by folder. */
public final class Listings {
    private static final Set<String> PROGRAMS = Set.of("find", "fd", "fdfind", "locate", "ls", "tree", "git-ls-files");

    /** What is in these is counted and not listed, unless nothing else is there. */
    private static final Pattern VENDORED =
            Pattern.compile("(?:^|/)(?:node_modules|\\.git|\\.?venv|__pycache__|target|vendor|\\.gradle|\\.next)/");

    private static final Pattern TREE = Pattern.compile("((?:[│| \u00a0]{4})*+)[├└|`][─-]{2} (.*)");

    /** A line with more than a path, as {@code ls -l} and {@code find -ls} print. */
    private static final Pattern DETAILS = Pattern.compile("\t|  |^[-dl][-r][-w]\\S{7}");

    private static final int MAX_LINES = 500_000;
    private static final int ROOM_FOR_ALL = 10_000_000;
    private static final int MAX_COMPLAINTS = 5;
    private static final int CHARS_PER_GROUP = 26;

    private final List<String> paths = new ArrayList<>();
    private final List<String> complaints = new ArrayList<>();

    private Listings() {}

    public static boolean knows(Command command) {
        return PROGRAMS.contains(command.program()) || PROGRAMS.contains(command.ownKey());
    }

    public static Optional<String> digest(FilterInput input) {
        List<Command> programs = input.sources().programs();
        if (!input.isProgramOutput()
                || input.text().length() <= input.wholeUpTo()
                || input.isAbridged()
                || programs.isEmpty()
                || !programs.stream().allMatch(Listings::knows)
                || Lines.count(input.text()) > MAX_LINES) {
            return Optional.empty();
        }
        var listing = new Listings();
        if (!listing.read(input.text(), programs.getFirst().program())
                || !listing.isWorthGrouping(programs.getFirst())) {
            return Optional.empty();
        }
        // An answer that the client would show whole is grouped with room for every name.
        boolean keepsAll = input.isAnswer() && !input.clientCuts();
        return Optional.of(listing.render(keepsAll ? ROOM_FOR_ALL : input.digestRoom()))
                .filter(input::isWorthIt);
    }

    /** Returns whether the text is a list of paths. */
    private boolean read(String text, String program) {
        var parents = new ArrayList<String>();
        String folder = "";
        for (String line : (Iterable<String>) text.lines().map(Terminal::render)::iterator) {
            Matcher branch = program.equals("tree") ? TREE.matcher(line) : null;
            if (line.startsWith(program + ": ")) {
                complaints.add(Terminal.clip(line));
            } else if (branch != null && branch.matches()) {
                parents.subList(Math.min(parents.size(), branch.group(1).length() / 4), parents.size())
                        .clear();
                parents.add(branch.group(2));
                paths.add(String.join("/", parents));
            } else if (line.length() > 4_096
                    || line.indexOf('\0') >= 0
                    || DETAILS.matcher(line).find()) {
                return false;
            } else if (program.equals("ls") && line.endsWith(":")) {
                folder = line.substring(0, line.length() - 1) + "/";
            } else if (!line.isBlank() && (branch == null || line.contains("/"))) {
                paths.add(folder + line);
            }
        }
        return paths.size() > complaints.size();
    }

    /** Not where each path has a folder to itself, nor where the order by time or size is the answer. */
    private boolean isWorthGrouping(Command command) {
        boolean ranked = command.program().equals("ls")
                && command.arguments().stream().anyMatch(word -> word.matches("-[a-zA-Z]*[tS].*|--sort.*"));
        return !ranked && group(root(), Integer.MAX_VALUE).size() * 2 <= paths.size();
    }

    private String render(int budget) {
        String root = root();
        Map<String, List<String>> groups = group(root, Integer.MAX_VALUE);
        int depth = groups.keySet().stream().mapToInt(Listings::depth).max().orElse(0);
        for (depth = Math.min(depth, 12); headings(groups) > budget * 0.6 && depth > 1; ) {
            groups = group(root, --depth);
        }
        var notes = new DigestWriter(budget);
        notes.always(
                paths.size() + " paths, by folder" + (root.isEmpty() ? "" : " below " + Terminal.inNote(root, 200)));
        complaints.stream().limit(MAX_COMPLAINTS).forEach(notes::line);
        if (complaints.size() > MAX_COMPLAINTS) {
            notes.always((complaints.size() - MAX_COMPLAINTS) + " more such messages");
        }
        if (headings(groups) > notes.room() * 0.9) {
            return countsOnly(groups, notes);
        }
        Map<String, Integer> shares = shares(groups, notes.room() - headings(groups));
        int left = groups.size();
        List<Map.Entry<String, List<String>>> topFirst = groups.entrySet().stream()
                .sorted(Comparator.comparing(group -> !group.getKey().isEmpty()))
                .toList();
        for (Map.Entry<String, List<String>> group : topFirst) {
            String names = DigestWriter.list(
                    group.getValue().stream()
                            .sorted(Comparator.comparingInt(Listings::depth))
                            .toList(),
                    Math.min(
                            shares.getOrDefault(group.getKey(), 0),
                            notes.room() - group.getKey().length() - 2 * CHARS_PER_GROUP));
            String heading = (group.getKey().isEmpty() ? "./" : group.getKey()) + " ("
                    + group.getValue().size() + ")";
            if (!notes.note(heading + (names.startsWith("+") ? "" : ": " + names))) {
                notes.always(Text.count(left, "more folder"));
                break;
            }
            left--;
        }
        return notes.toString();
    }

    /** Names the files at the top, and counts what is in each folder, where the folders are too many for a line each. */
    private static String countsOnly(Map<String, List<String>> groups, DigestWriter notes) {
        List<String> top = groups.getOrDefault("", List.of());
        if (!top.isEmpty()) {
            notes.always("./ (" + top.size() + "): " + DigestWriter.list(top, notes.room() / 2));
        }
        List<String> folders = groups.entrySet().stream()
                .filter(group -> !group.getKey().isEmpty())
                .map(group -> group.getKey() + " (" + group.getValue().size() + ")")
                .toList();
        notes.always(DigestWriter.list(folders, notes.room() - CHARS_PER_GROUP));
        return notes.toString();
    }

    /** The folder that all paths are in. */
    private String root() {
        String root = paths.getLast().substring(0, paths.getLast().lastIndexOf('/') + 1);
        for (String path : paths) {
            while (!root.isEmpty() && !(path + "/").startsWith(root)) {
                root = root.substring(0, root.lastIndexOf('/', root.length() - 2) + 1);
            }
        }
        return root;
    }

    /** The rest of each path, under its folder, or under that folder's ancestor at a depth. */
    private Map<String, List<String>> group(String root, int depth) {
        var groups = new LinkedHashMap<String, List<String>>();
        for (String whole : paths) {
            String path = whole.length() <= root.length() ? "." : whole.substring(root.length());
            Matcher vendored = VENDORED.matcher(path);
            int limit = vendored.find() ? vendored.end() : path.length() - 1;
            int end = 0;
            for (int n = 0, slash; n < depth && (slash = path.indexOf('/', end)) >= 0 && slash < limit; n++) {
                end = slash + 1;
            }
            groups.computeIfAbsent(path.substring(0, end), _ -> new ArrayList<>())
                    .add(path.substring(end));
        }
        return groups;
    }

    private static int headings(Map<String, List<String>> groups) {
        return groups.keySet().stream()
                .mapToInt(folder -> folder.length() + CHARS_PER_GROUP)
                .sum();
    }

    /** How many characters each folder's names may have. The shallowest folders are served first, and vendored ones not at all. */
    private static Map<String, Integer> shares(Map<String, List<String>> groups, int room) {
        var levels = new TreeMap<Integer, List<String>>();
        groups.keySet().stream()
                .filter(folder ->
                        groups.size() == 1 || !VENDORED.matcher(folder).find())
                .forEach(folder -> levels.computeIfAbsent(depth(folder), _ -> new ArrayList<>())
                        .add(folder));
        var shares = new HashMap<String, Integer>();
        int left = room;
        for (List<String> folders : levels.values()) {
            List<List<String>> names = folders.stream()
                    .map(folder -> groups.getOrDefault(folder, List.of()))
                    .toList();
            int share = share(names, left);
            folders.forEach(folder -> shares.put(folder, share));
            left -= names.stream()
                    .mapToInt(group -> Math.min(share, chars(group)))
                    .sum();
        }
        return shares;
    }

    private static int depth(String path) {
        return (int) path.chars().filter(c -> c == '/').count();
    }

    private static int chars(List<String> names) {
        return names.stream().mapToInt(name -> name.length() + 2).sum();
    }

    /** The most characters that one folder may have. What the small ones leave goes to the large ones. */
    private static int share(Collection<List<String>> groups, int room) {
        int[] needs = groups.stream().mapToInt(Listings::chars).sorted().toArray();
        int left = room;
        for (int n = 0; n < needs.length; n++) {
            if (needs[n] > left / (needs.length - n)) {
                return left / (needs.length - n);
            }
            left -= needs[n];
        }
        return room;
    }
}
