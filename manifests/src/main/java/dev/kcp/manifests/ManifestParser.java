package dev.kcp.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads one manifest file. Unknown fields are ignored, and a bad noise pattern costs only itself. */
final class ManifestParser {
    static final int MAX_FILE_BYTES = 64 * 1024;
    private static final int MAX_PATTERNS = 100;
    private static final Pattern UNREADABLE = Pattern.compile("[\\uFFFD\\p{Cc}&&[^\\t\\r\\n]]");

    /** Lines that no noise pattern should match. */
    private static final List<String> WORTH_READING =
            List.of("error: no such file", "ERROR: failed", "[ERROR] failed", "warning: unused", "[WARNING] unused");

    private final String file;
    private final boolean trusted;
    private final List<Problem> problems = new ArrayList<>();

    private ManifestParser(String file, boolean trusted) {
        this.file = file;
        this.trusted = trusted;
    }

    /** Takes whether the file is the user's own, whose patterns may backtrack. */
    static ManifestFile parse(String file, byte[] content, boolean trusted) {
        if (content.length > MAX_FILE_BYTES) {
            return ManifestFile.broken(file, 1, "the file is over 64 KB; shorten it");
        }
        try {
            var options = new LoaderOptions();
            var reader = new StreamReader(new UnicodeReader(new ByteArrayInputStream(content)));
            var composer = new Composer(new ParserImpl(reader, options), new Resolver(), options);
            var parser = new ManifestParser(file, trusted);
            Manifest manifest = parser.manifest(YamlFields.of(composer.getSingleNode(), "the file"));
            parser.problems.sort(Comparator.comparingInt(Problem::line));
            return new ManifestFile(file, ManifestFile.digest(content), manifest, List.copyOf(parser.problems));
        } catch (YamlFields.Mistake e) {
            return ManifestFile.broken(file, e.line, String.valueOf(e.getMessage()));
        } catch (MarkedYAMLException e) {
            // A quote that is never closed shows only at the end of the file.
            boolean unclosed = e.getContextMark() != null && e.getProblem().contains("end of stream");
            return ManifestFile.broken(
                    file,
                    (unclosed ? e.getContextMark() : e.getProblemMark()).getLine() + 1,
                    "not valid YAML: " + (e.getContext() == null ? "" : e.getContext() + ", ") + e.getProblem());
        } catch (YAMLException e) {
            return unreadable(file, new String(content, UTF_8), e);
        }
    }

    private static ManifestFile unreadable(String file, String text, YAMLException failure) {
        Matcher character = UNREADABLE.matcher(text);
        return character.find()
                ? ManifestFile.broken(
                        file,
                        (int) text.substring(0, character.end()).lines().count(),
                        "not valid YAML: a character is a control code or is not in UTF-8; remove it, or save the file as UTF-8")
                : ManifestFile.broken(file, 1, "not valid YAML: " + failure.getMessage());
    }

    private Manifest manifest(YamlFields root) {
        String platform = String.join(" ", root.words("platform"))
                .toLowerCase(Locale.ROOT)
                .replace("darwin", "macos");
        if (!platform.matches("|all") && Manifest.PLATFORMS.stream().noneMatch(platform::contains)) {
            warn(root.line("platform"), "this platform counts as all; write all, linux, macos or windows");
        }
        var manifest = new Manifest(
                root.required("command"),
                root.text("subcommand", ""),
                root.required("description"),
                platform.isEmpty() ? "all" : platform,
                String.join(" ", root.texts("checked")),
                syntax(root.section("syntax"), root.texts("notes")),
                filter(root.section("output_schema")),
                root.flag("generated")
                        ? new Manifest.Generated(
                                root.text("generated_from", ""),
                                root.text("generated_at", ""),
                                root.text("generated_in", ""),
                                root.text("generated_for", ""))
                        : null);
        for (String misplaced : List.of("usage", "key_flags", "enable_filter", "noise_patterns", "max_lines")) {
            if (root.has(misplaced)) {
                warn(
                        root.line(misplaced),
                        "'" + misplaced + "' is ignored here; indent it under "
                                + (misplaced.matches("usage|key_flags") ? "syntax" : "output_schema"));
            }
        }
        root.allow("generated_by");
        root.slips(this::warn);
        return manifest;
    }

