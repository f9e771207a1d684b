package dev.kcp.plugins.contextfold;

import dev.kcp.api.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** A result by its parts: each definition, heading or searched file, with the names that first occur in it. */
final class Outline {
    /** What a result is made of. */
    enum Genre {
        CODE,
        PROSE,
        /** Of a command or a search, in which a numbered line is a match. */
        OUTPUT
    }

    private static final int MAX_MATCHES = 8;
    private static final int MAX_PATH = 60;

    /** The labels may take this share of the outline, so that some room is left for names. */
    private static final double LABEL_SHARE = 0.7;

    /** A row of the outline. The first has no label. */
    private static final class Part {
        private final StringBuilder label;
        private final List<Name> names = new ArrayList<>();
        private int matches;

        Part(String label) {
            this.label = new StringBuilder(label);
        }
    }

    private static final class Name {
        private final String word;
        private final String spelling;
        private int uses;
        private boolean isChosen;

        Name(String word, String spelling) {
            this.word = word;
            this.spelling = spelling;
        }
    }

    private final List<Part> parts = new ArrayList<>(List.of(new Part("")));
    private final Map<String, Part> searched = new LinkedHashMap<>();
    private final Map<String, Name> names = new LinkedHashMap<>();
    private final Set<String> shown;
    private String folder = "";
    private boolean isFenced;

    /** Takes the names that the context has elsewhere, to which {@link #write} adds its own. */
    Outline(List<Line> lines, Genre genre, Set<String> shown) {
        this.shown = shown;
        for (Line line : lines) {
            Part part = partOf(line, genre);
            Names.scan(line.text(), (word, end) -> addName(part, word, line.text(), end));
        }
    }

    private Part partOf(Line line, Genre genre) {
        if (!line.file().isEmpty()) {
            return addMatch(line);
        }
        isFenced ^= line.text().startsWith("```");
        String label = genre != Genre.PROSE
                ? Landmarks.definition(line.text())
                : isFenced ? "" : Landmarks.heading(line.text());
        if (!label.isEmpty()) {
            parts.add(new Part(line.number() > 0 ? line.number() + " " + label : label));
        } else if (genre == Genre.OUTPUT && line.number() > 0 && !line.isContext()) {
            return addMatch(line);
        }
        return parts.getLast();
    }

    private Part addMatch(Line line) {
        if (line.isContext()) {
            return searched.getOrDefault(line.file(), parts.getLast());
        }
        Part part = searched.computeIfAbsent(line.file(), file -> {
            parts.add(new Part(file.isEmpty() ? "matches at" : shortened(file)));
            return parts.getLast();
        });
        if (++part.matches <= MAX_MATCHES + 1) {
            part.label
                    .append(part.matches > 1 ? "," : line.file().isEmpty() ? " " : ":")
                    .append(part.matches > MAX_MATCHES ? "…" : line.number());
        }
        return part;
    }

    /** A path without the folder of the one before it, and without its start if it is long. */
    private String shortened(String file) {
        String before = folder;
        folder = file.substring(0, Math.max(0, file.lastIndexOf('/')));
        int start = folder.equals(before) ? folder.length() : file.indexOf('/', file.length() - MAX_PATH);
        return start > 0 && (folder.equals(before) || file.length() > MAX_PATH) ? "…" + file.substring(start) : file;
    }

    private void addName(Part part, String word, String text, int end) {
        Name name = names.get(word);
        if (name == null && !shown.contains(word)) {
            name = new Name(word, word + Names.extensionAt(text, end));
            names.put(word, name);
            part.names.add(name);
        }
        if (name != null) {
            name.uses++;
        }
    }

    /** The rows that fit in about so many characters. Labels come first, and then the names that are used most. */
    List<String> write(int chars) {
        int used = 0;
        int labelled = 1;
        while (labelled < parts.size()
                && (labelled == 1 || used + parts.get(labelled).label.length() <= chars * LABEL_SHARE)) {
            String label = parts.get(labelled++).label.toString();
            used += label.length() + 1;
            Names.addAll(label, shown);
        }
        chooseNames(chars - used);
        var rows = new ArrayList<String>();
        for (int at = 0; at < labelled; at++) {
            addRow(rows, parts.get(at).label.toString(), parts.subList(at, at + 1));
        }
        if (labelled < parts.size()) {
            addRow(rows, "(" + Text.number(parts.size() - labelled) + " more)", parts.subList(labelled, parts.size()));
        }
        return rows;
    }

    private void chooseNames(int chars) {
        int left = chars;
        List<Name> ranked = names.values().stream()
                .filter(name -> !shown.contains(name.word))
                .sorted(Comparator.comparingInt(name -> -name.uses))
                .toList();
        for (Name name : ranked) {
            if (name.spelling.length() < left) {
                left -= name.spelling.length() + 1;
                name.isChosen = true;
                shown.add(name.word);
            }
        }
    }

    private static void addRow(List<String> rows, String label, List<Part> parts) {
        var chosen = new StringJoiner(" ");
        for (Part part : parts) {
            for (Name name : part.names) {
                if (name.isChosen) {
                    chosen.add(name.spelling);
                }
            }
        }
        if (chosen.length() > 0) {
            rows.add((label.isEmpty() ? "names: " : label + " · ") + chosen);
        } else if (!label.isEmpty()) {
            rows.add(label);
        }
    }
}
