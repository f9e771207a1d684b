/** Fetches pages for a caller, caches and stores them, and replies with a preview. */
package dev.kcp.plugins.webfetch;
