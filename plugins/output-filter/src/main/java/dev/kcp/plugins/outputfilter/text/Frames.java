package dev.kcp.plugins.outputfilter.text;

import java.util.List;

/** Recognises the frames of stack traces, and which of them are in libraries. */
public final class Frames {
    private static final List<String> LIBRARY_PACKAGES = List.of(
            "java.",
            "javax.",
            "jakarta.",
            "jdk.",
            "sun.",
            "com.sun.",
            "kotlin.",
            "kotlinx.",
            "scala.",
            "clojure.",
            "groovy.",
            "junit.",
            "org.junit.",
            "org.testng.",
            "org.scalatest.",
            "org.mockito.",
            "org.assertj.",
            "org.opentest4j.",
            "org.apache.",
            "org.gradle.",
            "worker.org.gradle.",
            "org.codehaus.",
            "org.eclipse.",
            "org.springframework.",
            "org.hibernate.",
            "com.google.",
            "com.fasterxml.",
            "io.netty.",
            "reactor.",
            "sbt.",
            "android.",
            "System.",
            "Microsoft.",
            "Xunit.",
            "NUnit.");
    private static final List<String> LIBRARY_PLACES = List.of(
            "node_modules/",
            "node:",
            "(internal/",
            "site-packages/",
            "dist-packages/",
            "/lib/python",
            "<frozen ",
            "/gems/",
            "/lib/ruby/",
            "/vendor/",
            "/rustc/",
            ": core::",
            ": std::",
            ": alloc::",
            ": __rust",
            ": rust_begin_unwind",
            " as core::",
            "/.cargo/registry/",
            "/go/src/runtime/",
            "/go/src/testing/",
            "/pkg/mod/",
            "/libsanitizer/",
            "vgpreload_",
            "vg_replace_");

    private Frames() {}

    /** Whether a line is a frame of Java, .NET, JavaScript, Python, Ruby, PHP, Rust, Go or C. Takes where its text starts. */
    public static boolean isFrame(String line, int start) {
        if (start + 3 > line.length()) {
            return false;
        }
        return switch (line.charAt(start)) {
            case 'a' -> line.startsWith("at ", start) && (line.endsWith(")") || line.indexOf(':', start) > 0);
            case 'b' -> line.startsWith("by 0x", start);
            case '❯' -> line.indexOf(':', start) > 0 && Character.isDigit(line.charAt(line.length() - 1));
            case 'F' -> line.startsWith("File \"", start);
            case '#', 'f', '/', '.' ->
                isNative(line, start)
                        || line.contains(".rb:")
                        || line.contains(".php(")
                        || (line.contains(".php:") && line.indexOf(' ', start) < 0)
                        || (start > 0 && line.contains(".go:") && line.contains(" +0x"));
            default -> isNumbered(line, start);
        };
    }

    /** As Rust numbers them, indented. */
    private static boolean isNumbered(String line, int start) {
        int at = start;
        while (at < line.length() && Character.isDigit(line.charAt(at))) {
            at++;
        }
        return at > start
                && line.startsWith(": ", at)
                && line.startsWith("  ", start - 2)
                && (line.indexOf("::", at) > 0 || line.startsWith("_", at + 2) || line.endsWith("_unwind"));
    }

    /** As sanitizers and debuggers number them, indented. */
    private static boolean isNative(String line, int start) {
        return line.charAt(start) == '#'
                && Character.isDigit(line.charAt(start + 1))
                && line.startsWith("  ", start - 2);
    }

    /** Whether a frame is in a runtime, a test framework or an installed package. */
    public static boolean isInALibrary(String frame, int start) {
        int name = start + "at ".length();
        // A JVM may name the module or the class loader first.
        name = Math.max(name, frame.lastIndexOf('/', frame.indexOf('(', start)) + 1);
        for (String prefix : LIBRARY_PACKAGES) {
            if (frame.startsWith(prefix, name)) {
                return true;
            }
        }
        for (String place : LIBRARY_PLACES) {
            if (frame.contains(place)) {
                return true;
            }
        }
        return false;
    }
}
