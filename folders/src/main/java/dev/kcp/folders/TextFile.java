package dev.kcp.folders;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.Set;

/** What a file holds, as it is indexed. */
public final class TextFile {
    private static final int SNIFFED_BYTES = 8_192;
    private static final Set<String> MARKDOWN = Set.of("md", "markdown", "mdx", "mdown", "qmd", "rmd");
    private static final Set<String> CODE = Set.of("""
            java kt kts scala groovy gradle clj c h cc cpp cxx hpp hh cs fs m mm swift go rs zig dart py pyi rb php pl pm lua r jl \
            ex exs erl hs ml js jsx mjs cjs ts tsx vue svelte sh bash zsh fish ps1 sql proto graphql tf nix css scss less \
            html htm xml json jsonc yaml yml toml ini properties cmake mk""".split(" ", -1));

    private TextFile() {}

    /** Whether these are the bytes of something other than UTF-8 text: git's test, a NUL near the start. */
    public static boolean isBinary(byte[] bytes) {
        for (int at = 0; at < Math.min(bytes.length, SNIFFED_BYTES); at++) {
            if (bytes[at] == 0) {
                return true;
            }
        }
        return false;
    }

    /** As UTF-8, without a byte-order mark, and with Unix line ends. */
    public static String decode(byte[] bytes) {
        return clean(new String(bytes, UTF_8));
    }

    /** Without a byte-order mark, and with Unix line ends. */
    public static String clean(String text) {
        return (text.startsWith("\uFEFF") ? text.substring(1) : text).replace("\r\n", "\n");
    }

    /** How a file of this name is divided: {@code markdown}, {@code code} or {@code text}. */
    public static String format(String name) {
        String ending = ending(name.toLowerCase(Locale.ROOT));
        return MARKDOWN.contains(ending) ? "markdown" : CODE.contains(ending) ? "code" : "text";
    }

    static String ending(String name) {
        return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
    }
}
