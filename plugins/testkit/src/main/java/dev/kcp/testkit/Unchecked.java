package dev.kcp.testkit;

import java.util.concurrent.Callable;

/** Lets a plugin's exceptions reach the test: unchecked ones as they are, and the others wrapped. */
final class Unchecked {
    interface Action {
        void run() throws Exception;
    }

    private Unchecked() {}

    static <T> T call(Callable<T> code) {
        try {
            return code.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    static void run(Action action) {
        call(() -> {
            action.run();
            return true;
        });
    }
}
