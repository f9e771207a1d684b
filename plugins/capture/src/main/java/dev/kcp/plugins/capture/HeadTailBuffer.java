package dev.kcp.plugins.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;

/** Takes any amount of output, and keeps its start and its end. */
final class HeadTailBuffer extends OutputStream {
    private final ByteArrayOutputStream head = new ByteArrayOutputStream();
    private final int half;
    private byte[] ring = new byte[0];
    private long afterHead;

    HeadTailBuffer(int maxBytes) {
        half = maxBytes / 2;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        int at = Math.min(length, half - head.size());
        head.write(bytes, offset, at);
        if (at < length && ring.length == 0) {
            ring = new byte[half];
        }
        while (at < length) {
            int place = (int) (afterHead % half);
            int count = Math.min(length - at, half - place);
            System.arraycopy(bytes, offset + at, ring, place, count);
            at += count;
            afterHead += count;
        }
    }

    /** How many bytes of the middle are gone. */
    synchronized long dropped() {
        return Math.max(0, afterHead - half);
    }

    /** Returns what was kept. A gap is marked, and widened to whole lines or words, since half a secret would not be masked. */
    synchronized String text() {
        var kept = new ByteArrayOutputStream(head.size() + (int) Math.min(afterHead, half));
        if (dropped() == 0) {
            kept.writeBytes(head.toByteArray());
            kept.write(ring, 0, (int) afterHead);
            return kept.toString(UTF_8);
        }
        int oldest = (int) (afterHead % half);
        kept.write(ring, oldest, half - oldest);
        kept.write(ring, 0, oldest);
        String start = head.toString(UTF_8);
        String end = kept.toString(UTF_8);
        int firstEnd = end.indexOf('\n');
        return (start.contains("\n") ? start.substring(0, start.lastIndexOf('\n')) : TokenBoundary.dropLastToken(start))
                + "\n[kcp: about " + Sizes.format(dropped()) + " of output is missing here]\n"
                + (firstEnd >= 0 && firstEnd < end.length() - 1
                        ? end.substring(firstEnd + 1)
                        : TokenBoundary.dropFirstToken(end));
    }
}
