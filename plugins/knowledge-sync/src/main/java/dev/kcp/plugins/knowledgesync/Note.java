package dev.kcp.plugins.knowledgesync;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A Markdown file as Obsidian reads it.
 *
 * @param problem what could not be read; empty if all could
 */
record Note(
        List<FrontMatter.Property> properties,
        List<String> tags,
        List<String> aliases,
        List<Link> links,
        String problem) {
    static final Note PLAIN = new Note(List.of(), List.of(), List.of(), List.of(), "");

    /** Limits what is parsed, since the parser's tree can take hundreds of bytes for one character. */
    private static final int MAX_CHARS = 300_000;

    private static final Pattern WIKILINK =
            Pattern.compile("(?<!\\\\)(!?)\\[\\[([^\\[\\]|\\n]{1,500}+)[^\\[\\]\\n]{0,500}+]]");
    private static final Pattern TAG =
            Pattern.compile("(?<![^\\s\\h*_~=>(|])(?<!]\\()#([\\p{L}\\p{M}\\p{N}\\p{So}_/-]{1,200})");

    static Note parse(String text) {
        try {
            return read(text);
        } catch (RuntimeException | StackOverflowError _) {
            return new Note(
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    "indexed as plain text, since its Markdown cannot be read");
        }
    }

    private static Note read(String whole) {
        String text = whole.substring(0, Math.min(whole.length(), MAX_CHARS));
        var front = FrontMatter.of(text);
        var links = new ArrayList<Link>();
        front.properties().forEach(property -> addWikilinks(property.value(), property.line(), links));
        var tags = new ArrayList<>(front.values("tags", "tag")
                .flatMap(value -> Stream.of(value.split("[,\\s#]+", -1)))
                .filter(tag -> !tag.isEmpty())
                .toList());
        int line = 1 + (int) text.substring(0, front.end()).lines().count();
        var prose = MarkdownBody.of(text.substring(front.end()), line);
        links.addAll(prose.links());
        for (Iterator<String> lines = prose.text().lines().iterator(); lines.hasNext(); line++) {
            String next = lines.next();
            addWikilinks(next, line, links);
            if (next.contains("#")) {
                TAG.matcher(WIKILINK.matcher(next).replaceAll("."))
                        .results()
                        .map(tag -> tag.group(1))
                        .filter(tag -> !tag.chars().allMatch(Character::isDigit))
                        .forEach(tags::add);
            }
        }
        links.sort(Comparator.comparingInt(Link::line));
        return new Note(
                front.properties(),
                tags,
                front.values("aliases", "alias").toList(),
                links,
                text.length() < whole.length()
                        ? "links and tags are read only from its first 300,000 characters"
                        : front.problem());
    }

    private static void addWikilinks(String text, int line, List<Link> links) {
        if (text.contains("[[")) {
            // In a table, the bar before a link's own text has a backslash.
            WIKILINK.matcher(text)
                    .results()
                    .flatMap(
                            link -> Link.of(
                                    link.group(2).replaceFirst("\\\\$", ""),
                                    !link.group(1).isEmpty(),
                                    false,
                                    line)
                                    .stream())
                    .forEach(links::add);
        }
    }
}
