/** Checks for {@code kcp doctor} that the client's hooks reach kcp. */
package dev.kcp.plugins.claudecode.doctor;
