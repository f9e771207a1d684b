package dev.kcp.plugins.obsidianexport;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A note as kcp would write it, built up property by property and line by line. */
final class NoteBuilder {
    private final List<String> properties = new ArrayList<>();
    private final List<String> body = new ArrayList<>();

    /** Starts a note with its project's name, and the id by which kcp finds it wherever the user moves it. */
    NoteBuilder(String id, String project) {
        property(NoteInventory.ID, id);
        property(NoteInventory.PROJECT, project);
    }

    /** Adds a property, unless its value is blank. */
    void property(String name, String value) {
        if (!value.isBlank()) {
            properties.add(line(name, value));
        }
    }

    /** Adds a property from stored text. Double brackets are split, since Obsidian would take them for a link. */
    void text(String name, String value) {
        property(name, unlinked(value));
    }

    /** Adds a property with a local time, as Obsidian writes one. */
    void time(String name, Instant time) {
        properties.add(name + ": "
                + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                        time.truncatedTo(ChronoUnit.SECONDS).atZone(ZoneId.systemDefault())));
    }

    void tags(List<String> tags) {
        properties.add("tags:");
        tags.stream().distinct().forEach(tag -> properties.add("  - " + tag));
    }

    /** Adds lines after an empty one. */
    void paragraph(List<String> lines) {
        body.add("");
        body.addAll(lines);
    }

    void paragraph(String line) {
        paragraph(List.of(line));
    }

    NoteText page() {
        return new NoteText(properties, body, List.of());
    }

    static String day(Instant time) {
        return LocalDate.ofInstant(time, ZoneId.systemDefault()).toString();
    }

    /** A project's name as a tag. */
    static String projectTag(String project) {
        return "project/" + project.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}_]+", "-");
    }

    static String line(String name, String value) {
        return name + ": \"" + Markdown.oneLine(value).replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }

    static String unlinked(String value) {
        return value.replaceAll("\\[(?=\\[)", "[ ");
    }
}
