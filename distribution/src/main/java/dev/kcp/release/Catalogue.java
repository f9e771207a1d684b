package dev.kcp.release;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The licences that {@code parts.txt} records. */
record Catalogue(List<Entry> entries) {
    record Entry(List<String> names, List<String> licences, String about) {}

    static Catalogue read(Path file) throws IOException {
        var entries = new ArrayList<Entry>();
        for (String line : Files.readAllLines(file)) {
            if (!line.isBlank() && !line.startsWith("#")) {
                String[] columns = line.strip().split(" *\\| *", -1);
                if (columns.length != 3) {
                    throw new IOException(file + ": this line needs three columns: " + line);
                }
                entries.add(new Entry(List.of(columns[0].split(" +")), List.of(columns[1].split(" +")), columns[2]));
            }
        }
        return new Catalogue(entries);
    }

    Optional<Entry> find(String name) {
        return entries.stream().filter(entry -> entry.names().contains(name)).findFirst();
    }
}
