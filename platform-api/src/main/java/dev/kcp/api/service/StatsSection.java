package dev.kcp.api.service;

import dev.kcp.api.tool.Reply;
import java.util.concurrent.Callable;

/**
 * A {@link Service} that adds to {@code kcp stats}.
 *
 * @param name the field that holds its data in the JSON
 * @param report has five seconds
 * @apiNote Stable.
 * @since 1.0
 */
public record StatsSection(String name, Callable<Reply> report) {}
