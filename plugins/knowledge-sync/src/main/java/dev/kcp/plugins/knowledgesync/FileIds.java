package dev.kcp.plugins.knowledgesync;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Numbers the files of a source by a hash of their paths. It is not thread-safe. */
final class FileIds {
    private final MessageDigest hash = sha256();
    private final byte[] source;

    FileIds(Source of) {
        source = (of.id() + "/").getBytes(UTF_8);
    }

    long of(String name) {
        hash.update(source);
        return ByteBuffer.wrap(hash.digest(name.getBytes(UTF_8))).getLong() >>> 12;
    }

    /** The id of a file's document, which users type after {@code kcp show}. */
    static String documentId(long id) {
        return "k" + Long.toString(id, Character.MAX_RADIX);
    }

    static boolean isDocumentId(String id) {
        return id.matches("k[0-9a-z]{1,11}");
    }

    static long fromDocumentId(String id) {
        return Long.parseLong(id.substring(1), Character.MAX_RADIX);
    }

    static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
