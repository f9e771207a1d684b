package dev.kcp.runtime.server.tool;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Offers an argument of a {@link StreamingHandler} on the command line. An argument without it is for MCP only. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface CliArg {
    /** The option's names; none for the positional argument, which takes all words if it is nullable. */
    String[] names() default {};

    /** The placeholder for its value in the help. */
    String label() default "";

    /** Its description in the help. Without one, the option is hidden. */
    String help() default "";

    /** If positive, a number that is given must be from 1 to this. */
    int max() default 0;
}
