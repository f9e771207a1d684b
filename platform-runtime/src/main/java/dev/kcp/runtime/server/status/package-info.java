/** What the daemon reports of itself: its figures, and the mistakes in its config. */
package dev.kcp.runtime.server.status;
