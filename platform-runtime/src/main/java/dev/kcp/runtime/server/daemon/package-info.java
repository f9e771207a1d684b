/** The daemon's life and its socket. {@code Platform} builds the runtime's parts, and only this package knows it. */
package dev.kcp.runtime.server.daemon;
