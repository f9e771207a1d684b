package dev.kcp.runtime.store.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Reads the shapes in the test resources. A shape takes one line, in which ⏎ stands for a line end, and a word in
 * guillemets for a secret of that kind. Secrets are made at run time, so that no scanner takes the files for a leak.
 */
final class Corpus {
    /** A shape with a secret in it. */
    record Sample(String text, String secret) {
        /** Whether any five characters in a row of the secret are left. */
        boolean leaksIn(String masked) {
            return IntStream.rangeClosed(0, secret.length() - 5)
                    .mapToObj(at -> secret.substring(at, at + 5))
                    .anyMatch(part ->
                            masked.contains(part) && !text.replace(secret, "").contains(part));
        }
    }

    /** The ways in which tools print the same text. */
    enum Printed {
        PLAIN(text -> text),
        CRLF(text -> text.replace("\n", "\r\n")),
        READ(text -> prefixed(text, "    12\t")),
        READ_WITH_ARROW(text -> prefixed(text, "    12→")),
        GREP(text -> prefixed(text, "conf/app.txt:12:")),
        DIFF(text -> prefixed(text, "+")),
        COLOURED(text -> text.replaceAll("[=:]", "\033[36m$0\033[0m")),
        JSON(text -> "{\"stdout\":\""
                + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"}");

        @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
        private final UnaryOperator<String> print;

        Printed(UnaryOperator<String> print) {
            this.print = print;
        }

        String print(String text) {
            return print.apply(text + "\n");
        }
    }

    private static final String ALPHANUMERIC = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

    private Corpus() {}

    static List<String> shapes(String resource) throws IOException {
        try (InputStream in = requireNonNull(Corpus.class.getResourceAsStream(resource))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("## "))
                    .map(line -> line.replace('⏎', '\n'))
                    .toList();
        }
    }

    static Sample fill(String shape, Random random) {
        String kind = shape.substring(shape.indexOf('«') + 1, shape.indexOf('»'));
        String secret = switch (kind) {
            case "word" -> pick(random, "changeme", "madeup", "swordfish", "hunter2", "letmein");
            case "pw" ->
                pick(
                        random,
                        "hunter22",
                        "Winter2031",
                        "Tr0ub4dor-x",
                        "blue-Walrus-77",
                        of(random, ALPHANUMERIC, 11) + "7q4");
            case "symbols" -> pick(random, "Wint3r!2031", "p@55w0rd#x", "k7$Qz!9m^2Lp", "Zx9*e&4!vB_q");
            case "token" -> of(random, ALPHANUMERIC, 32);
            case "hex" -> of(random, "0123456789abcdef", 32);
            case "base64" -> of(random, ALPHANUMERIC + "+/", 43) + "=";
            case "uuid" -> new UUID(random.nextLong(), random.nextLong()).toString();
            default -> throw new IllegalArgumentException(kind);
        };
        return new Sample(shape.replace("«" + kind + "»", secret), secret);
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String of(Random random, String alphabet, int length) {
        return random.ints(length, 0, alphabet.length())
                .mapToObj(at -> alphabet.substring(at, at + 1))
                .collect(joining());
    }

    private static String prefixed(String text, String prefix) {
        return text.lines().map(line -> prefix + line + "\n").collect(joining());
    }
}
