package dev.kcp.api.store;

/**
 * A {@link dev.kcp.api.service.Service} that adds a kind of secret to those that kcp masks. It holds for every store and
 * log, whichever plugin writes, from the plugin's first start until it is removed or disabled. What was stored before stays.
 *
 * @param regex in RE2 syntax, of up to 1,000 characters. If it has a group, only the first group is masked. One that is not
 *     valid fails the plugin's start
 * @apiNote Stable.
 * @since 1.1
 */
public record SecretPattern(String regex) {}
