package dev.kcp.api.tool;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Describes a component of a tool's argument record. The component {@code maxChunks} is {@code max_chunks} over MCP and
 * {@code --max-chunks} on the command line.
 *
 * <p>Its type is {@code String}, {@code int}, {@code boolean}, {@code List<String>}, {@code Path}, which is resolved against the caller's folder, or {@code Instant}, which is typed as an age such as {@code 7d} or as a date, or a {@code List} of records with
 * such components, which the command line takes as JSON. It is required unless it is a boolean, a list or {@code @Nullable}, or has a default.
 *
 * @apiNote Stable.
 * @since 1.0
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Arg {
    /** What the argument means, in a few words. */
    String value();

    /** Whether its name says enough to the model, which is then not sent {@link #value}. */
    boolean obvious() default false;

    /** The value when the caller gives none, as a user would type it; empty for no default. With {@code true}, a switch also gets {@code --no-NAME}. */
    String defaultValue() default "";

    /** A one-letter flag for the command line, such as {@code -n}. */
    String shortName() default "";

    /** Whether the command line takes it without a flag. The last such string takes all the remaining words. */
    boolean positional() default false;

    /** Whether MCP takes it without listing it, as suits one that the model seldom needs. */
    boolean unlisted() default false;

    /** The least value of an {@code int}. */
    int min() default 0;

    /** The greatest value of an {@code int}. */
    int max() default Integer.MAX_VALUE;
}
