package dev.kcp.runtime.base;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/** The two system calls that Java does not offer. Each is an improvement only, so a failure is ignored. */
public final class Posix {
    private static final int BACKGROUND_NICENESS = 10;

    private Posix() {}

    /** Leaves the terminal and the process group of whoever started the daemon, so that their Ctrl-C is not ours. */
    public static void startSession() {
        call("setsid", 0);
    }

    /** Lets hooks go first. Only Linux keeps a niceness for each thread; elsewhere it would slow the whole daemon. */
    public static void lowerThreadPriority() {
        if (System.getProperty("os.name").equals("Linux")) {
            call("nice", BACKGROUND_NICENESS);
        }
    }

    /** Calls {@code int f(int)}. A function without parameters ignores the argument. */
    @SuppressWarnings("restricted")
    private static void call(String function, int argument) {
        try {
            Linker linker = Linker.nativeLinker();
            MethodHandle handle = linker.downcallHandle(
                    linker.defaultLookup().findOrThrow(function), FunctionDescriptor.ofVoid(ValueLayout.JAVA_INT));
            handle.invokeExact(argument);
        } catch (Throwable e) {
            System.getLogger("kcp").log(System.Logger.Level.WARNING, function + " is not available", e);
        }
    }
}
