package dev.kcp.runtime.server.tool;

import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.View;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/**
 * Handles a tool whose command streams its output. The model gets a bounded reply, while a pipe must get all of a text byte for
 * byte, or each answer as soon as it is ready.
 *
 * @param <A> the tool's arguments, with a {@link CliArg} on those that the command takes
 */
public interface StreamingHandler<A> extends Tool.Handler<A> {
    /** The command's description in the help. */
    String help();

    /** Runs the command, and returns its exit code. */
    int run(A arguments, Streams streams) throws IOException;

    /** The caller and the standard streams of one command. */
    interface Streams {
        Path folder();

        boolean wantsJson();

        InputStream in();

        /** For stored text. A pipe gets each byte, and a terminal nothing that it would act on. */
        OutputStream out();

        /** Prints text as whole lines. */
        void print(String text) throws IOException;

        /** Prints the views on a terminal, if there are any, and otherwise the text. */
        void print(String text, List<View> views) throws IOException;

        /** Prints a line on standard error. */
        void note(String line) throws IOException;
    }
}
