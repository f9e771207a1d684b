package dev.kcp.runtime.server.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Takes all that a terminal would act on out of UTF-8 text: the escape sequences of ECMA-48, and the C0 and C1 controls but
 * tab and line feed. A carriage return ends its line, so that no text can hide another. A sequence may span two writes.
 */
public final class ControlFilter extends OutputStream {
    private static final int ESCAPE = 0x1b;
    private static final int BELL = 0x07;

    /** The first byte of U+0080 to U+00BF, of which the first half are the C1 controls. */
    private static final int C1_LEAD = 0xc2;

    private enum State {
        TEXT,
        AFTER_RETURN,
        AFTER_LEAD,
        AFTER_ESCAPE,
        IN_SEQUENCE,
        IN_STRING
    }

    private final OutputStream out;
    private State state = State.TEXT;

    public ControlFilter(OutputStream out) {
        this.out = out;
    }

    /** The text with nothing left that a terminal would act on. */
    public static String clean(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return new String(new ControlFilter(nullOutputStream()).filter(bytes, 0, bytes.length), UTF_8);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(filter(bytes, offset, length));
    }

    private byte[] filter(byte[] bytes, int offset, int length) {
        var kept = new ByteArrayOutputStream(length);
        for (int at = offset; at < offset + length; at++) {
            state = next(bytes[at] & 0xff, kept);
        }
        return kept.toByteArray();
    }

    private State next(int value, ByteArrayOutputStream kept) {
        boolean isAscii = value >= ' ' && value <= '~';
        return switch (state) {
            case TEXT -> text(value, kept);
            case AFTER_RETURN ->
                value == '\n' || value == '\r' ? (value == '\r' ? state : State.TEXT) : text(value, kept);
            case AFTER_LEAD -> {
                if (value >= 0xa0 && value <= 0xbf) {
                    kept.write(C1_LEAD);
                    kept.write(value);
                }
                yield value >= 0x80 && value <= 0xbf ? State.TEXT : text(value, kept);
            }
            case AFTER_ESCAPE -> {
                if (value == '[') {
                    yield State.IN_SEQUENCE;
                }
                if ("]PX^_".indexOf(value) >= 0) {
                    yield State.IN_STRING;
                }
                yield !isAscii ? text(value, kept) : value < '0' ? state : State.TEXT;
            }
            case IN_SEQUENCE -> !isAscii ? text(value, kept) : value < '@' ? state : State.TEXT;
            // A string that is never closed takes only the rest of its line.
            case IN_STRING -> value == BELL || value == ESCAPE || value == '\n' ? text(value, kept) : state;
        };
    }

    private static State text(int value, ByteArrayOutputStream kept) {
        if (value == '\r') {
            kept.write('\n');
            return State.AFTER_RETURN;
        }
        if (value == ESCAPE || value == C1_LEAD) {
            return value == ESCAPE ? State.AFTER_ESCAPE : State.AFTER_LEAD;
        }
        if ((value >= ' ' && value != 0x7f) || value == '\n' || value == '\t') {
            kept.write(value);
        }
        return State.TEXT;
    }
}
