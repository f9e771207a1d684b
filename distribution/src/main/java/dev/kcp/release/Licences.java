package dev.kcp.release;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Writes {@code licenses/THIRD-PARTY.txt} and the notices that it names, from what a program's folder really holds. */
final class Licences {
    private static final String HEAD = """
            Third-party software in kcp

            kcp itself is under the Apache License 2.0; see LICENSE. Below, the files of each part are named from kcp's
            folder, with !/ for a step into a jar. Its licences and notices are named from this folder.
            """;

    private Licences() {}

    /** Takes the program's folder and {@code parts.txt}. The licences' texts must be in {@code licenses/} already. */
    static void main(String[] arguments) {
        try {
            write(Path.of(arguments[0]), Path.of(arguments[1]));
        } catch (IOException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    static void write(Path app, Path partsFile) throws IOException {
        Catalogue catalogue = Catalogue.read(partsFile);
        var parts = new ArrayList<>(Part.in(app));
        var ofJdk = new LinkedHashMap<String, byte[]>();
        for (String name : List.of("release", "NOTICE")) {
            if (Files.exists(app.resolve("jdk").resolve(name))) {
                ofJdk.put(name, Files.readAllBytes(app.resolve("jdk").resolve(name)));
            }
        }
        parts.add(new Part("jdk", ofJdk));
        parts.add(new Part("jdk/lib/security/cacerts", Map.of()));

        String unknown = parts.stream()
                .filter(part -> catalogue.find(part.name()).isEmpty())
                .map(part -> part.name() + " (" + part.place() + ")")
                .collect(joining(", "));
        if (!unknown.isEmpty()) {
            throw new IOException("No licence is recorded for " + unknown + ". Add a line to " + partsFile + ".");
        }
        Path folder = app.resolve("licenses");
        var index = new StringBuilder(HEAD);
        for (Catalogue.Entry entry : catalogue.entries()) {
            List<Part> shipped = parts.stream()
                    .filter(part -> entry.names().contains(part.name()))
                    .toList();
            if (!shipped.isEmpty()) {
                index.append('\n').append(entry.about()).append('\n');
                shipped.forEach(part -> index.append("  file     " + part.place() + "\n"));
                texts(entry, folder).forEach(text -> index.append("  licence  " + text + "\n"));
                copyNotices(shipped, folder).forEach(notice -> index.append("  notice   " + notice + "\n"));
            }
        }
        Files.writeString(folder.resolve("THIRD-PARTY.txt"), index);
    }

    private static List<String> texts(Catalogue.Entry entry, Path folder) throws IOException {
        List<String> texts = entry.licences().stream().map(id -> id + ".txt").toList();
        for (String text : texts) {
            if (!Files.exists(folder.resolve(text))) {
                throw new IOException("The licence of " + entry.names().getFirst() + " has no text. Add " + text
                        + " to distribution/licenses/texts.");
            }
        }
        return texts;
    }

    private static Iterable<String> copyNotices(List<Part> parts, Path folder) throws IOException {
        var copies = new TreeSet<String>();
        for (Part part : parts) {
            for (Map.Entry<String, byte[]> notice : part.notices().entrySet()) {
                String copy = part.name() + "/"
                        + notice.getKey().replace("META-INF/", "").replace('/', '_');
                Files.createDirectories(folder.resolve(part.name()));
                Files.write(folder.resolve(copy), notice.getValue());
                copies.add(copy);
            }
        }
        return copies;
    }
}