    private Manifest.Syntax syntax(YamlFields syntax, List<String> outerNotes) {
        var read = new Manifest.Syntax(
                syntax.text("usage", ""),
                entriesWith("flag", syntax.entries("key_flags")).stream()
                        .map(entry -> new Manifest.Flag(
                                entry.text("flag", ""), entry.text("description", ""), entry.text("use_when", "")))
                        .toList(),
                entriesWith("invocation", syntax.entries("preferred_invocations")).stream()
                        .map(entry -> new Manifest.Invocation(entry.text("invocation", ""), entry.text("use_when", "")))
                        .toList(),
                Stream.concat(syntax.texts("notes").stream(), outerNotes.stream())
                        .toList(),
                commonErrors(syntax),
                syntax.words("subcommands"),
                // Each plugin loads the library for itself, and many programs have the same flags.
                syntax.words("known_flags").stream().map(String::intern).toList());
        syntax.slips(this::warn);
        return read;
    }

    private List<YamlFields> entriesWith(String name, List<YamlFields> entries) {
        entries.stream()
                .filter(entry -> !entry.has(name))
                .forEach(entry -> warn(entry.line(name), "this entry has no '" + name + "' and is not shown; add it"));
        return entries.stream().filter(entry -> entry.has(name)).toList();
    }

    /** kcp-commands ignores this field, so files written for it may hold anything there. */
    private List<Manifest.CommonError> commonErrors(YamlFields syntax) {
        try {
            return syntax.entries("common_errors").stream()
                    .map(entry -> new Manifest.CommonError(entry.required("error"), entry.required("fix")))
                    .toList();
        } catch (YamlFields.Mistake e) {
            warn(e.line, "common_errors is not used: " + e.getMessage());
            return List.of();
        }
    }

    private Manifest.@Nullable Filter filter(YamlFields output) {
        List<YamlFields> entries = output.entries("noise_patterns");
        if (entries.size() > MAX_PATTERNS) {
            throw new YamlFields.Mistake(output.line("noise_patterns"), "over 100 noise patterns; keep fewer");
        }
        var filter = new Manifest.Filter(
                output.flag("enable_filter"),
                entries.stream().flatMap(entry -> pattern(entry).stream()).toList(),
                output.count("max_lines"),
                output.text("truncation_message", ""));
        output.slips(this::warn);
        if (!output.has("enable_filter") && (!entries.isEmpty() || filter.maxLines() > 0)) {
            warn(output.line("enable_filter"), "this filter is not used; add 'enable_filter: true'");
        }
        return output.has("enable_filter") ? filter : null;
    }

    private Optional<NoisePattern> pattern(YamlFields entry) {
        try {
            var pattern = new NoisePattern(entry.required("pattern"), entry.text("reason", ""), trusted);
            WORTH_READING.stream()
                    .filter(pattern::matches)
                    .findFirst()
                    .ifPresent(
                            line -> warn(entry.line("pattern"), "the pattern also matches '" + line + "'; narrow it"));
            pattern.release();
            return Optional.of(pattern);
        } catch (IllegalArgumentException e) {
            problems.add(new Problem(file, entry.line("pattern"), "the pattern " + e.getMessage(), true));
            return Optional.empty();
        } catch (YamlFields.Mistake e) {
            problems.add(new Problem(file, e.line, String.valueOf(e.getMessage()), true));
            return Optional.empty();
        }
    }

    private void warn(int line, String cause) {
        problems.add(new Problem(file, line, cause, false));
    }
}
