package dev.kcp.folders;

import dev.kcp.support.UserText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Tells text files from binary ones, decodes them, and names their format. */
public final class TextFile {
    /** How much of a file {@link #isBinary} needs. */
    public static final int HEAD_BYTES = 32_768;

    private static final int SNIFFED_CHARS = 8_000;
    private static final Set<String> PLAIN = Set.of(
            "txt", "text", "csv", "tsv", "log", "rst", "adoc", "org", "tex", "srt", "vtt", "conf", "cfg", "bat", "cmd");
    private static final Set<String> MARKDOWN = Set.of("md", "markdown", "mdx", "mdown", "qmd", "rmd");
    private static final Set<String> CODE = Set.of("""
            java kt kts scala groovy gradle clj c h cc cpp cxx hpp hh cs fs m mm swift go rs zig dart py pyi rb php pl pm lua r jl \
            ex exs erl hs ml js jsx mjs cjs ts tsx vue svelte sh bash zsh fish ps1 sql proto graphql tf nix css scss less \
            html htm xml json jsonc yaml yml toml ini properties cmake mk""".split(" ", -1));

    private TextFile() {}

    /** Applies git's test, a NUL near the start. It looks at characters where it can, since UTF-16 is full of zero bytes. */
    public static boolean isBinary(byte[] bytes) {
        try (Reader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
            char[] head = new char[SNIFFED_CHARS];
            return IntStream.range(0, reader.read(head)).anyMatch(at -> head[at] == 0);
        } catch (IOException _) {
            return IntStream.range(0, Math.min(bytes.length, SNIFFED_CHARS)).anyMatch(at -> bytes[at] == 0);
        }
    }

    /**
     * Reads bytes by their byte-order mark, or else as UTF-8, and gives them Unix line ends.
     *
     * @throws CharacterCodingException if they are in another encoding
     */
    public static String decode(byte[] bytes) throws CharacterCodingException {
        try {
            return UserText.decode(bytes).replace("\r\n", "\n");
        } catch (CharacterCodingException e) {
            throw e;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether the name promises text, so that a user would miss the file if it were left out as binary. */
    public static boolean isNamedAsText(String name) {
        return !format(name).equals("text") || PLAIN.contains(extension(name.toLowerCase(Locale.ROOT)));
    }

    /** Whether a file of this name is Markdown. */
    public static boolean isMarkdown(String name) {
        return MARKDOWN.contains(extension(name.toLowerCase(Locale.ROOT)));
    }

    /** The format by which search divides a file of this name: {@code markdown}, {@code code} or {@code text}. */
    public static String format(String name) {
        String extension = extension(name.toLowerCase(Locale.ROOT));
        return MARKDOWN.contains(extension) ? "markdown" : CODE.contains(extension) ? "code" : "text";
    }

    static String extension(String name) {
        return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
    }
}
