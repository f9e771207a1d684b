package dev.kcp.runtime.client.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One message between a client and the daemon: a kind, and a few fields of bytes. */
public record Frame(Kind kind, List<byte[]> fields) {
    /** Changes only when old clients and a new daemon could no longer understand each other. */
    public static final String PROTOCOL = "1";

    /** The kinds, with their fields. The letter is what travels. */
    public enum Kind {
        /** Opens a connection: protocol, folder, then each variable's name and value. */
        HELLO('H'),
        /** Answers HELLO: the daemon's protocol. */
        READY('R'),
        /** A hook's payload: deadline in epoch milliseconds, JSON, deadline for the daemon's start. */
        HOOK('K'),
        /** A hook's payload as the arguments of the MCP tool {@code kcp_hook}, where every field is a string. */
        HOOK_ARGUMENTS('A'),
        /** Answers HOOK_ARGUMENTS in place of a reply: the plugins are still being loaded, and nothing was done. */
        STARTING('B'),
        /** The fields of HOOK_ARGUMENTS, for a hook that the agent has stopped waiting for. */
        LATE_HOOK('L'),
        /** A JSON-RPC request. */
        MCP('M'),
        /** Answers a hook or a request: the content, and a fingerprint of the tools on offer. */
        REPLY('P'),
        /** A command line: its words. */
        COMMAND('C'),
        /** The command wants more of its standard input. */
        WANT_INPUT('W'),
        /** Standard input; empty at its end. */
        INPUT('I'),
        /** Standard output. */
        OUTPUT('O'),
        /** Standard error. */
        ERROR('E'),
        /** The command ended: its exit code. */
        EXIT('X'),
        /** Asks the daemon to exit. */
        STOP('S');

        final byte letter;

        Kind(char letter) {
            this.letter = (byte) letter;
        }

        static Kind of(byte letter) throws IOException {
            for (Kind kind : values()) {
                if (kind.letter == letter) {
                    return kind;
                }
            }
            throw new IOException("unknown frame " + letter);
        }
    }

    public static Frame of(Kind kind, byte[]... fields) {
        return new Frame(kind, List.of(fields));
    }

    public static Frame ofTexts(Kind kind, List<String> texts) {
        var fields = new ArrayList<byte[]>();
        for (String text : texts) {
            fields.add(text.getBytes(UTF_8));
        }
        return new Frame(kind, fields);
    }

    public byte[] bytes(int field) {
        return fields.get(field);
    }

    public String text(int field) {
        return new String(fields.get(field), UTF_8);
    }

    public List<String> texts() {
        return IntStream.range(0, fields.size()).mapToObj(this::text).toList();
    }
}
