package dev.kcp.plugins.webfetch;

import dev.kcp.api.config.Setting;
import java.util.List;

/** The section {@code fetch} of the config. */
final class Settings {
    static final Setting<Integer> CACHE_TTL_HOURS = Setting.number(
            "fetch.cache_ttl_hours", 24, 0, 8_760, "How long a fetched page is used before its server is asked again");
    static final Setting<List<String>> ALLOW_PRIVATE = Setting.list(
            "fetch.allow_private", "Local or private hosts, addresses and ranges that the model may fetch");
    static final Setting<Integer> MAX_MB =
            Setting.number("fetch.max_mb", 10, 1, 50, "The largest download, once inflated");
    static final Setting<Integer> TIMEOUT_SECONDS =
            Setting.number("fetch.timeout_seconds", 30, 1, 600, "The time for one page, with its redirects");
    static final Setting<Integer> MAX_PAGES =
            Setting.number("fetch.max_pages", 50, 1, 1_000, "The most pages that one fetch with --depth asks for");

    static final List<Setting<?>> ALL = List.of(CACHE_TTL_HOURS, ALLOW_PRIVATE, MAX_MB, TIMEOUT_SECONDS, MAX_PAGES);

    private Settings() {}
}
