package dev.kcp.plugins.syntaxhints;

import dev.kcp.api.text.Text;
import dev.kcp.manifests.Manifest;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Words a manifest for the model. A repository may have supplied it, so each field gets one line of bounded length. */
final class HintFormatter {
    private static final int MAX_FIELD_LENGTH = 200;
    private static final int MAX_BLOCK_LENGTH = 400;
    private static final int MAX_ENTRIES = 40;
    private static final String INDENT = "  ";
    private static final Pattern BREAKS = Pattern.compile("[\\s\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]+");

    /** Entries under a heading, which is empty for a line that stands alone. */
    private record Section(String heading, List<String> entries) {
        static <T> Section of(String heading, Stream<T> entries, Function<T, String> wording) {
            return new Section(heading, entries.limit(MAX_ENTRIES).map(wording).toList());
        }

        static Section line(String label, String field) {
            return new Section("", field.isBlank() ? List.of() : List.of(label + plain(field)));
        }

        /** The characters that one more entry adds to a block, with its line breaks. */
        int growthBy(String entry) {
            int line = 1 + entry.length();
            return heading.isEmpty() ? line : INDENT.length() + line + (entries.isEmpty() ? 1 + heading.length() : 0);
        }

        List<String> lines() {
            return heading.isEmpty() || entries.isEmpty()
                    ? entries
                    : Stream.concat(Stream.of(heading), entries.stream().map(entry -> INDENT + entry))
                            .toList();
        }
    }

    private HintFormatter() {}

    /** As much as fits a block. A manifest has its most useful entries first, so the sections take turns from the top. */
    static String brief(Match match, UsedFlags used) {
        List<Section> all = sections(match.manifest().syntax(), used);
        List<Section> taken = all.stream()
                .map(section -> new Section(section.heading(), new ArrayList<>()))
                .toList();
        int room = MAX_BLOCK_LENGTH - block(match, taken).length();
        for (int rank = 0; rank < MAX_ENTRIES; rank++) {
            for (int at = 0; at < all.size(); at++) {
                if (rank < all.get(at).entries().size()) {
                    String entry = all.get(at).entries().get(rank);
                    int growth = taken.get(at).growthBy(entry);
                    if (growth <= room) {
                        taken.get(at).entries().add(entry);
                        room -= growth;
                    }
                }
            }
        }
        return block(match, taken);
    }

    /** All that the manifest says about syntax, but for its list of every flag. */
    static String whole(Match match) {
        Manifest manifest = match.manifest();
        var lines = new ArrayList<>(List.of(title(manifest)));
        sections(manifest.syntax(), UsedFlags.NONE).forEach(section -> lines.addAll(section.lines()));
        lines.addAll(Section.of(
                        "Common errors:",
                        manifest.syntax().commonErrors().stream(),
                        entry -> plain(entry.error()) + "  → " + plain(entry.fix()))
                .lines());
        if (!ManifestLibrary.isForThisSystem(manifest)) {
            lines.add("Platform: " + plain(manifest.platform()) + ", not this system.");
        }
        return String.join("\n", lines) + origin(match);
    }

    static String line(Match match) {
        return "  " + plain(match.manifest().name()) + ": "
                + plain(match.manifest().description());
    }

    static String fix(Match match, Manifest.CommonError entry) {
        return "[kcp] " + plain(match.manifest().name()) + ", on \"" + plain(entry.error()) + "\": "
                + plain(entry.fix());
    }

    static String plain(String field) {
        String line = (Text.isPlain(field) ? field : BREAKS.matcher(field).replaceAll(" ")).strip();
        return line.length() <= MAX_FIELD_LENGTH ? line : Text.truncate(line, MAX_FIELD_LENGTH) + "…";
    }

    private static String block(Match match, List<Section> sections) {
        var lines = new ArrayList<>(List.of(plain(title(match.manifest()))));
        sections.forEach(section -> lines.addAll(section.lines()));
        return String.join("\n", lines) + origin(match);
    }

    private static String title(Manifest manifest) {
        return "[kcp] " + plain(manifest.name()) + ": " + plain(manifest.description());
    }

    private static List<Section> sections(Manifest.Syntax syntax, UsedFlags used) {
        return List.of(
                Section.line("Usage: ", syntax.usage()),
                Section.of(
                        "Key flags:",
                        syntax.keyFlags().stream().filter(flag -> !used.cover(flag)),
                        flag -> plain(flag.flag()) + after(": ", flag.description()) + after("  → ", flag.useWhen())),
                Section.of(
                        "Prefer:",
                        syntax.preferredInvocations().stream().filter(call -> !used.cover(call)),
                        call -> plain(call.invocation()) + after("  # ", call.useWhen())),
                Section.of("Notes:", syntax.notes().stream(), HintFormatter::plain),
                Section.line("Subcommands: ", String.join(" ", syntax.subcommands())));
    }

    private static String after(String separator, String field) {
        return field.isBlank() ? "" : separator + plain(field);
    }

    private static String origin(Match match) {
        Manifest.Generated generated = match.manifest().generated();
        return generated == null
                ? ""
                : "\n(Generated from " + (generated.from().equals("manual") ? "the manual page.)" : "--help.)");
    }
}
