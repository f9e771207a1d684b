package dev.kcp.plugins.webfetch.net;

import java.util.List;

/**
 * One request on the way to a page.
 *
 * @param origin its scheme, host and port, as a URL
 * @param addresses those that it could have been sent to; none if it went through a proxy
 */
public record Hop(String origin, List<String> addresses) {}
