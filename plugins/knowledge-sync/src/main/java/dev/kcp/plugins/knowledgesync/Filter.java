package dev.kcp.plugins.knowledgesync;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.kcp.api.search.Facet;
import dev.kcp.api.tool.BadInputException;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads filters, and spells facets, so that both agree. */
final class Filter {
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*+\"|\\[\\[[^]]*+]]|\\S)++");

    private Filter() {}

    /** From words {@code key:value}, where double quotes keep spaces. */
    static Set<Facet> parse(@Nullable String text) {
        return WORD.matcher(requireNonNullElse(text, ""))
                .results()
                .map(match -> {
                    String[] parts = match.group().replace("\"", "").split(":", 2);
                    if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
                        throw new BadInputException("'" + Words.line(match.group())
                                + "' is no filter; write key:value, as in tag:work author:\"Ada Lovelace\"");
                    }
                    return facet(parts[0], parts[1]);
                })
                .collect(toSet());
    }

    /** A link stands for the note that it names. */
    static Facet facet(String key, String value) {
        String name = key.strip().toLowerCase(Locale.ROOT);
        String plain = Normalizer.normalize(value.strip(), Normalizer.Form.NFC);
        return new Facet(
                name,
                switch (name) {
                    case "source" -> value.strip();
                    case "tag" -> plain.replaceFirst("^#", "");
                    case "folder" -> plain.replaceAll("^\\.?/|/$", "");
                    default -> plain.replaceFirst("^\\[\\[([^]|]++)[^]]*+]]$", "$1");
                });
    }
}
