package dev.kcp.runtime.plugin;

/** Is told when a plugin's code fails. */
@FunctionalInterface
public interface FaultListener {
    /** The code threw, or broke its contract. */
    void fault(String what);

    /** The code missed its deadline, as sound code does on a busy machine. */
    default void late(String what) {
        fault(what);
    }
}
