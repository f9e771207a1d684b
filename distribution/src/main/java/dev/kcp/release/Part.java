package dev.kcp.release;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * A shipped file that others wrote.
 *
 * @param place its path in the program's folder, with {@code !/} for a step into a jar
 * @param notices the licence and notice files that it holds, by their paths in it
 */
record Part(String place, Map<String, byte[]> notices) {
    private static final Pattern ASSET = Pattern.compile(".*\\.(onnx|so|dylib|dll|ttf|otf|woff2?|min\\.js|min\\.css)");
    private static final Pattern NOTICE =
            Pattern.compile("(?i)(.*/)?([^/]*(licen[cs]e|notice|copying)[^/]*(?<!\\.class)|about\\.html)");
    private static final Pattern OWN = Pattern.compile("(.*/)?dev/kcp/.*|META-INF/maven/dev\\.kcp/.*");

    /** All that a program's folder holds, in whichever jar. The JDK counts as one. */
    static List<Part> in(Path app) throws IOException {
        var parts = new ArrayList<Part>();
        try (Stream<Path> all = Files.walk(app)) {
            for (Path file : all.filter(Files::isRegularFile).sorted().toList()) {
                String place = app.relativize(file).toString();
                if (!place.startsWith("jdk/") && isOfInterest(place)) {
                    collect(place, Files.readAllBytes(file), parts);
                }
            }
        }
        return parts;
    }

    /** The file's name, without its version and ending. */
    String name() {
        return place.substring(place.lastIndexOf('/') + 1).replaceFirst("(-\\d.*)?(\\.min)?\\.\\w+$", "");
    }

    private static boolean isOfInterest(String name) {
        return name.endsWith(".jar") || ASSET.matcher(name).matches();
    }

    private static void collect(String place, byte[] content, List<Part> parts) throws IOException {
        if (!place.endsWith(".jar")) {
            parts.add(new Part(place, Map.of()));
            return;
        }
        var notices = new TreeMap<String, byte[]>();
        var inner = new TreeMap<String, byte[]>();
        boolean own = false;
        try (var jar = new ZipInputStream(new ByteArrayInputStream(content))) {
            for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
                own |= OWN.matcher(entry.getName()).matches();
                if (isOfInterest(entry.getName())) {
                    inner.put(entry.getName(), jar.readAllBytes());
                } else if (NOTICE.matcher(entry.getName()).matches()) {
                    notices.put(entry.getName(), jar.readAllBytes());
                }
            }
        }
        if (!own) {
            parts.add(new Part(place, notices));
        }
        for (Map.Entry<String, byte[]> file : inner.entrySet()) {
            // A library's licence covers its own fonts and native code.
            if (own || file.getKey().endsWith(".jar")) {
                collect(place + "!/" + file.getKey(), file.getValue(), parts);
            }
        }
    }
}
