/**
 * Detects secrets. {@link dev.kcp.runtime.store.secret.Secrets} scans a text once for the literal prefixes of all
 * rules. A rule knows a token's format, or a syntax in which a keyword such as {@code password} names a value; a
 * classifier then tells that value from code and placeholders.
 */
package dev.kcp.runtime.store.secret;
