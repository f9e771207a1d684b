package dev.kcp.plugins.claudecode.hook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.agent.Hook;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** An output file that is held open, and so can be read after the client has deleted it.  If its stream is never taken, the garbage collector closes it. */
final class HeldFile implements Hook.Source, Closeable {
    final long since;
    private final FileInputStream stream;

    /** Takes the tick at which it was first seen. */
    HeldFile(Path file, long since) throws IOException {
        this.stream = new FileInputStream(file.toFile());
        this.since = since;
    }

    /** As much as the client can have read. */
    String start() throws IOException {
        stream.getChannel().position(0);
        return new String(stream.readNBytes(ClientCut.MAX_BYTES_READ), UTF_8);
    }

    /** The size and the last bytes, by which two outputs that start alike are told apart. */
    String end() throws IOException {
        stream.getChannel().position(Math.max(0, size() - ClientCut.MAX_BYTES_READ));
        return size() + new String(stream.readNBytes(ClientCut.MAX_BYTES_READ), ISO_8859_1);
    }

    @Override
    public long size() throws IOException {
        return stream.getChannel().size();
    }

    @Override
    public InputStream open() throws IOException {
        stream.getChannel().position(0);
        return stream;
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException _) {
            // It was only read.
        }
    }
}
