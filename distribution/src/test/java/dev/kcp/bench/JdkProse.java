package dev.kcp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Real English about programming that every developer of kcp has: the paragraphs of the JDK's own documentation comments. */
final class JdkProse {
    private static final Pattern COMMENT = Pattern.compile("(?s)/\\*\\*(.*?)\\*/");

    private JdkProse() {}

    /** Distinct ones of 60 to 600 characters, shuffled. */
    static List<String> paragraphs() throws IOException {
        var paragraphs = new TreeSet<String>();
        try (var sources = new ZipFile(
                Path.of(System.getProperty("java.home"), "lib/src.zip").toFile())) {
            for (ZipEntry file : Collections.list(sources.entries())) {
                COMMENT.matcher(new String(sources.getInputStream(file).readAllBytes(), UTF_8))
                        .results()
                        .flatMap(comment -> Stream.of(comment.group(1)
                                .replaceAll("(?m)^\\s*?\\* ?", "")
                                .split("\\n\\s*\\n|<p>|\\n\\s*@\\w+", -1)))
                        .map(text -> text.replaceAll("<[^>]*>|\\{@\\w+|[^\\w.,']", " ")
                                .replaceAll("\\s+", " ")
                                .strip())
                        .filter(text -> text.length() >= 60 && text.length() <= 600)
                        .forEach(paragraphs::add);
            }
        }
        var shuffled = new ArrayList<>(paragraphs);
        Collections.shuffle(shuffled, new Random(1));
        return shuffled;
    }
}
