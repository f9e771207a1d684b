package dev.kcp.runtime.store.large;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** A part of a long text, compressed. */
public final class Slice {
    private final byte[] deflated;
    private final int size;

    /** Takes the size in bytes before compression. */
    public Slice(byte[] deflated, int size) {
        this.deflated = deflated;
        this.size = size;
    }

    public static Slice of(byte[] bytes) {
        var packed = new ByteArrayOutputStream(bytes.length / 8);
        try (var deflater = new Deflater(Deflater.BEST_SPEED);
                var out = new DeflaterOutputStream(packed, deflater, 65_536)) {
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Slice(packed.toByteArray(), bytes.length);
    }

    public byte[] deflated() {
        return deflated;
    }

    public int size() {
        return size;
    }

    /** Throws {@link UncheckedIOException} if it is damaged. */
    public byte[] bytes() {
        try (var inflater = new Inflater();
                var in = new DataInputStream(
                        new InflaterInputStream(new ByteArrayInputStream(deflated), inflater, 65_536))) {
            var bytes = new byte[size];
            in.readFully(bytes);
            return bytes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
