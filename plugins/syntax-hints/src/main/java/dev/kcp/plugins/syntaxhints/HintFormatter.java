package dev.kcp.plugins.syntaxhints;

import dev.kcp.api.text.Text;
import dev.kcp.manifests.Manifest;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Words a manifest for the model. A repository may have supplied it, so each field gets one line of bounded length. */
final class HintFormatter {
    private static final int MAX_FIELD_LENGTH = 200;
    private static final int MAX_BRIEF_LENGTH = 2_000;
    private static final int MAX_ENTRIES = 40;
    private static final Pattern BREAKS = Pattern.compile("[\\s\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]+");

    private HintFormatter() {}

    /** The block of kcp-commands, and two notes. */
    static String brief(Match match) {
        String text = String.join("\n", lines(match.manifest(), 5, 3, 2));
        return (text.length() <= MAX_BRIEF_LENGTH ? text : text.substring(0, text.lastIndexOf('\n', MAX_BRIEF_LENGTH)))
                + origin(match);
    }

    /** All that the manifest says about syntax, but for its list of every flag. */
    static String whole(Match match) {
        Manifest manifest = match.manifest();
        List<String> lines = lines(manifest, MAX_ENTRIES, MAX_ENTRIES, MAX_ENTRIES);
        section(
                lines,
                "Common errors:",
                manifest.syntax().commonErrors(),
                MAX_ENTRIES,
                entry -> plain(entry.error()) + "  → " + plain(entry.fix()));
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
        String line = BREAKS.matcher(field).replaceAll(" ").strip();
        return line.length() <= MAX_FIELD_LENGTH ? line : Text.truncate(line, MAX_FIELD_LENGTH) + "…";
    }

    private static List<String> lines(Manifest manifest, int flags, int invocations, int notes) {
        Manifest.Syntax syntax = manifest.syntax();
        var lines = new ArrayList<String>();
        lines.add("[kcp] " + plain(manifest.name()) + ": " + plain(manifest.description()));
        if (!syntax.usage().isBlank()) {
            lines.add("Usage: " + plain(syntax.usage()));
        }
        section(
                lines,
                "Key flags:",
                syntax.keyFlags(),
                flags,
                flag -> plain(flag.flag()) + after(": ", flag.description()) + after("  → ", flag.useWhen()));
        section(
                lines,
                "Prefer:",
                syntax.preferredInvocations(),
                invocations,
                call -> plain(call.invocation()) + after("  # ", call.useWhen()));
        section(lines, "Notes:", syntax.notes(), notes, HintFormatter::plain);
        if (!syntax.subcommands().isEmpty()
                && (flags == MAX_ENTRIES || syntax.preferredInvocations().isEmpty())) {
            lines.add("Subcommands: " + plain(String.join(" ", syntax.subcommands())));
        }
        return lines;
    }

    private static <T> void section(
            List<String> lines, String heading, List<T> entries, int limit, Function<T, String> wording) {
        if (!entries.isEmpty()) {
            lines.add(heading);
            entries.stream().limit(limit).forEach(entry -> lines.add("  " + wording.apply(entry)));
        }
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
