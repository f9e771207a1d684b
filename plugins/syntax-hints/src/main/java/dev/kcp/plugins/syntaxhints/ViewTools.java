package dev.kcp.plugins.syntaxhints;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.View;
import dev.kcp.manifests.Manifest;
import dev.kcp.manifests.ManifestFile;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import dev.kcp.manifests.Nearest;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code kcp manifest list} and {@code show}. */
record ViewTools(ManifestLibrary manifests) {
    record ListArguments(
            @Arg(value = "Only manifests with this in their key, file or description", positional = true) @Nullable
            String text) {}

    record ShowArguments(
            @Arg(value = "A command or a key, such as 'git log' or git-log", positional = true)
            String command) {}

    /** A manifest, in short. {@code hidden} says that one with the same key comes before it. */
    record Entry(
            String key,
            String command,
            String description,
            String origin,
            String file,
            String version,
            String platform,
            String checked,
            boolean generated,
            boolean filter,
            int maxLines,
            boolean tuned,
            boolean hidden) {
        static Entry of(Match match, boolean hidden) {
            Manifest manifest = match.manifest();
            return new Entry(
                    match.key(),
                    manifest.name(),
                    manifest.description(),
                    match.origin().name().toLowerCase(Locale.ROOT),
                    match.file(),
                    match.version(),
                    manifest.platform(),
                    manifest.checked(),
                    manifest.generated() != null,
                    match.filter().map(Manifest.Filter::enabled).orElse(false),
                    match.filter().map(Manifest.Filter::maxLines).orElse(0),
                    match.tunedLines() > 0,
                    hidden);
        }

        String remarks() {
            return Stream.of(
                            generated ? "generated" : "",
                            filter ? "filter" : "",
                            tuned ? "tuned to " + Text.count(maxLines, "line") : "",
                            platform.equals("all") ? "" : HintFormatter.plain(platform),
                            hidden ? "hidden" : "")
                    .filter(remark -> !remark.isEmpty())
                    .collect(joining(", "));
        }
    }

    record Shown(Entry manifest, String yaml) {}

    List<Tool<?>> tools() {
        return List.of(
                Tool.of(
                                "Lists the manifests of this project, your own, and the bundled ones.",
                                ListArguments.class,
                                this::list)
                        .cli("manifest list"),
                Tool.of(
                                "Prints the manifest that applies to a command, and says where it is.",
                                ShowArguments.class,
                                this::show)
                        .cli("manifest show"));
    }

    static BadInputException unknown(String command, ManifestLibrary manifests, Caller caller) {
        String name = HintFormatter.plain(command);
        String start = name.toLowerCase(Locale.ROOT).replace(' ', '-') + "-";
        for (ManifestFile file : manifests.ownFiles(caller.folder())) {
            if (file.manifest() == null
                    && ManifestFile.keyOf(file.name())
                            .filter(key -> start.startsWith(key + "-"))
                            .isPresent()) {
                return new BadInputException(HintFormatter.plain(file.name())
                        + " is broken and was passed over; 'kcp manifest check' says why");
            }
        }
        return new BadInputException("no manifest describes '" + name + "'; "
                + Nearest.to(name.replace(' ', '-'), manifests.keys(caller.folder()))
                        .map(key -> "did you mean '" + key + "'? Otherwise ")
                        .orElse("")
                + "'kcp manifest generate " + name + "' makes one from its --help");
    }

    private Reply list(ListArguments given, Caller caller) {
        String wanted = requireNonNullElse(given.text(), "").toLowerCase(Locale.ROOT);
        var seen = new HashSet<String>();
        List<Entry> entries = Stream.of(Match.Origin.values())
                .flatMap(origin -> manifests.from(origin, caller.folder()))
                .map(match -> Entry.of(match, !seen.add(match.key())))
                .filter(entry -> String.join(
                                " ",
                                entry.key(),
                                entry.command(),
                                entry.origin(),
                                entry.description(),
                                entry.origin().equals("bundled") ? entry.file() : "")
                        .toLowerCase(Locale.ROOT)
                        .contains(wanted))
                .toList();
        String text = entries.stream()
                .map(entry -> "%-22s %-8s %s%s"
                        .formatted(
                                HintFormatter.plain(entry.key()),
                                entry.origin(),
                                HintFormatter.plain(entry.description()),
                                entry.remarks().isEmpty() ? "" : " (" + entry.remarks() + ")"))
                .collect(joining("\n"));
        long broken = manifests.ownFiles(caller.folder()).stream()
                .filter(file -> file.manifest() == null)
                .count();
        String passedOver = broken == 0 ? "" : "\nBroken and passed over: " + broken + "; see 'kcp manifest check'.";
        if (entries.isEmpty()) {
            return new Reply("No manifest has '" + HintFormatter.plain(wanted) + "'." + passedOver, entries);
        }
        return new Reply(text + passedOver, entries)
                .shownAs(table(entries), new View.Note("To read one: kcp manifest show KEY" + passedOver));
    }

    private static View table(List<Entry> entries) {
        return new View.Table(
                List.of(
                        new View.Column("KEY", View.Kind.ID),
                        new View.Column("FROM", View.Kind.DETAIL),
                        new View.Column("REMARKS", View.Kind.PROSE),
                        new View.Column("DESCRIPTION", View.Kind.TEXT)),
                entries.stream()
                        .map(entry -> List.of(entry.key(), entry.origin(), entry.remarks(), entry.description()))
                        .toList());
    }

    private Reply show(ShowArguments given, Caller caller) throws IOException {
        Match match = manifests
                .named(given.command(), caller.folder())
                .orElseThrow(() -> unknown(given.command(), manifests, caller));
        Entry entry = Entry.of(match, false);
        String yaml = ManifestLibrary.source(match);
        String text = "# " + entry.origin() + ": " + match.file()
                + (entry.remarks().isEmpty() ? "" : " (" + entry.remarks() + ")") + "\n" + yaml;
        return new Reply(text, new Shown(entry, yaml)).shownAs(new View.Verbatim(text));
    }
}
